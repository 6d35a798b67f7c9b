//! Compiles each program in `client/src/bin` to wasm, with the script that loads it.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::files::Files;

const TARGET: &str = "wasm32-unknown-unknown";

/// Adds `NAME.wasm`, `NAME-later.wasm` and `NAME.js` for every program.
pub fn build(workspace: &Path, out: &Path, release: bool, files: &mut Files) -> Result<()> {
    add_target_if_missing()?;
    let profile = if release { "page" } else { "page-dev" };
    // The outer build holds the lock on its own target directory. This one lies beside `build/`, not under `OUT_DIR`,
    // so that `cargo build` and `cargo clippy` share it.
    let target_dir = out.ancestors().nth(3).context("OUT_DIR is not inside a target directory")?.join("page");
    let status = Command::new(env::var("CARGO")?)
        .current_dir(workspace)
        .args(["build", "--locked", "--package", "mancala-client", "--bins", "--target", TARGET, "--profile", profile])
        .arg("--target-dir")
        .arg(&target_dir)
        .env("CARGO_BUILD_BUILD_DIR", &target_dir)
        // The outer build's flags are for another processor, and its wrapper may be clippy.
        .env("CARGO_ENCODED_RUSTFLAGS", "")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()?;
    ensure!(status.success(), "the page in client/ did not compile");

    for entry in fs::read_dir(workspace.join("client/src/bin"))? {
        let source = entry?.path();
        let name = source.file_stem().and_then(|name| name.to_str()).context("a program's name is not UTF-8")?;
        let mut output = Bindgen::new()
            .input_path(target_dir.join(TARGET).join(profile).join(name).with_extension("wasm"))
            .web(true)?
            .omit_default_module_path(true)
            .remove_producers_section(true)
            .generate_output()?;
        let mut glue = crate::templates::without_comments(output.js());
        // Each import's name ends in a hash that no compression can shorten, and stands in both files.
        for (number, import) in output.wasm_mut().imports.iter_mut().enumerate() {
            let (long, short) = (format!("\n{}: function", import.name), format!("i{number}"));
            if glue.contains(&long) {
                glue = glue.replace(&long, &format!("\n{short}: function"));
                import.name = short;
            }
        }
        files.add(&format!("{name}.js"), glue.as_bytes())?;
        let [first, later] = crate::split::split(&output.wasm_mut().emit_wasm(), !release)?;
        files.add(&format!("{name}.wasm"), &first)?;
        files.add(&format!("{name}-later.wasm"), &later)?;
    }
    Ok(())
}

fn add_target_if_missing() -> Result<()> {
    let printed = Command::new(env::var("RUSTC")?).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    if Path::new(String::from_utf8(printed.stdout)?.trim()).is_dir() {
        return Ok(());
    }
    println!("cargo::warning=the page needs Rust's {TARGET} target: adding it with rustup");
    let added = Command::new("rustup").args(["target", "add", TARGET]).status().is_ok_and(|status| status.success());
    ensure!(added, "the page needs Rust's {TARGET} target, and `rustup target add {TARGET}` failed");
    Ok(())
}
