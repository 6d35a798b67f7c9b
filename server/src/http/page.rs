//! The page's files.

use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::routing::get;

use super::Visitor;
use crate::app::App;

pub const VERSION: &str = "0";

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(|visitor: Visitor| async move { visitor.base }))
        .route("/r/{code}", get(|Path(code): Path<String>| async move { code }))
}
