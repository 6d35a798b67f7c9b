//! The network between a browser and the server, with switches for the ways in which it fails.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{Duration, Instant, sleep_until};

/// What the relay does with traffic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Network {
    /// Passes it on.
    Up,
    /// Closes every connection.
    Down,
    /// Keeps connections open, and holds back what is sent.
    Silent,
    /// Passes it on after this many milliseconds, each way.
    Slow(u64),
    /// Passes on only requests with the Basic login `pupil:apple`.
    Login,
    /// Lets WebSockets open, and nothing through them.
    MuteSockets,
}

/// A loopback port that leads to a server. It serves the site at `/` and, as a proxy might, under [`Relay::SUB_PATH`].
pub struct Relay {
    /// Where it listens.
    pub address: SocketAddr,
    network: watch::Sender<Network>,
    downloaded: Arc<AtomicUsize>,
    task: JoinHandle<()>,
}

impl Relay {
    /// The prefix that the relay takes off requests.
    pub const SUB_PATH: &str = "/games/mancala";

    /// Starts one, with the network up.
    pub async fn to(server: SocketAddr) -> Relay {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let (network, state) = watch::channel(Network::Up);
        let downloaded = Arc::new(AtomicUsize::new(0));
        let counter = downloaded.clone();
        let task = tokio::spawn(async move {
            while let Ok((browser, _)) = listener.accept().await {
                tokio::spawn(carry(browser, server, state.clone(), counter.clone()));
            }
        });
        Relay { address, network, downloaded, task }
    }

    /// Changes what it does, for open connections too.
    pub fn set(&self, network: Network) {
        self.network.send_replace(network);
    }

    /// The address of a path.
    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    /// Every byte that the server has sent through it, headers included.
    pub fn downloaded(&self) -> usize {
        self.downloaded.load(Ordering::Relaxed)
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn carry(
    mut browser: TcpStream,
    server: SocketAddr,
    mut network: watch::Receiver<Network>,
    downloaded: Arc<AtomicUsize>,
) -> Option<()> {
    let mut server = TcpStream::connect(server).await.ok()?;
    browser.set_nodelay(true).and(server.set_nodelay(true)).ok()?;
    let (mut up, mut down) = (vec![0; 1 << 16], vec![0; 1 << 16]);
    // When each piece is due, whether it is for the server, and its bytes. No bytes mean the end.
    let mut held = VecDeque::<(Instant, bool, Vec<u8>)>::new();
    let mut is_socket = false;
    loop {
        let state = *network.wait_for(|&state| state != Network::Silent).await.ok()?;
        if state == Network::Down {
            return None;
        }
        let due = || Instant::now() + Duration::from_millis(if let Network::Slow(ms) = state { ms } else { 0 });
        let is_open = held.back().is_none_or(|(.., bytes)| !bytes.is_empty());
        tokio::select! {
            biased;
            changed = network.changed() => changed.ok()?,
            () = async { if held[0].0 > Instant::now() { sleep_until(held[0].0).await } }, if !held.is_empty() => {
                let (_, is_up, bytes) = held.pop_front().filter(|(.., bytes)| !bytes.is_empty())?;
                if is_up { &mut server } else { &mut browser }.write_all(&bytes).await.ok()?;
            }
            read = browser.read(&mut up), if is_open => {
                let sent = &up[..read.unwrap_or(0)];
                let head = String::from_utf8_lossy(sent);
                let is_request = head.lines().next().is_some_and(|line| line.ends_with(" HTTP/1.1"));
                is_socket |= head.starts_with("GET /ws ");
                if is_request && state == Network::Login && !head.contains("Authorization: Basic cHVwaWw6YXBwbGU=") {
                    let refusal = "HTTP/1.1 401 Unauthorized\r\nwww-authenticate: Basic\r\ncontent-length: 0\r\n\r\n";
                    held.push_back((due(), false, refusal.into()));
                } else if is_request {
                    held.push_back((due(), true, head.replacen(&format!(" {}/", Relay::SUB_PATH), " /", 1).into()));
                } else if state != Network::MuteSockets || !is_socket || sent.is_empty() {
                    held.push_back((due(), true, sent.to_vec()));
                }
            }
            read = server.read(&mut down), if is_open => {
                let length = read.unwrap_or(0);
                downloaded.fetch_add(length, Ordering::Relaxed);
                held.push_back((due(), false, down[..length].to_vec()));
            }
        }
    }
}
