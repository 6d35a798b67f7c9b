//! A PostgreSQL and a NATS server of the test's own, on free loopback ports.

use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::{eventually, free_port, signal};

/// PostgreSQL refuses to run as root, so root runs it as `nobody`.
const NOBODY: u32 = 65534;

/// Finds a program on the `PATH`, or where Debian keeps servers.
pub fn program(name: &str) -> PathBuf {
    let versions = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path)
        .chain(["/usr/sbin".into()])
        .chain(versions.map(|version| version.path().join("bin")));
    folders
        .map(|folder| folder.join(name))
        .find(|path| path.is_file())
        .unwrap_or_else(|| panic!("{name} is missing: run tests/run"))
}

/// A new PostgreSQL cluster. It is stopped and deleted when dropped.
pub struct Postgres {
    /// The port, also after a restart.
    pub port: u16,
    /// `name=value` settings for the next start.
    pub settings: Vec<String>,
    process: Option<Child>,
    folder: TempDir,
}

impl Postgres {
    /// The password of the user `mancala`. No log may show it.
    pub const PASSWORD: &str = "seeds-and-stores";

    /// Makes a cluster and waits until it answers.
    pub async fn start() -> Postgres {
        let folder = tempfile::tempdir().unwrap();
        if folder.path().metadata().unwrap().uid() == 0 {
            std::os::unix::fs::chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let mut postgres = Postgres { port: free_port(), settings: Vec::new(), process: None, folder };
        postgres.write_private("password", Postgres::PASSWORD.as_bytes());
        let options = [
            "-D",
            "data",
            "-U",
            "mancala",
            "--pwfile=password",
            "-A",
            "scram-sha-256",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        ];
        let made = tokio::process::Command::from(postgres.command("initdb")).args(options).output().await.unwrap();
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        postgres.restart().await;
        postgres
    }

    /// The address for `--database`.
    pub fn url(&self) -> String {
        format!("postgres://mancala:{}@127.0.0.1:{}/postgres", Postgres::PASSWORD, self.port)
    }

    /// Writes a file that only the server's user can read, such as a TLS key.
    pub fn write_private(&self, name: &str, contents: &[u8]) -> PathBuf {
        let (path, owner) = (self.folder.path().join(name), self.folder.path().metadata().unwrap());
        std::fs::write(&path, contents).unwrap();
        std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o600)).unwrap();
        std::os::unix::fs::chown(&path, Some(owner.uid()), Some(owner.gid())).unwrap();
        path
    }

    /// Stops it if it runs, and starts it again on the same port and data.
    pub async fn restart(&mut self) {
        self.crash();
        let mut command = self.command("postgres");
        command.args(["-D", "data", "-h", "127.0.0.1", "-k", "", "-p", &self.port.to_string()]);
        command.args(self.settings.iter().flat_map(|setting| ["-c", setting]));
        let log = File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap();
        self.process = Some(command.stdout(Stdio::null()).stderr(log).spawn().unwrap());
        self.client().await;
    }

    /// Stops it without a checkpoint, as a crash would.
    pub fn crash(&mut self) {
        if let Some(mut process) = self.process.take() {
            signal(process.id(), "QUIT");
            process.wait().unwrap();
        }
    }

    /// The postmaster's process id.
    pub fn pid(&self) -> u32 {
        self.process.as_ref().expect("PostgreSQL is not running").id()
    }

    /// A connection for the test's own queries.
    pub async fn client(&self) -> tokio_postgres::Client {
        let url = self.url();
        let connect = async || tokio_postgres::connect(&url, tokio_postgres::NoTls).await.ok();
        let (client, connection) = eventually("PostgreSQL", connect).await;
        tokio::spawn(connection);
        client
    }

    fn command(&self, name: &str) -> Command {
        let (mut command, owner) = (Command::new(program(name)), self.folder.path().metadata().unwrap());
        command.current_dir(self.folder.path()).uid(owner.uid()).gid(owner.gid());
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}

/// A NATS server. It is killed when dropped.
pub struct Nats {
    /// The port, also after a restart.
    pub port: u16,
    flags: Vec<String>,
    process: Option<tokio::process::Child>,
}

impl Nats {
    /// The password of the user `mancala`. No log may show it.
    pub const PASSWORD: &str = "pits-and-rows";

    /// Starts one and waits until it listens.
    pub async fn start() -> Nats {
        Nats::with_flags(&[]).await
    }

    /// Starts one that demands TLS.
    pub async fn with_tls(certificate: &Path, key: &Path) -> Nats {
        Nats::with_flags(&["--tls", "--tlscert", certificate.to_str().unwrap(), "--tlskey", key.to_str().unwrap()])
            .await
    }

    /// Starts one with more flags.
    pub async fn with_flags(flags: &[&str]) -> Nats {
        let mut nats =
            Nats { port: free_port(), flags: flags.iter().map(ToString::to_string).collect(), process: None };
        nats.restart().await;
        nats
    }

    /// The address for `--nats`.
    pub fn url(&self) -> String {
        format!("nats://mancala:{}@127.0.0.1:{}", Nats::PASSWORD, self.port)
    }

    /// Kills it if it runs, and starts it again on the same port.
    pub async fn restart(&mut self) {
        self.kill().await;
        let mut command = tokio::process::Command::new(program("nats-server"));
        command.args(["-a", "127.0.0.1", "-p", &self.port.to_string(), "--user", "mancala", "--pass", Nats::PASSWORD]);
        self.process = Some(command.args(&self.flags).stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap());
        let port = self.port;
        eventually("NATS", async || tokio::net::TcpStream::connect(("127.0.0.1", port)).await.ok()).await;
    }

    /// `kill -9`.
    pub async fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().await.unwrap();
        }
    }

    /// The running process's id.
    pub fn pid(&self) -> u32 {
        self.process.as_ref().and_then(tokio::process::Child::id).expect("NATS is not running")
    }
}
