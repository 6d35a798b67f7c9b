//! `mancala migrate`.

use super::DataFolder;

#[derive(clap::Args)]
pub struct Migrate {
    #[command(flatten)]
    data: DataFolder,
    /// The PostgreSQL database to copy into. Stop the server that uses the data folder first
    #[arg(long, env = "MANCALA_DATABASE", value_name = "postgres://…", hide_env_values = true)]
    database: String,
}

impl Migrate {
    #[tokio::main(flavor = "current_thread")]
    pub async fn run(self) -> anyhow::Result<()> {
        for (table, rows) in crate::store::copy::copy(&self.data.path()?, &self.database).await? {
            println!("{table}: {rows} copied");
        }
        Ok(())
    }
}
