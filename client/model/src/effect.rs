//! All that the page can ask the browser to do, besides drawing.

use crate::frame::Node;
use crate::markup::Id;

/// Something to do. Addresses and paths are relative to the site's root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Stores a value under a key, or removes the key.
    Store(String, Option<String>),
    /// Opens a socket, in place of any other. Its news bears this number.
    Connect(u32),
    /// Closes the socket.
    Disconnect,
    /// Sends a text frame.
    Send(String),
    /// Makes an HTTP request.
    Fetch {
        /// Comes back with the answer.
        number: u32,
        /// Such as `GET`.
        method: &'static str,
        /// What is asked for.
        path: String,
        /// The player who asks.
        token: Option<String>,
        /// What is sent.
        body: Option<String>,
    },
    /// Puts an address in the address bar.
    Address {
        /// The address.
        address: String,
        /// Written on that step of the history.
        stamp: String,
        /// Whether it is a new step.
        is_new: bool,
    },
    /// Loads another page, as a new step of the history.
    Load(String),
    /// Loads the page that is at the current address.
    Reload,
    /// Has [`think`](crate::think) answer a question, off the main thread.
    Think(String),
    /// Makes a sound.
    Sound(Sound),
    /// Moves the focus.
    Focus(Node),
    /// Scrolls just far enough to show an element.
    Reveal(Node),
    /// Copies the text of a block's field.
    Copy(Id, Node),
    /// Opens the share sheet with some words and a link.
    Share(&'static str, String),
    /// Stops the key that is being handled from doing what it usually does.
    PreventDefault,
}

/// Something to hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// Nothing. Opening the audio device is slow, so this does it before the first move.
    Silence,
    /// A seed falls on this many others.
    Seed(usize),
    /// The last seed fell in the store.
    ExtraTurn,
    /// Seeds are captured or swept.
    Capture,
    /// The game is won.
    Win,
    /// The game is over, and not won.
    End,
    /// Something wants attention: an opponent has come, offered or spoken.
    Call,
}
