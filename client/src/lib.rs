//! What the page's programs share. Each program in `src/bin` becomes a wasm bundle of its own.

pub mod board;
pub mod browser;
pub mod coach;
pub mod diagram;
pub mod inquiry;
pub mod link;
pub mod player;
pub mod settings;
pub mod shell;
pub mod socket;
pub mod sound;
pub mod story;

/// A fifth of the size of the standard one.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

/// Everything that the page says, generated from `wording/en.txt`.
pub mod words {
    include!(concat!(env!("OUT_DIR"), "/words.rs"));
}
