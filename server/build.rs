//! Builds the page in `client/` and writes `page_files.rs`, through which the server embeds it.

#[path = "build/bundles.rs"]
mod bundles;
#[path = "../client/model/src/diagram.rs"]
mod diagram;
#[path = "build/files.rs"]
mod files;
#[path = "build/split.rs"]
mod split;
#[path = "build/styles.rs"]
mod styles;
#[path = "build/templates.rs"]
mod templates;
#[path = "../client/model/build/wording.rs"]
mod wording;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::files::Files;

fn main() -> Result<()> {
    let workspace = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("..");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let release = env::var("PROFILE")? == "release";
    for source in ["client", "engine/src", "protocol/src"] {
        println!("cargo::rerun-if-changed={}", workspace.join(source).display());
    }

    let client = workspace.join("client");
    let mut files = Files::new(&out, release);
    bundles::build(&workspace, &out, release, &mut files)?;
    let files = Arc::new(Mutex::new(files));
    let templates = templates::environment(&client, files.clone())?;
    let render = |path: &str| templates.get_template(path)?.render(());
    let mut documents = Vec::new();
    for entry in fs::read_dir(client.join("pages"))? {
        let entry = entry?;
        let name = entry.file_name().into_string().ok().context("a page's file name is not UTF-8")?;
        if entry.path().is_file() && !name.starts_with('.') {
            documents.push((render(&format!("pages/{name}"))?, name));
        }
    }
    documents.push((render("scripts/service-worker.js")?, "service-worker.js".to_owned()));
    documents.sort();
    fs::write(out.join("page_files.rs"), files.lock().unwrap().to_rust(&documents))?;
    Ok(())
}
