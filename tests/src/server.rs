//! The real binary, on a loopback port and a data folder of its own.

use std::fs::File;
use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::{Client, PATIENCE};

/// The binary under test: `MANCALA_BINARY`, or else the one that was built beside the running program.
pub fn binary() -> PathBuf {
    std::env::var_os("MANCALA_BINARY").map(PathBuf::from).unwrap_or_else(|| {
        let name = format!("mancala{}", std::env::consts::EXE_SUFFIX);
        let program = std::env::current_exe().unwrap();
        let mut beside = program.ancestors().skip(1).take(2).map(|folder| folder.join(&name));
        beside.find(|path| path.is_file()).expect("the mancala binary is not built: run tests/run")
    })
}

/// A command for the binary, with a solver small enough to be ready at once.
pub fn mancala() -> Command {
    let mut command = Command::new(binary());
    command.env("MANCALA_SOLVER_MEMORY", "16").kill_on_drop(true);
    command
}

/// A loopback port that is free, and below the range from which the system hands out ports to connections.
pub fn free_port() -> u16 {
    let is_free = |&port: &u16| TcpListener::bind(("127.0.0.1", port)).is_ok();
    std::iter::repeat_with(|| fastrand::u16(10_000..32_000)).find(is_free).unwrap()
}

/// An HTTP client that goes straight to loopback, whatever proxy the environment names.
pub fn http_client() -> reqwest::Client {
    // Browsers follow 20 redirects.
    reqwest::Client::builder()
        .redirect(reqwest::redirect::Policy::limited(20))
        .no_proxy()
        .pool_idle_timeout(std::time::Duration::from_secs(5))
        .build()
        .unwrap()
}

/// Sends a signal, such as `TERM` or `STOP`, to a process that the test started.
pub fn signal(process: u32, name: &str) {
    let kill = std::process::Command::new("sh").arg("-c").arg(format!("kill -{name} {process}")).status();
    assert!(kill.unwrap().success());
}

/// A running server. It is killed when dropped, and prints its log if the test is failing.
pub struct Server {
    /// Where it listens, also after a restart.
    pub address: SocketAddr,
    /// The flags for the next start, beyond `--listen` and `--data`.
    pub flags: Vec<String>,
    /// The environment for the next start.
    pub env: Vec<(String, String)>,
    http: reqwest::Client,
    process: Option<Child>,
    folder: TempDir,
}

impl Server {
    /// Starts one with the default settings.
    pub async fn start() -> Server {
        Server::with_flags(&[]).await
    }

    /// Starts one with more flags.
    pub async fn with_flags(flags: &[&str]) -> Server {
        let mut server = Server::stopped(flags);
        server.restart().await;
        server
    }

    /// Prepares one without starting it.
    pub fn stopped(flags: &[&str]) -> Server {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("data")).unwrap();
        Server {
            address: ([127, 0, 0, 1], free_port()).into(),
            flags: flags.iter().map(ToString::to_string).collect(),
            env: Vec::new(),
            http: http_client(),
            process: None,
            folder,
        }
    }

    /// Kills it if it runs, and starts it again on the same port and data.
    pub async fn restart(&mut self) {
        self.kill().await;
        self.http = http_client();
        let log = File::options().create(true).append(true).open(self.log_path()).unwrap();
        let mut command = mancala();
        command.args(["serve", "--listen", &self.address.to_string(), "--data"]).arg(self.data());
        command.args(&self.flags).envs(self.env.iter().cloned());
        let mut process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let first = tokio::time::timeout(PATIENCE, lines.next_line()).await.unwrap().unwrap();
        assert!(first.is_some_and(|line| line.contains("http://")), "the server did not start: {}", self.log());
        self.process = Some(process);
    }

    /// `kill -9`.
    pub async fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().await.unwrap();
        }
    }

    /// Sends SIGTERM and waits for the exit.
    pub async fn terminate(&mut self) -> ExitStatus {
        signal(self.pid(), "TERM");
        tokio::time::timeout(PATIENCE, self.process.take().unwrap().wait()).await.unwrap().unwrap()
    }

    /// The running process's id.
    pub fn pid(&self) -> u32 {
        self.process.as_ref().and_then(Child::id).expect("the server is not running")
    }

    /// The data folder.
    pub fn data(&self) -> PathBuf {
        self.folder().join("data")
    }

    /// A folder for the test's own files, which goes when the server does.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The SQLite database, opened beside the server.
    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.data().join("mancala.db")).unwrap()
    }

    /// All that it has logged, over every start.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log_path()).unwrap_or_default()
    }

    /// The address of a path.
    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    /// The status of a path, and its body as JSON, or else as a string.
    pub async fn get(&self, path: &str) -> (u16, Value) {
        let response = self.http.get(self.url(path)).send().await.unwrap();
        let status = response.status().as_u16();
        let body = response.text().await.unwrap();
        (status, serde_json::from_str(&body).unwrap_or(Value::String(body)))
    }

    /// A new player who has said hello under this name.
    pub async fn player(&self, name: &str) -> Client {
        Client::greet(self.address, serde_json::json!({ "name": name })).await
    }

    /// Another socket for the same player.
    pub async fn reconnect(&self, player: &Client) -> Client {
        Client::greet(self.address, serde_json::json!({ "token": player.token })).await
    }

    fn log_path(&self) -> PathBuf {
        self.folder().join("log")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The log of the server on {}:\n{}", self.address, self.log());
        }
    }
}
