//! The paths for reviews, analysis and puzzles.

use std::sync::Arc;

use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use protocol::{ErrorReason, Puzzle};
use serde::{Deserialize, Serialize};

use super::api::finished_game;
use super::cookie::named_token;
use super::{Visitor, Web};
use crate::refusal::Refusal;
use crate::study::{Asker, Progress, puzzles};

pub fn routes() -> Router<Arc<Web>> {
    Router::new()
        .route("/api/rooms/{code}/games/{number}/review", get(review))
        .route("/api/analysis", get(analysis))
        .route("/api/puzzles/daily", get(daily_puzzle))
        .route("/api/puzzles/run", get(puzzle_in_run))
        .route("/api/puzzles/{id}", get(puzzle))
}

impl<A: Serialize> IntoResponse for Progress<A> {
    fn into_response(self) -> Response {
        (if self.is_done { StatusCode::OK } else { StatusCode::ACCEPTED }, Json(self.answer)).into_response()
    }
}

fn asker(visitor: &Visitor, headers: &HeaderMap) -> Asker {
    Asker { player: named_token(headers).map(|token| token.player_id().short()), address: visitor.address }
}

async fn review(
    State(web): State<Arc<Web>>,
    visitor: Visitor,
    headers: HeaderMap,
    path: Result<Path<(String, u32)>, PathRejection>,
) -> Result<impl IntoResponse, Refusal> {
    let game = finished_game(&web.app, &visitor, path).await?;
    web.app.studies.review(asker(&visitor, &headers), &game).await
}

#[derive(Deserialize)]
struct AnalysisQuery {
    position: String,
    #[serde(default)]
    pits: Pits,
}

#[derive(Deserialize, Default, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Pits {
    #[default]
    All,
    Best,
}

async fn analysis(
    State(web): State<Arc<Web>>,
    visitor: Visitor,
    headers: HeaderMap,
    query: Result<Query<AnalysisQuery>, QueryRejection>,
) -> Result<impl IntoResponse, Refusal> {
    let query = query.map_err(|_| Refusal::unreadable("Ask with position=TEXT, and perhaps pits=all or pits=best."))?;
    let position = query
        .position
        .parse()
        .map_err(|error| Refusal::new(ErrorReason::BadPosition, format!("That is no position: {error}.")))?;
    web.app.studies.analyse(asker(&visitor, &headers), position, query.pits == Pits::All).await
}

async fn daily_puzzle(_: Visitor) -> Json<Puzzle> {
    let since_1970 = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    Json(puzzles::daily((since_1970.as_secs() / crate::time::DAY.as_secs()) as u32))
}

#[derive(Deserialize)]
struct Run {
    #[serde(default)]
    seed: u32,
    #[serde(default)]
    streak: u32,
}

async fn puzzle_in_run(_: Visitor, run: Result<Query<Run>, QueryRejection>) -> Result<Json<Puzzle>, Refusal> {
    let run = run.map_err(|_| Refusal::unreadable("The seed and the streak must be numbers from 0 to 4294967295."))?;
    Ok(Json(puzzles::in_run(run.seed, run.streak)))
}

async fn puzzle(_: Visitor, id: Result<Path<u32>, PathRejection>) -> Result<Json<Puzzle>, Refusal> {
    let puzzle = id.ok().and_then(|Path(id)| puzzles::by_id(id));
    puzzle.map(Json).ok_or_else(|| Refusal::new(ErrorReason::UnknownPuzzle, "No puzzle has this number."))
}
