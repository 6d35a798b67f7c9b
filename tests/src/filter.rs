//! A proxy of the kind that schools have: it reads each request whole, and lets no WebSocket through.

use std::net::SocketAddr;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{JoinHandle, JoinSet};

/// How a [`Filter`] keeps WebSockets from opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocking {
    /// It answers an upgrade with 403.
    RefusesUpgrades,
    /// It passes nothing of any response on until the server has finished it, and never says that a client has gone.
    BuffersResponses,
    /// It never answers an upgrade.
    SwallowsUpgrades,
}

/// A loopback port that sends each request to a random one of some servers. It stops when dropped.
pub struct Filter {
    /// Where it listens.
    pub address: SocketAddr,
    task: JoinHandle<()>,
}

impl Filter {
    /// Starts one.
    pub async fn start(blocking: Blocking, servers: Vec<SocketAddr>) -> Filter {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let task = tokio::spawn(async move {
            let (mut carrying, mut random) = (JoinSet::new(), fastrand::Rng::with_seed(0));
            while let Ok((client, _)) = listener.accept().await {
                while carrying.try_join_next().is_some() {}
                carrying.spawn(carry(client, *random.choice(&servers).unwrap(), blocking));
            }
        });
        Filter { address, task }
    }
}

impl Drop for Filter {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Carries one request, and closes both connections after it.
async fn carry(client: TcpStream, server: SocketAddr, blocking: Blocking) -> std::io::Result<()> {
    let mut client = BufReader::new(client);
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") && client.read_line(&mut head).await? > 0 {}
    let header = |name| head.to_lowercase().lines().find_map(|line| line.strip_prefix(name).map(str::to_owned));
    let mut body = vec![0; header("content-length:").map_or(0, |length| length.trim().parse().unwrap())];
    client.read_exact(&mut body).await?;
    let is_upgrade = header("upgrade:").is_some();
    match blocking {
        Blocking::RefusesUpgrades if is_upgrade => {
            return client.write_all(b"HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n").await;
        }
        Blocking::SwallowsUpgrades if is_upgrade => {
            return tokio::io::copy(&mut client, &mut tokio::io::sink()).await.map(drop);
        }
        _ => {}
    }
    let kept = head.lines().filter(|line| !line.is_empty() && !line.to_lowercase().starts_with("connection:"));
    let connection = if is_upgrade { "connection: upgrade" } else { "connection: close" };
    let head = kept.chain([connection, "", ""]).collect::<Vec<_>>().join("\r\n");
    let mut server = TcpStream::connect(server).await?;
    server.write_all(&[head.as_bytes(), &body].concat()).await?;
    if blocking == Blocking::BuffersResponses {
        let mut response = Vec::new();
        server.read_to_end(&mut response).await?;
        return client.write_all(&response).await;
    }
    tokio::io::copy_bidirectional(&mut client, &mut server).await.map(drop)
}
