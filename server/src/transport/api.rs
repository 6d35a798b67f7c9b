//! The JSON paths, and the health check.

use std::sync::{Arc, LazyLock};

use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use protocol::{ClientMessage, FinishedGame, ServerInfo, ServerMessage};
use serde::Deserialize;

use super::{Visitor, Web};
use crate::app::App;
use crate::limits::Party;
use crate::refusal::Refusal;

pub fn routes() -> Router<Arc<Web>> {
    Router::new()
        .route("/healthz", get(health))
        .route("/api/info", get(info))
        .route("/api/schema", get(schema))
        .route("/api/rooms", get(list))
        .route("/api/rooms/{code}", get(room))
        .route("/api/rooms/{code}/games/{number}", get(game))
}

async fn health(State(web): State<Arc<Web>>) -> Result<&'static str, Refusal> {
    web.app.store.check_health().await?;
    Ok("ok\n")
}

async fn info(State(web): State<Arc<Web>>, visitor: Visitor) -> Json<ServerInfo> {
    Json(web.info(&visitor))
}

/// Any message on the socket. `$defs` has `ClientMessage` and `ServerMessage` for one direction alone.
#[derive(schemars::JsonSchema)]
#[schemars(untagged, title = "Mancala socket message")]
#[expect(dead_code, reason = "only its schema is used")]
enum SocketMessage {
    FromClient(ClientMessage),
    FromServer(ServerMessage),
}

async fn schema() -> impl IntoResponse {
    static SCHEMA: LazyLock<String> = LazyLock::new(|| crate::json::text(&schemars::schema_for!(SocketMessage)));
    ([(header::CONTENT_TYPE, "application/json")], SCHEMA.as_str())
}

#[derive(Deserialize)]
struct Paging {
    #[serde(default)]
    page: u32,
}

async fn list(
    State(web): State<Arc<Web>>,
    _: Visitor,
    paging: Result<Query<Paging>, QueryRejection>,
) -> Result<impl IntoResponse, Refusal> {
    let page = paging.map_err(|_| Refusal::unreadable("The page must be a number, from 0."))?.page;
    Ok(([(header::CONTENT_TYPE, "application/json")], web.app.listing.page_json(page).await?))
}

async fn room(
    State(web): State<Arc<Web>>,
    visitor: Visitor,
    Path(code): Path<String>,
) -> Result<Json<ServerMessage>, Refusal> {
    let found = async { web.app.rooms.peek(code.parse()?).await }.await;
    Ok(Json(ServerMessage::State(web.app.limits.check_code(&[Party::Address(visitor.address)], found, false)?)))
}

async fn game(
    State(web): State<Arc<Web>>,
    visitor: Visitor,
    path: Result<Path<(String, u32)>, PathRejection>,
) -> Result<Json<FinishedGame>, Refusal> {
    finished_game(&web.app, &visitor, path).await.map(Json)
}

/// The game that a path of the form `/api/rooms/CODE/games/N` names.
pub async fn finished_game(
    app: &App,
    visitor: &Visitor,
    path: Result<Path<(String, u32)>, PathRejection>,
) -> Result<FinishedGame, Refusal> {
    let Path((code, number)) = path.map_err(|_| Refusal::unreadable("A game is named by its number, from 1."))?;
    let found = async { app.histories.game(code.parse()?, number).await }.await;
    app.limits.check_code(&[Party::Address(visitor.address)], found, false)
}
