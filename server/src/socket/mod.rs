//! One WebSocket: a loop over what the client sends, what its room pushes, and the heartbeat.

mod entering;
mod identity;
mod session;

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite;
use tracing::Instrument;

use self::session::{Event, Session};
use crate::app::App;
use crate::http::Visitor;
use crate::limits::Party;
use crate::refusal::Refusal;
use crate::wire::frame;

const MOST_MESSAGE_BYTES: usize = 4096;
const HELLO_WAIT: Duration = Duration::from_secs(10);
/// A socket that was silent for one of these is pinged, and one that was silent for two is dropped.
const HEARTBEAT: Duration = Duration::from_secs(15);
const WRITE_WAIT: Duration = Duration::from_secs(20);
const CLOSE_WAIT: Duration = Duration::from_secs(1);

/// A close code and its reason. A connection that is already broken gets none.
type Farewell = Option<(u16, &'static str)>;

pub async fn upgrade(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    if !app.site.allows_origin(&headers) {
        let cause =
            "Pages from another origin may not open a socket here. The host can name one with --allow-origin.\n";
        return Ok((StatusCode::FORBIDDEN, cause).into_response());
    }
    if app.sockets.len() >= app.max_sockets {
        return Err(Refusal::new(protocol::ErrorCode::Unavailable, "The server is full. Try again in a while."));
    }
    let counted = (app.sockets.token(), app.limits.socket(Party::Address(visitor.address))?);
    let span = tracing::debug_span!("socket", id = fastrand::u32(..));
    let session = Box::new(Session::new(app.clone(), visitor.address, app.site.link_base(&visitor)));
    // tungstenite's defaults are a 128 KiB read buffer, 64 MiB messages and no bound on unsent data.
    let request = request
        .read_buffer_size(256)
        .write_buffer_size(0)
        .max_write_buffer_size(256 * 1024)
        .max_message_size(MOST_MESSAGE_BYTES)
        .max_frame_size(MOST_MESSAGE_BYTES);
    // A task of its own frees the memory of the handshake's, and the box keeps the socket from standing in it twice.
    Ok(request.on_upgrade(move |socket| async move {
        let socket = Box::new(socket);
        tokio::spawn(run(app, socket, session, counted).instrument(span));
    }))
}

async fn run(app: Arc<App>, mut socket: Box<WebSocket>, mut session: Box<Session>, _counted: impl Send) {
    let farewell = converse(&app, &mut socket, &mut session).await;
    tracing::debug!(?farewell, "socket closed");
    Box::pin(session.leave()).await;
    if let Some((code, reason)) = farewell {
        let _ = Box::pin(timeout(CLOSE_WAIT, close(&mut socket, CloseFrame { code, reason: reason.into() }))).await;
    }
}

async fn converse(app: &App, socket: &mut WebSocket, session: &mut Session) -> Farewell {
    let mut shutdown = pin!(app.shutdown.cancelled());
    let mut heartbeat = pin!(sleep(HELLO_WAIT));
    let mut silent_beats = 0;
    loop {
        // A command runs in a branch's body, where nothing can cancel it between its commit and its push.
        let outgoing = tokio::select! {
            biased;
            event = session.next_event() => match event {
                Event::Frame(text) => Some(Message::Text(text)),
                Event::SeekStirred => Box::pin(session.follow_seek()).await.map(Message::Text),
            },
            () = &mut shutdown => return Some((close_code::RESTART, "service restart")),
            () = &mut heartbeat => {
                if !session.has_said_hello() {
                    return Some((close_code::POLICY, "no hello"));
                }
                silent_beats += 1;
                if silent_beats > 2 {
                    return Some((close_code::AWAY, "no answer to a ping"));
                }
                heartbeat.as_mut().reset(Instant::now() + HEARTBEAT);
                (silent_beats == 2).then(|| Message::Ping(Default::default()))
            }
            incoming = socket.recv() => {
                silent_beats = 0;
                match incoming? {
                    Ok(Message::Text(text)) => Box::pin(session.answer(text)).await.map(Message::Text),
                    Ok(Message::Binary(_)) => {
                        session.refuse(Refusal::malformed("Send JSON in text frames, not binary ones.")).map(Message::Text)
                    }
                    Ok(_) => session.count_control_frame(),
                    Err(error) => return Box::pin(explain(socket, error)).await,
                }
            }
        };
        if let Some(message) = outgoing {
            Box::pin(timeout(WRITE_WAIT, socket.send(message))).await.ok()?.ok()?;
        }
        if session.is_flooding() {
            return Some((close_code::POLICY, "too many messages"));
        }
    }
}

/// Tells a client why its last frame could not be read, if the fault was the frame's.
async fn explain(socket: &mut WebSocket, error: axum::Error) -> Farewell {
    let (cause, farewell) = match *error.into_inner().downcast().ok()? {
        tungstenite::Error::Capacity(_) => {
            (format!("A message may have at most {MOST_MESSAGE_BYTES} bytes."), (close_code::SIZE, "message too big"))
        }
        tungstenite::Error::Utf8(_) => ("A text frame must be UTF-8.".to_owned(), (close_code::INVALID, "not UTF-8")),
        _ => return None,
    };
    timeout(CLOSE_WAIT, socket.send(Message::Text(frame(&Refusal::malformed(cause).into())))).await.ok()?.ok()?;
    Some(farewell)
}

/// Reads on until the client closes too, since unread data would make the system discard our last frames.
async fn close(socket: &mut WebSocket, frame: CloseFrame) {
    if socket.send(Message::Close(Some(frame))).await.is_ok() {
        while let Some(Ok(_)) = socket.recv().await {}
    }
}
