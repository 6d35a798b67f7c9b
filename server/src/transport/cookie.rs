//! The cookie that holds a player's token. Safari deletes what scripts stored after a week, but leaves this.

use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::put;

use super::{Visitor, Web};
use crate::player::Secret;
use crate::refusal::Refusal;

const NAME: &str = "mancala_player";
/// The longest that browsers allow. Each visit renews it.
const LIFETIME_SECONDS: u32 = 400 * 24 * 60 * 60;

/// No other site can send these methods. With no `Path`, the cookie covers the folder of this one: the site's root.
pub fn routes() -> Router<Arc<Web>> {
    Router::new().route("/player", put(set).delete(clear))
}

async fn set(visitor: Visitor, headers: HeaderMap) -> Result<impl IntoResponse, Refusal> {
    let token =
        named_token(&headers).ok_or_else(|| Refusal::unreadable("Name the player in a Mancala-Token header."))?;
    Ok(respond(&visitor, &token.reveal(), LIFETIME_SECONDS))
}

async fn clear(visitor: Visitor) -> impl IntoResponse {
    respond(&visitor, "", 0)
}

fn respond(visitor: &Visitor, value: &str, seconds: u32) -> impl IntoResponse + use<> {
    let secure = if visitor.uses_https { "; Secure" } else { "" };
    let cookie = format!("{NAME}={value}; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}");
    (StatusCode::NO_CONTENT, [(header::SET_COOKIE, cookie)])
}

pub fn cookie_token(headers: &HeaderMap) -> Option<Secret> {
    let lines = headers.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let ours = |pair: &str| Secret::parse(pair.trim().strip_prefix(NAME)?.strip_prefix('=')?);
    lines.into_iter().find_map(|line| line.split(';').find_map(ours))
}

/// The token that a request names. A proxy's own login may use `Authorization`, so anything else there is passed over.
pub fn named_token(headers: &HeaderMap) -> Option<Secret> {
    let text = |name: &str| headers.get(name)?.to_str().ok();
    Secret::parse(text(protocol::TOKEN_HEADER).or_else(|| Some(text("authorization")?.split_once(' ')?.1))?)
}
