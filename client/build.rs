//! Turns the wording into the `words` module, so that a missing key or blank is a compile error.

#[path = "wording/catalog.rs"]
mod catalog;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={}", catalog::WORDING);
    let mut rust = String::new();
    for (key, text) in catalog::read(Path::new(catalog::WORDING))? {
        // In alphabetical order, so that a translation may put its blanks in any order.
        let mut blanks: Vec<&str> = text.split(['{', '}']).skip(1).step_by(2).collect();
        blanks.sort_unstable();
        blanks.dedup();
        rust += &format!("#[doc = {:?}]\n", format!("`{text}`"));
        if blanks.is_empty() {
            rust += &format!("pub const {}: &str = {text:?};\n", key.to_uppercase());
        } else {
            let parameters: String = blanks.iter().map(|blank| format!("{blank}: &str,")).collect();
            let pieces = text.split(['{', '}']).enumerate().filter(|(_, piece)| !piece.is_empty());
            let pieces: String = pieces
                .map(|(nth, piece)| if nth % 2 == 0 { format!("{piece:?},") } else { format!("{piece},") })
                .collect();
            rust += &format!("pub fn {key}({parameters}) -> String {{ [{pieces}].concat() }}\n");
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("words.rs"), rust)?)
}
