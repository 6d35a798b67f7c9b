//! The JSON paths, and the health check.

use std::sync::{Arc, LazyLock};

use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use protocol::{ClientMessage, ErrorCode, ErrorReason, FinishedGame, RoomCode, ServerInfo, ServerMessage};
use serde::Deserialize;

use super::Visitor;
use crate::app::App;
use crate::limits::Party;
use crate::refusal::Refusal;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/healthz", get(health))
        .route("/api/info", get(info))
        .route("/api/schema", get(schema))
        .route("/api/rooms", get(list))
        .route("/api/rooms/{code}", get(room))
        .route("/api/rooms/{code}/games/{number}", get(game))
}

async fn health(State(app): State<Arc<App>>) -> Result<&'static str, Refusal> {
    app.rooms.store.check_health().await?;
    Ok("ok\n")
}

async fn info(State(app): State<Arc<App>>, visitor: Visitor) -> Json<ServerInfo> {
    Json(app.info(app.site.link_base(&visitor).as_ref()))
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
    static SCHEMA: LazyLock<String> = LazyLock::new(|| crate::wire::json(&schemars::schema_for!(SocketMessage)));
    ([(header::CONTENT_TYPE, "application/json")], SCHEMA.as_str())
}

#[derive(Deserialize)]
struct Paging {
    #[serde(default)]
    page: u32,
}

async fn list(
    State(app): State<Arc<App>>,
    _: Visitor,
    paging: Result<Query<Paging>, QueryRejection>,
) -> Result<impl IntoResponse, Refusal> {
    let page = paging.map_err(|_| Refusal::unreadable("The page must be a number, from 0."))?.page;
    Ok(([(header::CONTENT_TYPE, "application/json")], app.listing.page_json(&app.rooms, page).await?))
}

async fn room(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Path(code): Path<String>,
) -> Result<Json<ServerMessage>, Refusal> {
    let state = by_code(&app, &visitor, &code, |code| app.rooms.peek(code)).await?;
    Ok(Json(ServerMessage::State(state)))
}

async fn game(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    path: Result<Path<(String, u32)>, PathRejection>,
) -> Result<Json<FinishedGame>, Refusal> {
    finished_game(&app, &visitor, path).await.map(Json)
}

/// The game that a path of the form `/api/rooms/CODE/games/N` names.
pub async fn finished_game(
    app: &App,
    visitor: &Visitor,
    path: Result<Path<(String, u32)>, PathRejection>,
) -> Result<FinishedGame, Refusal> {
    let Path((code, number)) = path.map_err(|_| Refusal::unreadable("A game is named by its number, from 1."))?;
    let missing =
        || Refusal::new(ErrorReason::UnknownGame, format!("No room with this code has a finished game {number}."));
    by_code(app, visitor, &code, |code| async move {
        app.rooms.store.finished_game(code, number).await?.ok_or_else(missing)
    })
    .await
}

/// Looks something up by a room's code, within the limit on wrong codes.
pub async fn by_code<T, Found: Future<Output = Result<T, Refusal>>>(
    app: &App,
    visitor: &Visitor,
    code: &str,
    look_up: impl FnOnce(RoomCode) -> Found,
) -> Result<T, Refusal> {
    let parties = [Party::Address(visitor.address)];
    app.limits.may_try_code(&parties)?;
    let found = look_up(code.parse()?).await;
    if found.as_ref().is_err_and(|refusal| refusal.code() == ErrorCode::NoSuchRoom) {
        app.limits.count_wrong_code(&parties);
    }
    found
}
