//! The network between a browser and the server, with switches for the ways in which it fails.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinHandle;

/// What the relay does with traffic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Network {
    /// Passes it on.
    Up,
    /// Closes every connection.
    Down,
    /// Keeps connections open, and holds back what is sent.
    Silent,
    /// Passes HTTP, and closes WebSockets, as some firewalls do.
    NoSockets,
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
    let prefixed = format!("GET {}/", Relay::SUB_PATH);
    let (mut up, mut down) = (vec![0; 1 << 16], vec![0; 1 << 16]);
    loop {
        let state = *network.wait_for(|&state| state != Network::Silent).await.ok()?;
        if state == Network::Down {
            return None;
        }
        tokio::select! {
            biased;
            changed = network.changed() => changed.ok()?,
            read = browser.read(&mut up) => {
                let sent = &up[..read.ok().filter(|&length| length > 0)?];
                let sent = sent.strip_prefix(prefixed.as_bytes()).map_or(sent.to_vec(), |rest| [b"GET /", rest].concat());
                if state == Network::NoSockets && sent.starts_with(b"GET /ws ") {
                    return None;
                }
                server.write_all(&sent).await.ok()?;
            }
            read = server.read(&mut down) => {
                let length = read.ok().filter(|&length| length > 0)?;
                downloaded.fetch_add(length, Ordering::Relaxed);
                browser.write_all(&down[..length]).await.ok()?;
            }
        }
    }
}
