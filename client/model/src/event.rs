//! All that can happen to the page.

use engine::Pit;
use protocol::{ErrorReason, ServerMessage};

use crate::markup::{Action, Id};

/// The moment of an event.
#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    /// Milliseconds on a clock that never goes back.
    pub ms: u64,
    /// Milliseconds since 1970.
    pub date_ms: u64,
}

/// What the page knows when it loads.
#[derive(Clone, Debug, Default)]
pub struct Start {
    /// The site's root, ending in a slash.
    pub base: String,
    /// What follows the root in the address bar.
    pub address: String,
    /// What the page has written on this step of the browser's history, if it has been here.
    pub stamp: Option<String>,
    /// The stored keys, without their prefix, and their values. `None` where storage is blocked.
    pub stored: Option<Vec<(String, String)>>,
    /// The device.
    pub device: Device,
    /// The release of the page's files.
    pub version: String,
    /// A random number.
    pub seed: u64,
}

/// What the page runs on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Device {
    /// Whether the tab is out of sight.
    pub hidden: bool,
    /// Whether the board stands on end, with the near row on the left. `board.css` asks the same question.
    pub upright: bool,
    /// Whether the player has asked their system for less motion.
    pub reduced_motion: bool,
    /// Whether there is a share sheet.
    pub can_share: bool,
}

/// Something that has happened.
#[derive(Clone, Debug)]
pub enum Event {
    /// The time that the page asked to be woken at has come.
    Tick,
    /// The rest of the page's code has been downloaded.
    Extended,
    /// Another tab has changed what is stored, to this.
    Stored(Vec<(String, String)>),
    /// Back or Forward has led to this address, with this stamp.
    Returned(String, Option<String>),
    /// The device has changed.
    Device(Device),
    /// The device has slept or changed network, so a connection may look open and be dead.
    Woke,
    /// News of the socket with this number.
    Socket(u32, SocketEvent),
    /// The answer to the fetch with this number: a status, or 0 for none, and a body.
    Fetched(u32, u16, String),
    /// The device's computer has answered this question.
    Thought(String, Pit),
    /// A control was used. The text is its `data-value`, or else its address.
    Pressed(Action, String),
    /// This dialog was asked for, or with `None` the open one was closed.
    Dialog(Option<Id>),
    /// A field now holds this. A switch holds nothing while it is off.
    Typed(Id, String),
    /// This block's link is on the clipboard.
    Copied(Id),
    /// A key was pressed outside any text field.
    Key(KeyPress),
    /// The focus has moved.
    Focused(Focus),
    /// A pointer has done something on the board, at this hole in reading order.
    Pointer(Pointer, Option<usize>),

    // The page makes the rest for its screens, out of those above.
    /// News of the connection, whatever carries it.
    Heard(SocketEvent),
    /// The address has changed.
    Navigated,
    /// The player chose a pit that may be played.
    Chosen(Pit),
    /// The server has welcomed a new connection, which is in no room.
    Connected,
    /// The server has answered the request with this id.
    Replied(u32, Result<Box<ServerMessage>, ErrorReason>),
    /// The server has said something unasked.
    Pushed(Box<ServerMessage>),
}

/// What a socket does.
#[derive(Clone, Debug)]
pub enum SocketEvent {
    /// It can be written to.
    Opened,
    /// A text frame has come.
    Received(String),
    /// It is gone, or never opened.
    Closed,
}

/// A key that went down.
#[derive(Clone, Debug)]
pub struct KeyPress {
    /// As `KeyboardEvent.key` has it.
    pub name: String,
    /// Whether it is being held.
    pub repeats: bool,
}

/// Where the focus is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Focus {
    /// The nearest element around it that has an id.
    pub within: Option<Id>,
    /// The hole that has it, in reading order.
    pub place: Option<usize>,
    /// Whether it is shown, as it is to somebody who uses the keyboard.
    pub visible: bool,
}

/// What a pointer does.
#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    /// It is over this.
    Over,
    /// A mouse button went down.
    MouseDown,
    /// A finger went down.
    FingerDown,
    /// It clicked.
    Click,
    /// A key or a screen reader clicked.
    KeyClick,
}
