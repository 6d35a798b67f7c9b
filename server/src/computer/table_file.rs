//! The endgame table in the data folder: the table's bytes, then a line that names them and holds their checksum.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use engine::solver::Table;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use memmap2::{Mmap, MmapOptions};

/// Maps the saved table, after building it if it is missing, damaged or outdated.
///
/// A folder that cannot be written is no reason not to play, so the table then stays in memory.
pub fn load_or_build(folder: &Path, seeds: u8, threads: usize) -> Table {
    let path = folder.join(format!("endgame-{seeds}.table"));
    if let Ok(table) = load(&path, seeds) {
        return table;
    }
    // Another process may be building the same table. Once it lets go, its file is there to use.
    let lock = lock(folder);
    match load(&path, seeds) {
        Ok(table) => return table,
        Err(error) if error.kind() == io::ErrorKind::NotFound => tracing::info!(seeds, "building the endgame table"),
        Err(error) => tracing::warn!(path = %path.display(), %error, "building the endgame table again"),
    }
    let table = build(seeds, threads);
    let saved = lock.and_then(|_held| save(&table, &path)).and_then(|()| load(&path, seeds));
    saved.unwrap_or_else(|error| {
        tracing::warn!(path = %path.display(), %error, "cannot save the endgame table, so it stays in memory");
        table
    })
}

fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("endgame.lock"))?;
    file.lock()?;
    Ok(file)
}

fn build(seeds: u8, threads: usize) -> Table {
    let style = ProgressStyle::with_template("Building the endgame table {wide_bar} {percent}%, {eta} left");
    let bar = ProgressBar::new(Table::size(seeds) as u64)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    Table::build(seeds, threads, |bytes| bar.inc(bytes as u64))
}

fn trailer(seeds: u8, bytes: &[u8]) -> String {
    format!("\nmancala endgame table, format {}, {seeds} seeds, crc32 {:08x}\n", Table::FORMAT, crc32fast::hash(bytes))
}

/// There is no sync, because a file that a power cut leaves incomplete fails its checksum.
fn save(table: &Table, path: &Path) -> io::Result<()> {
    let partial = path.with_extension("partial");
    let written = File::create(&partial).and_then(|mut file| {
        file.write_all(table.bytes())?;
        file.write_all(trailer(table.seeds(), table.bytes()).as_bytes())?;
        fs::rename(&partial, path)
    });
    written.inspect_err(|_| drop(fs::remove_file(&partial)))
}

fn load(path: &Path, seeds: u8) -> io::Result<Table> {
    let damaged = || io::Error::other("the file is damaged or outdated");
    let (mut file, size) = (File::open(path)?, Table::size(seeds));
    let mut found = Vec::new();
    file.seek(SeekFrom::Start(size as u64))?;
    // A file that ends before its trailer is too short to map.
    if (&file).take(1024).read_to_end(&mut found)? == 0 {
        return Err(damaged());
    }
    let bytes = map(&file, size)?;
    if found != trailer(seeds, &bytes).as_bytes() {
        return Err(damaged());
    }
    Table::from_bytes(seeds, bytes).ok_or_else(damaged)
}

#[allow(unsafe_code)]
fn map(file: &File, size: usize) -> io::Result<Mmap> {
    // SAFETY: the file is at least this long, and is only ever replaced by a rename, never changed in place.
    let bytes = unsafe { MmapOptions::new().len(size).map(file) }?;
    // Large pages speed up lookups, where the file system has them.
    #[cfg(target_os = "linux")]
    let _ = bytes.advise(memmap2::Advice::HugePage);
    Ok(bytes)
}
