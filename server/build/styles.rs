//! Makes one small stylesheet, for the oldest browsers that the page runs in, out of a list of imports.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use lightningcss::rules::CssRule;
use lightningcss::stylesheet::{MinifyOptions, ParserOptions, PrinterOptions, StyleSheet};
use lightningcss::targets::Browsers;

/// The stylesheet at this path, which holds only imports.
pub fn bundle(path: &Path) -> Result<String> {
    let read = |path: &Path| fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()));
    let (list, mut source) = (read(path)?, String::new());
    for rule in parse(&list)?.rules.0 {
        if let CssRule::Import(import) = rule {
            source += &read(&path.with_file_name(&*import.url))?;
        }
    }
    let version = |major: u32, minor: u32| Some(major << 16 | minor << 8);
    let (chrome, safari) = (version(111, 0), version(16, 4));
    let targets =
        Browsers { chrome, edge: chrome, firefox: version(121, 0), safari, ios_saf: safari, ..Browsers::default() }
            .into();
    let mut sheet = parse(&source)?;
    sheet.minify(MinifyOptions { targets, ..MinifyOptions::default() })?;
    Ok(sheet.to_css(PrinterOptions { minify: true, targets, ..PrinterOptions::default() })?.code)
}

fn parse(source: &str) -> Result<StyleSheet<'_>> {
    StyleSheet::parse(source, ParserOptions::default()).map_err(|cause| anyhow!("{cause}"))
}
