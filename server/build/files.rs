//! The page's files: named by their content, compressed ahead of time, and listed as Rust source.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;

/// The files made so far.
pub struct Files {
    folder: PathBuf,
    release: bool,
    /// From a file's own name to the one with its hash.
    hashed_names: BTreeMap<String, String>,
}

impl Files {
    /// Files will be written under `out`. Only a release spends time on compression.
    pub fn new(out: &Path, release: bool) -> Files {
        Files { folder: out.join("files"), release, hashed_names: BTreeMap::new() }
    }

    /// Where the page finds a file that has been added.
    pub fn address(&self, name: &str) -> Option<String> {
        self.hashed_names.get(name).map(|hashed| format!("files/{hashed}"))
    }

    /// Writes a file in its three encodings.
    pub fn add(&mut self, name: &str, content: &[u8]) -> Result<()> {
        let (mut brotli, mut gzip) = (Vec::new(), Vec::new());
        let (quality, level) = if self.release { (11, 9) } else { (0, 0) };
        brotli::CompressorReader::new(content, 4096, quality, 22).read_to_end(&mut brotli)?;
        flate2::read::GzEncoder::new(content, flate2::Compression::new(level)).read_to_end(&mut gzip)?;

        let hashed = Path::new(name).file_name().unwrap_or_default().to_string_lossy();
        let hashed = hashed.replacen('.', &format!(".{}.", fingerprint(content)), 1);
        fs::create_dir_all(&self.folder)?;
        for (suffix, bytes) in [("", content), (".br", &brotli), (".gz", &gzip)] {
            fs::write(self.stored(&hashed, suffix), bytes)?;
        }
        self.hashed_names.insert(name.to_owned(), hashed);
        Ok(())
    }

    /// Source for `VERSION`, `FILES`, and a constant for each document, whose address holds no hash.
    pub fn to_rust(&self, documents: &[(String, String)]) -> String {
        let version = fingerprint((documents, &self.hashed_names));
        let mut rust = format!("/// Changes whenever the page's files do.\npub const VERSION: &str = {version:?};\n");
        rust += "const FILES: &[File] = &[\n";
        for name in self.hashed_names.values() {
            let [plain, brotli, gzip] =
                ["", ".br", ".gz"].map(|suffix| format!("include_bytes!({:?})", self.stored(name, suffix)));
            rust += &format!("File {{ name: {name:?}, plain: {plain}, brotli: {brotli}, gzip: {gzip} }},\n");
        }
        rust += "];\n";
        for (text, name) in documents {
            let constant = name.to_uppercase().replace(['.', '-'], "_");
            rust += &format!("const {constant}: &str = {:?};\n", text.replace("%version%", &version));
        }
        rust
    }

    /// The hash is left out, so that a rebuild overwrites the last one's files.
    fn stored(&self, hashed: &str, suffix: &str) -> PathBuf {
        let parts: Vec<&str> = hashed.splitn(3, '.').step_by(2).collect();
        self.folder.join(parts.join(".") + suffix)
    }
}

fn fingerprint(content: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    format!("{:012x}", hasher.finish() >> 16)
}
