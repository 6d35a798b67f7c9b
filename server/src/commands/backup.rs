//! `mancala backup`.

use std::path::PathBuf;

use super::DataFolder;

#[derive(clap::Args)]
pub struct Backup {
    /// The new file to write. To restore it, put it in an empty data folder as mancala.db
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
}

impl Backup {
    pub fn run(self) -> anyhow::Result<()> {
        let on_postgres = std::env::var_os("MANCALA_DATABASE").is_some();
        anyhow::ensure!(!on_postgres, "MANCALA_DATABASE is set, and this copies only SQLite: use pg_dump instead");
        crate::store::backup(&self.data.path()?, &self.file)?;
        println!("Copied the database to {}", self.file.display());
        Ok(())
    }
}
