//! One WebSocket: a loop over what the client sends, and the heartbeat. Its room writes to it directly.

mod connection;
mod entering;
mod identity;
mod session;

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use protocol::ErrorReason;
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Error, Message};
use tracing::Instrument;

use self::connection::{Connection, MOST_MESSAGE_BYTES};
use self::session::Session;
use crate::app::App;
use crate::http::{Visitor, cookie_token};
use crate::limits::Party;
use crate::refusal::Refusal;

const HELLO_WAIT: Duration = Duration::from_secs(10);
/// A socket that was silent for one of these is pinged, and one that was silent for two is dropped.
const HEARTBEAT: Duration = Duration::from_secs(15);
const CLOSE_WAIT: Duration = Duration::from_secs(1);

/// A close code and its reason. A connection that is already broken gets none.
type Farewell = Option<(CloseCode, &'static str)>;

pub async fn upgrade(State(app): State<Arc<App>>, visitor: Visitor, mut request: Request) -> Result<Response, Refusal> {
    if !app.site.allows_origin(request.headers()) {
        let cause =
            "Pages from another origin may not open a socket here. The host can name one with --allow-origin.\n";
        return Ok((StatusCode::FORBIDDEN, cause).into_response());
    }
    let response = create_response_with_body(&request, Body::empty)
        .map_err(|error| Refusal::unreadable(format!("This path takes only WebSockets. {error}.")))?;
    if app.sockets.len() >= app.max_sockets {
        return Err(Refusal::new(ErrorReason::ServerBusy, "The server is full. Try again in a while."));
    }
    let counted = (app.sockets.token(), app.limits.socket(Party::Address(visitor.address))?);
    let (upgrade, address, link_base) =
        (hyper::upgrade::on(&mut request), visitor.address, app.site.link_base(&visitor));
    let cookie = cookie_token(request.headers());
    let run = async move {
        let _counted = counted;
        let Some(mut connection) = Connection::upgraded(upgrade).await else { return };
        let mut session = Session::new(app.clone(), connection.line.clone(), address, link_base, cookie);
        let farewell = converse(&app, &mut connection, &mut session).await;
        tracing::debug!(?farewell, "socket closed");
        Box::pin(session.leave()).await;
        drop(session);
        if let Some((code, reason)) = farewell {
            let _ = Box::pin(timeout(CLOSE_WAIT, connection.close(code, reason))).await;
        }
    };
    tokio::spawn(run.instrument(tracing::debug_span!("socket", id = fastrand::u32(..))));
    Ok(response)
}

async fn converse(app: &App, connection: &mut Connection, session: &mut Session) -> Farewell {
    let mut shutdown = pin!(app.shutdown.cancelled());
    let mut heartbeat = pin!(sleep(HELLO_WAIT));
    let mut silent_beats = 0;
    while !session.is_flooding() {
        if session.is_erased() {
            return Some((CloseCode::Policy, "player erased"));
        }
        // A command runs in a branch's body, where nothing can cancel it between its commit and its push. The rare
        // and large futures are boxed, so that an idle socket stays small.
        tokio::select! {
            biased;
            () = &mut shutdown => return Some((CloseCode::Restart, "service restart")),
            () = &mut heartbeat => {
                silent_beats += 1;
                session.look_for_erasure();
                match silent_beats {
                    _ if !session.has_said_hello() => return Some((CloseCode::Policy, "no hello")),
                    1 => {}
                    2 => connection.ping(),
                    _ => return Some((CloseCode::Away, "no answer to a ping")),
                }
                heartbeat.as_mut().reset(Instant::now() + HEARTBEAT);
            }
            () = session.seek_stirred() => Box::pin(session.follow_seek()).await,
            incoming = connection.next() => {
                silent_beats = 0;
                match incoming {
                    Ok(Message::Text(text)) => session.answer(text).await,
                    Ok(Message::Binary(_)) => session.refuse(Refusal::unreadable("Send JSON in text frames, not binary ones.")),
                    Ok(Message::Close(_)) => return Some((CloseCode::Normal, "")),
                    Ok(_) => session.count_control_frame(),
                    Err(Error::Capacity(_)) => {
                        session.refuse(Refusal::new(ErrorReason::TooBig, format!("A message may have at most {MOST_MESSAGE_BYTES} bytes.")));
                        return Some((CloseCode::Size, "message too big"));
                    }
                    Err(Error::Utf8(_)) => {
                        session.refuse(Refusal::unreadable("A text frame must be UTF-8."));
                        return Some((CloseCode::Invalid, "not UTF-8"));
                    }
                    Err(_) => return None,
                }
            }
        }
    }
    Some((CloseCode::Policy, "too many messages"))
}
