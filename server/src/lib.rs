//! The mancala server, in layers. `docs/architecture.md` follows one move through them.
#![expect(missing_docs, reason = "only this project's binary and tests use it")]

pub mod app;
mod cluster;
pub mod commands;
pub mod computer;
mod events;
mod json;
mod limits;
mod live;
mod lobby;
pub mod player;
pub mod refusal;
pub mod room;
mod session;
pub mod store;
mod study;
pub mod time;
pub mod transport;
