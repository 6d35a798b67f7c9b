//! The mancala server. `docs/architecture.md` follows one move through it.
#![expect(missing_docs, reason = "only this project's binary and tests use it")]

mod app;
pub mod commands;
mod computer;
mod http;
mod limits;
mod live;
mod lobby;
pub mod player;
pub mod refusal;
pub mod room;
mod socket;
mod store;
mod study;
pub mod time;
mod wire;
