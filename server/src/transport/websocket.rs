//! Sessions over WebSockets, on any stream that hyper has upgraded.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::Response;
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::Web;
use super::visitor::{AllowedOrigin, Visitor};
use crate::live::Outbox;
use crate::refusal::Refusal;
use crate::session::{Close, Connection, Incoming, MOST_MESSAGE_BYTES};

pub async fn upgrade(
    State(web): State<Arc<Web>>,
    visitor: Visitor,
    _: AllowedOrigin,
    mut request: Request,
) -> Result<Response, Refusal> {
    let response = create_response_with_body(&request, Body::empty)
        .map_err(|error| Refusal::unreadable(format!("This path takes only WebSockets. {error}.")))?;
    let mut session = web.open_session(&visitor, request.headers())?;
    let upgrade = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        // Boxed, so that the task keeps no room for what only the upgrade needs.
        let Some(mut connection) = Box::pin(WebSocket::upgraded(upgrade)).await else { return };
        session.run(&mut *connection).await;
    });
    Ok(response)
}

struct WebSocket {
    socket: WebSocketStream<TokioIo<Upgraded>>,
    owes_ping: bool,
}

impl WebSocket {
    async fn upgraded(upgrade: OnUpgrade) -> Option<Box<WebSocket>> {
        // tungstenite's defaults are a 128 KiB read buffer and 64 MiB messages.
        let config = WebSocketConfig::default()
            .read_buffer_size(256)
            .write_buffer_size(0)
            .max_message_size(Some(MOST_MESSAGE_BYTES))
            .max_frame_size(Some(MOST_MESSAGE_BYTES));
        let socket = WebSocketStream::from_raw_socket(TokioIo::new(upgrade.await.ok()?), Role::Server, Some(config));
        Some(Box::new(WebSocket { socket: socket.await, owes_ping: false }))
    }

    /// Each message is written as it is sent, and the socket is not ready while any of one is left over.
    fn poll_deliver(&mut self, context: &mut Context, outbox: &Outbox) -> Poll<Result<(), Error>> {
        loop {
            ready!(self.socket.poll_ready_unpin(context))?;
            let message = match outbox.pop() {
                Some(text) => Message::Text(text.try_into()?),
                None if std::mem::take(&mut self.owes_ping) => Message::Ping(Default::default()),
                None => return Poll::Ready(Ok(())),
            };
            self.socket.start_send_unpin(message)?;
        }
    }
}

impl Connection for WebSocket {
    fn poll_next(&mut self, context: &mut Context, outbox: &Outbox) -> Poll<Incoming> {
        if ready!(self.poll_deliver(context, outbox)).is_err() {
            return Poll::Ready(Incoming::End(None));
        }
        Poll::Ready(match ready!(self.socket.poll_next_unpin(context)) {
            Some(Ok(Message::Text(text))) => Incoming::parse(&text),
            Some(Ok(Message::Binary(_))) => {
                Incoming::Message(None, Err(Refusal::unreadable("Send JSON in text frames, not binary ones.")))
            }
            Some(Ok(Message::Close(_))) => Incoming::End(Some(Close::NORMAL)),
            // tungstenite answers pings by itself.
            Some(Ok(_)) => Incoming::Ping,
            Some(Err(Error::Capacity(_))) => Incoming::End(Some(Close::TOO_BIG)),
            Some(Err(Error::Utf8(_))) => Incoming::End(Some(Close::NOT_TEXT)),
            Some(Err(_)) | None => Incoming::End(None),
        })
    }

    fn heartbeat(&mut self, _: &Outbox, is_silent: bool) {
        self.owes_ping = is_silent;
    }

    /// Reads on until the client has closed too, since unread data would make the system discard our last frames.
    async fn close(&mut self, outbox: &Outbox, Close(code, reason): Close) {
        let _ = poll_fn(|context| self.poll_deliver(context, outbox)).await;
        let _ = self.socket.close(Some(CloseFrame { code: code.into(), reason: reason.into() })).await;
        // If the client closed first, nothing more can be sent, but tungstenite's answer still waits.
        let _ = self.socket.flush().await;
        let _ = self.socket.get_mut().shutdown().await;
        let _ = tokio::io::copy(self.socket.get_mut(), &mut tokio::io::sink()).await;
    }
}
