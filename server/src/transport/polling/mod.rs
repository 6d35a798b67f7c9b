//! Sessions over plain HTTP requests, for networks that block WebSockets. `docs/protocol.md` has the format.
//!
//! A session lives on the node that opened it, like a socket, and other nodes pass its requests on.

mod connection;
mod cursor;
mod forward;

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;

use self::connection::{Answer, Sessions};
use self::cursor::Cursor;
use super::Web;
use super::visitor::{AllowedOrigin, Visitor};
use crate::cluster::Bus;
use crate::refusal::Refusal;

const MOST_BODY_BYTES: usize = 16 * 1024;

struct Polling {
    web: Arc<Web>,
    sessions: Arc<Sessions>,
    bus: Option<Bus>,
}

pub fn routes(web: &Arc<Web>) -> Router<Arc<Web>> {
    let (sessions, bus) = (Arc::new(Sessions::new(fastrand::u64(..))), web.app.bus.clone());
    if let Some(bus) = &bus {
        tokio::spawn(forward::serve(bus.clone(), sessions.clone()));
    }
    let polling = Arc::new(Polling { web: web.clone(), sessions, bus });
    let handler = move |visitor, _: AllowedOrigin, method, headers, body| async move {
        polling.exchange(visitor, method, headers, body).await
    };
    let methods = post(handler.clone()).delete(handler).layer(DefaultBodyLimit::max(MOST_BODY_BYTES));
    Router::new().route(&format!("/{}", protocol::POLL_PATH), methods)
}

impl Polling {
    async fn exchange(
        &self,
        visitor: Visitor,
        method: Method,
        headers: HeaderMap,
        body: Bytes,
    ) -> Result<Response, Refusal> {
        if method == Method::POST && body.is_empty() {
            return Ok(self.sessions.open(self.web.open_session(&visitor, &headers)?).into_response());
        }
        let unreadable = || Refusal::unreadable("A request's first line must be a cursor. Send nothing to get one.");
        let (cursor, _) = Cursor::split(&body).ok_or_else(unreadable)?;
        Ok(match self.bus.as_ref().filter(|_| cursor.node != self.sessions.node) {
            None => self.sessions.answer(&method, body).await.into_response(),
            Some(bus) if bus.is_connected() => forward::ask(bus, cursor, &method, &body).await.into_response(),
            // Without NATS the request can only go back through the load balancer, until it meets the right node.
            Some(_) => {
                let again = [(header::LOCATION, protocol::POLL_PATH), (header::CONNECTION, "close")];
                (StatusCode::TEMPORARY_REDIRECT, again).into_response()
            }
        })
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        (self.0, [(header::CONTENT_TYPE, "text/plain; charset=utf-8")], self.1).into_response()
    }
}
