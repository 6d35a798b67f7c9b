//! What the page's templates can use. `docs/page.md` lists it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use engine::{Hole, Pit, Position, Side};
use minijinja::{Environment, Error, ErrorKind, State, UndefinedBehavior, Value};

use crate::files::Files;
use crate::{diagram, styles, wording};

/// Reads templates from `client`, and adds the files that they name.
pub fn environment(client: &Path, files: Arc<Mutex<Files>>) -> Result<Environment<'static>> {
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    let plain = wording::compile(client)?.into_iter().filter(|message| message.arguments.is_empty());
    templates.add_global("say", plain.map(|message| (message.key, message.pattern)).collect::<BTreeMap<_, _>>());
    templates.add_global("play_paths", protocol::PLAY_PATHS.to_vec());
    templates.add_function("example", |position: &str, pit: u8| markup(example(position, pit)));
    let folder = client.to_owned();
    templates
        .add_function("file", move |state: &State, path: &str| markup(address(&folder, path, state.env(), &files)));
    let folder = client.to_owned();
    templates
        .set_loader(move |path| Ok(fs::read_to_string(folder.join(path)).ok().map(|source| without_comments(&source))));
    Ok(templates)
}

fn markup(made: Result<String>) -> Result<Value, Error> {
    made.map(Value::from_safe_string).map_err(|cause| Error::new(ErrorKind::InvalidOperation, format!("{cause:#}")))
}

/// Small boards before and after a move.
fn example(position: &str, pit: u8) -> Result<String> {
    let before: Position = position.parse()?;
    let ply = before.play(Pit::try_from(pit)?)?;
    let lifted = diagram::html(&before, Side::South, Some(Hole::Pit(ply.side, ply.pit)));
    Ok(lifted + &diagram::html(&ply.after, Side::South, Some(ply.last_hole())))
}

fn address(client: &Path, path: &str, templates: &Environment, files: &Mutex<Files>) -> Result<String> {
    if files.lock().unwrap().address(path).is_none() {
        let content = match path.rsplit('.').next() {
            Some("css") => styles::bundle(&client.join(path))?.into_bytes(),
            Some("js" | "html") => templates.get_template(path)?.render(())?.into_bytes(),
            _ => fs::read(client.join(path)).with_context(|| format!("cannot read client/{path}"))?,
        };
        files.lock().unwrap().add(path, &content)?;
    }
    files.lock().unwrap().address(path).context("the file was not added")
}

/// Drops indentation, and the lines of JavaScript that hold only a comment.
pub fn without_comments(source: &str) -> String {
    let is_comment = |line: &&str| {
        line.starts_with("//")
            || line.starts_with('*')
            || line.starts_with("/*") && (line.ends_with("*/") || *line == "/**")
    };
    source.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line)).collect::<Vec<_>>().join("\n")
}
