//! Accepting connections. `axum::serve` has no timeout for a request's headers, so this drives hyper itself.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use axum::extract::Request;
use futures_util::FutureExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpSocket};
use tokio::time::timeout;
use tower::ServiceExt;

use super::Web;
use super::visitor::{Peer, network_of};
use crate::limits::Slot;

const HEADER_WAIT: Duration = Duration::from_secs(10);
const MOST_HEADER_BYTES: usize = 32 * 1024;
/// A connection is asked to end after this long, and cut off after as long again. Sockets have their own heartbeat.
const CONNECTION_LIFETIME: Duration = Duration::from_secs(60);
/// Everybody comes back at once after a restart.
const BACKLOG: u32 = 4096;
/// Bounds what the system holds for a client that never reads.
const SEND_BUFFER_BYTES: u32 = 128 * 1024;

pub fn bind(address: SocketAddr, flag: &str) -> anyhow::Result<TcpListener> {
    let listen = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows the same option would let two servers share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    listen().with_context(|| format!("cannot listen on {address} (choose another with {flag})"))
}

/// Serves until the app shuts down.
pub async fn serve(listener: TcpListener, router: Router, web: Arc<Web>) {
    while let Some(accepted) = web.app.shutdown.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) => {
                let is_proxy = web.site.trusts(peer.ip().to_canonical());
                let slot =
                    if is_proxy { Some(Slot::default()) } else { web.app.limits.connection(network_of(peer.ip())) };
                let Some(slot) = slot else { continue };
                let _ = stream.set_nodelay(true);
                tokio::spawn(serve_connection(stream, peer, router.clone()).map(|()| drop(slot)));
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

/// Serves HTTP on any stream.
pub async fn serve_connection(
    stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    peer: SocketAddr,
    router: Router,
) {
    let service = hyper::service::service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(Peer(peer));
        router.clone().oneshot(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_WAIT).max_buf_size(MOST_HEADER_BYTES);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(CONNECTION_LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(CONNECTION_LIFETIME, connection).await;
    }
}
