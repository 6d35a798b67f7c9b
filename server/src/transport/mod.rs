//! The ways in: sessions, pages and the API. Only this layer knows bytes, headers and streams.

mod api;
mod cookie;
mod listener;
pub mod metrics;
mod page;
mod polling;
mod site;
mod study;
mod visitor;
mod websocket;

use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use protocol::{ErrorCode, ServerInfo, ServerMessage};
use tower_http::catch_panic::CatchPanicLayer;

pub use listener::{bind, serve, serve_connection};
pub use site::{Site, SiteOptions};

use self::visitor::Visitor;
use crate::app::App;
use crate::refusal::Refusal;
use crate::session::{Client, Session};

/// What every request is handed.
pub struct Web {
    pub app: Arc<App>,
    pub site: Site,
}

impl Web {
    fn info(&self, visitor: &Visitor) -> ServerInfo {
        self.app.info(ServerInfo { page_version: page::VERSION.to_owned(), ..self.site.info(visitor.on_localhost) })
    }

    fn open_session(&self, visitor: &Visitor, headers: &HeaderMap) -> Result<Session, Refusal> {
        let (cookie, site) = (cookie::cookie_token(headers), self.info(visitor));
        Session::open(&self.app, Client { address: visitor.address, cookie, site })
    }
}

/// Set on every response that doesn't set its own. The page has its own policy and cache times.
const DEFAULT_HEADERS: [(HeaderName, &str); 6] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
    // A room's address is its invitation.
    (header::REFERRER_POLICY, "no-referrer"),
    (HeaderName::from_static("permissions-policy"), "camera=(), microphone=(), geolocation=()"),
    (header::CACHE_CONTROL, "no-store"),
];

pub fn router(web: Arc<Web>) -> Router {
    Router::new()
        .route("/ws", get(websocket::upgrade))
        .merge(polling::routes(&web))
        .merge(api::routes())
        .merge(cookie::routes())
        .merge(study::routes())
        .merge(page::routes())
        .layer(CatchPanicLayer::new())
        .layer(axum::middleware::map_response(add_default_headers))
        .with_state(web)
}

async fn add_default_headers(mut response: Response) -> Response {
    for (name, value) in DEFAULT_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// A refusal over HTTP has the same body as over the socket.
impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.code() {
            ErrorCode::NoSuchRoom => StatusCode::NOT_FOUND,
            ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        (status, axum::Json(ServerMessage::from(self))).into_response()
    }
}
