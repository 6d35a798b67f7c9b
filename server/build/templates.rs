//! Fills in the page's templates. `docs/page.md` lists the tags.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use engine::{Pit, Position, Side};

use crate::files::Files;
use crate::{catalog, diagram};

/// Reads templates from `client/`, and adds the files that they name.
pub struct Templates<'a> {
    client: &'a Path,
    files: &'a mut Files,
    wording: HashMap<String, String>,
    icons: HashMap<String, String>,
}

impl<'a> Templates<'a> {
    /// Loads the wording and the icons.
    pub fn new(client: &'a Path, files: &'a mut Files) -> Result<Self> {
        let wording = catalog::read(&client.join(catalog::WORDING))?.into_iter().collect();
        let icons = catalog::read(&client.join("images/icons.txt"))?.into_iter().collect();
        Ok(Templates { client, files, wording, icons })
    }

    /// A template's text with every `{{tag}}` replaced.
    pub fn expand(&mut self, path: &str) -> Result<String> {
        let source = without_comments(&self.read(path)?);
        let mut pieces = source.split("{{");
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (tag, rest) = piece.split_once("}}").with_context(|| format!("{path} has an unclosed tag"))?;
            text += &self.tag(tag).with_context(|| format!("in {path}, at {{{{{tag}}}}}"))?;
            text += rest;
        }
        Ok(text)
    }

    fn tag(&mut self, tag: &str) -> Result<String> {
        Ok(match tag.split(' ').collect::<Vec<_>>()[..] {
            ["include", path] => self.expand(path)?,
            ["include", path, argument] => self.expand(path)?.replace("$1", argument),
            ["file", path] => self.address(path)?,
            ["icon", name] => {
                let outline = self.icons.get(name).context("there is no such icon")?;
                format!(r#"<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{outline}"/></svg>"#)
            }
            ["example", position, pit] => {
                let before: Position = position.parse()?;
                let ply = before.play(Pit::try_from(pit.parse::<u8>()?)?)?;
                let lifted = engine::Hole::Pit(ply.side, ply.pit);
                diagram::html(&before, Side::South, Some(lifted))
                    + &diagram::html(&ply.after, Side::South, Some(ply.last_hole()))
            }
            [key] => {
                let words = self.wording.get(key).context("the wording has no such key")?;
                words.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
            }
            _ => bail!("there is no such tag"),
        })
    }

    fn address(&mut self, path: &str) -> Result<String> {
        if self.files.address(path).is_none() {
            let content = match path.rsplit('.').next() {
                Some("css") => self.stylesheet(path)?.into_bytes(),
                Some("js") => self.expand(path)?.into_bytes(),
                _ => fs::read(self.client.join(path))?,
            };
            self.files.add(path, &content)?;
        }
        self.files.address(path).context("the file was not added")
    }

    /// A stylesheet with its imports in place, so that it takes one request.
    fn stylesheet(&self, path: &str) -> Result<String> {
        let mut text = String::new();
        for line in without_comments(&self.read(path)?).lines() {
            match line.strip_prefix("@import \"").and_then(|rest| rest.strip_suffix("\";")) {
                Some(import) => text += &self.stylesheet(&format!("styles/{import}"))?,
                None => text += &format!("{line}\n"),
            }
        }
        Ok(text)
    }

    fn read(&self, path: &str) -> Result<String> {
        fs::read_to_string(self.client.join(path)).with_context(|| format!("cannot read client/{path}"))
    }
}

/// Drops indentation, and the lines of HTML, CSS or JavaScript that hold only a comment.
pub fn without_comments(source: &str) -> String {
    let mut closer = None;
    let mut kept = Vec::new();
    for line in source.lines().map(str::trim) {
        let opened = [("/*", "*/"), ("<!--", "-->"), ("//", "")].into_iter().find(|(open, _)| line.starts_with(open));
        match closer.or(opened.map(|(_, close)| close)) {
            Some(close) => closer = (!line.ends_with(close)).then_some(close),
            None if line.is_empty() => {}
            None => kept.push(line),
        }
    }
    kept.join("\n")
}
