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
        crate::store::backup(&self.data.path()?, &self.file)?;
        println!("Copied the database to {}", self.file.display());
        Ok(())
    }
}
