//! Turns the wording and the markup's names into Rust, so that a misspelt one fails the build.

#[path = "build/wording.rs"]
mod wording;

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let (client, out) = (Path::new(".."), env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=../pages");
    println!("cargo::rerun-if-changed=../wording");
    fs::write(Path::new(&out).join("words.rs"), words(client)?)?;
    let markup = read_all(&client.join("pages"))?;
    let (ids, mut dialogs) = (values(&markup, "id"), values(&markup, "open").into_iter());
    if let Some(unknown) = dialogs.find(|dialog| !ids.contains(dialog)) {
        bail!("the markup opens the dialog {unknown}, and has none with that id");
    }
    let names = [("id", "Id"), ("part", "Part"), ("action", "Action")].map(|(kind, name)| names(&markup, kind, name));
    Ok(fs::write(Path::new(&out).join("markup.rs"), names.concat())?)
}

/// A constant for a plain message, and for any other a struct with a field for each argument.
fn words(client: &Path) -> Result<String> {
    let mut rust = String::new();
    for wording::Message { key, arguments, pattern } in wording::compile(client)? {
        let fields: String = arguments.iter().map(|name| format!("pub {name}: Argument<'a>,")).collect();
        let values: String = arguments.iter().map(|name| format!("self.{name},")).collect();
        rust += &match arguments[..] {
            [] => format!("pub const {key}: &str = {pattern:?};\n"),
            _ => format!(
                "pub struct {key}<'a> {{ {fields} }}
                 impl {key}<'_> {{ pub fn text(self) -> String {{ fill({pattern:?}, &[{values}]) }} }}\n"
            ),
        };
    }
    Ok(rust)
}

/// The name in each `KIND="name"` in the templates, as in `data-KIND` or a macro's argument.
fn values<'a>(markup: &'a str, kind: &str) -> BTreeSet<&'a str> {
    let opening = format!("{kind}=\"");
    let values = markup.match_indices(&opening).filter(|(at, _)| markup[..*at].ends_with([' ', '-', '(']));
    values
        .filter_map(|(at, _)| markup[at + opening.len()..].split('"').next())
        .filter(|name| !name.is_empty() && !name.contains('{'))
        .collect()
}

/// A module with a constant for each name of one kind.
fn names(markup: &str, kind: &str, type_name: &str) -> String {
    let names = values(markup, kind);
    let constant = |(index, name): (usize, &&str)| {
        format!("pub const {}: {type_name} = {type_name}({index});\n", name.to_uppercase().replace('-', "_"))
    };
    // An action that no code answers is a misspelt one.
    let unused = if kind == "action" { "deny" } else { "allow" };
    format!(
        "#[{unused}(dead_code)] pub(crate) mod {kind} {{ use super::{type_name}; pub(super) const NAMES: &str = {:?};\n{} }}\n",
        names.iter().copied().collect::<Vec<_>>().join(" "),
        names.iter().enumerate().map(constant).collect::<String>()
    )
}

fn read_all(path: &Path) -> Result<String> {
    if path.is_dir() {
        return fs::read_dir(path)?.map(|entry| read_all(&entry?.path())).collect();
    }
    Ok(if path.extension().is_some_and(|extension| extension == "html") {
        fs::read_to_string(path)?
    } else {
        String::new()
    })
}
