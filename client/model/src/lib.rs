//! The page, with no browser in it. An [`Event`] goes into [`App::update`], [`Effect`]s come out, and [`App::view`]
//! says what to draw. Time, chance, storage and the network all arrive as events, so it runs and is tested natively.
#![forbid(unsafe_code)]

#[macro_use]
mod words;

mod address;
mod app;
mod board;
mod coach;
mod connection;
mod context;
mod diagram;
mod effect;
mod event;
mod frame;
mod io;
mod json;
mod link;
mod markup;
mod narration;
mod play;
mod player;
mod poll;
mod settings;
mod shell;
mod storage;
mod study;

pub use app::{App, Page};
pub use effect::{Effect, Sound};
pub use event::{Device, Event, Focus, KeyPress, Now, Pointer, SocketEvent, Start};
pub use frame::{Frame, Node, Property, Setting, Step};
pub use markup::{Action, Id, Part};
pub use play::{Play, think};
pub use storage::PREFIX as STORAGE_PREFIX;
pub use study::Study;
pub use words::{LANGUAGE, Locale, set_locale};
