//! Builds the page in `client/` and writes `page_files.rs`, through which the server embeds it.

#[path = "build/bundles.rs"]
mod bundles;
#[path = "../client/wording/catalog.rs"]
mod catalog;
#[path = "../client/src/diagram.rs"]
mod diagram;
#[path = "build/files.rs"]
mod files;
#[path = "build/templates.rs"]
mod templates;

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::files::Files;
use crate::templates::Templates;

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
    let mut templates = Templates::new(&client, &mut files)?;
    let mut documents = Vec::new();
    for entry in fs::read_dir(client.join("pages"))? {
        let entry = entry?;
        let name = entry.file_name().into_string().ok().context("a page's file name is not UTF-8")?;
        if entry.path().is_file() && !name.starts_with('.') {
            documents.push((templates.expand(&format!("pages/{name}"))?, name));
        }
    }
    documents.push((templates.expand("scripts/service-worker.js")?, "service-worker.js".to_owned()));
    documents.sort();
    fs::write(out.join("page_files.rs"), files.into_rust(&documents))?;
    Ok(())
}
