//! The two enums that cross the socket.

use engine::{Seeds, Side};
use serde::{Deserialize, Serialize};

use crate::{DeviceGame, ErrorCode, ErrorReason, History, Import, RoomCode, Setup, State, TimeControl, is_default};

/// What a client sends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(extend("properties" = { "id": { "type": "number" } })))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientMessage {
    /// Always first. Answered by `welcome`.
    Hello {
        /// The protocol version: 1.
        version: u32,
        /// The token from an earlier `welcome`. Without it the sender is a new player.
        #[serde(skip_serializing_if = "Option::is_none")]
        token: Option<String>,
        /// The name to show in unlisted rooms. Without it the server makes one up.
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        /// Says that the sender is a program.
        #[serde(default, skip_serializing_if = "is_default")]
        bot: bool,
        /// Without a token, asks to be the player whom the browser's cookie names.
        #[serde(default, skip_serializing_if = "is_default")]
        recall: bool,
    },
    /// Opens a room and seats the sender south. Answered by `entered`.
    Create(Setup),
    /// Returns to the sender's own seat, else takes the free one. Answered by `entered`.
    Join {
        /// The code as typed, or a link to the room.
        room: String,
    },
    /// Returns to the sender's own seat, and never takes another. Answered by `entered`.
    Resume {
        /// The code as typed, or a link to the room.
        room: String,
    },
    /// Enters as a spectator. Answered by `entered`.
    Watch {
        /// The code as typed, or a link to the room.
        room: String,
    },
    /// Watches a public game of the server's choice, or the exhibition when none is on. Answered by `entered`.
    WatchFeatured,
    /// Looks for a stranger who wants the same game. Answered by `seeking`, or at once by `entered`.
    Seek {
        /// Seeds a pit. The default is 4.
        #[serde(skip_serializing_if = "Option::is_none")]
        seeds: Option<Seeds>,
        /// The default is 3 minutes, and 2 seconds a turn.
        #[serde(skip_serializing_if = "Option::is_none")]
        clock: Option<TimeControl>,
    },
    /// Leaves the room or stops seeking. A seat stays its player's. Answered by `left`.
    Leave,
    /// Sows a pit.
    Move {
        /// The `game` of the state that this answers.
        game: u32,
        /// The `ply` of that state.
        ply: u32,
        /// 1 to 6, in the mover's sowing order.
        pit: u8,
        /// The `rev` of that state, which tells apart the plies that a takeback repeats.
        #[serde(skip_serializing_if = "Option::is_none")]
        rev: Option<u32>,
    },
    /// Gives up the game, which always scores as a loss.
    Resign {
        /// The current game's number.
        game: u32,
    },
    /// Asks for another game, which starts once every person in a seat has asked.
    Rematch {
        /// The number of the game that has ended.
        game: u32,
    },
    /// Offers a draw, or accepts the opponent's offer.
    Draw {
        /// The current game's number.
        game: u32,
    },
    /// Asks to take back the sender's latest sowing, or grants the opponent's request.
    Takeback {
        /// The current game's number.
        game: u32,
        /// The state's `rev`, so that a request sent twice takes back only once.
        #[serde(skip_serializing_if = "Option::is_none")]
        rev: Option<u32>,
    },
    /// Turns down the opponent's offer, or withdraws one's own.
    Decline {
        /// The current game's number.
        game: u32,
    },
    /// Ends a timed game whose opponent has been away for 60 seconds.
    Claim {
        /// The current game's number.
        game: u32,
    },
    /// Records that the sender has looked at a hint in a game against the computer.
    Hint {
        /// The current game's number.
        game: u32,
    },
    /// From an invitation's creator: frees the other seat, if its player has not moved.
    FreeSeat,
    /// Calls off a game against the computer, or an invitation that nobody has taken.
    Retire {
        /// The current game's number.
        game: u32,
        /// The room, if it may not be the one that the socket is in.
        #[serde(skip_serializing_if = "Option::is_none")]
        room: Option<RoomCode>,
    },
    /// Brings the server's record of a game against the computer up to the device's. Answered by `synced`.
    Sync(DeviceGame),
    /// Shows a preset phrase to the room.
    React {
        /// Which one.
        phrase: Phrase,
    },
    /// Changes the sender's name, in the current room too. A blank one is made up. Answered by `welcome`.
    Rename {
        /// The new name.
        name: String,
    },
    /// Asks for the sender's games. Answered by `history`.
    History {
        /// The page, from 0.
        #[serde(default, skip_serializing_if = "is_default")]
        page: u32,
    },
    /// Stores a game that was played elsewhere. Answered by `imported`.
    Import(Import),
    /// Asks for a secret with which another browser becomes this player. Answered by `transfer`.
    Transfer,
    /// Uses such a secret. Answered by a `welcome` that holds that player's token.
    Redeem {
        /// The secret from `transfer`.
        secret: String,
    },
    /// Stores what the player's next device should know. Answered by `done`.
    Keep {
        /// Any short text. The server only hands it back.
        profile: String,
    },
    /// Becomes a player who has kept a profile. Answered by a `welcome` that holds that player's token.
    Recover {
        /// That token, as somebody may write it down.
        code: String,
    },
    /// Erases the sender's name and history. Answered by a `welcome` for a new player.
    Erase {
        /// Erases the player with this token instead. The answer is then `done`.
        #[serde(skip_serializing_if = "Option::is_none")]
        token: Option<String>,
    },
    /// Answered by `pong`.
    Ping,
}

/// Defines [`ServerMessage`], and a second way to read it.
macro_rules! server_messages {
    ($($variants:tt)*) => {
        /// What the server sends.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(extend("properties" = { "id": { "type": "number" } })))]
        #[serde(tag = "type", rename_all = "snake_case")]
        pub enum ServerMessage { $($variants)* }

        /// Reads a [`ServerMessage`] from a reader that names the variant itself. That spares the page's download
        /// serde's buffering of tagged values.
        #[derive(Deserialize)]
        #[serde(remote = "ServerMessage", rename_all = "snake_case")]
        pub enum NamedServerMessage { $($variants)* }
    };
}

server_messages! {
    /// Says who the socket's player is.
    Welcome {
        /// The player's secret. It appears in no other message.
        token: String,
        /// The name that unlisted rooms show.
        name: String,
        /// What this server offers.
        #[serde(default)]
        server: ServerInfo,
        /// What the player last kept, perhaps nothing, if they came by a cookie, a link or a recovery code.
        #[serde(skip_serializing_if = "Option::is_none")]
        profile: Option<String>,
        /// Whether this is a new player because the one in `hello` has been erased.
        #[serde(default, skip_serializing_if = "is_default")]
        erased: bool,
    },
    /// The socket is now in this room, or has lost its seat in it. A `state` follows.
    Entered {
        /// The room's code.
        room: RoomCode,
        /// Null for a spectator.
        seat: Option<Side>,
    },
    /// The whole room, on entering and on every change.
    State(State),
    /// The socket waits for an opponent, and is in no room.
    Seeking,
    /// The socket is in no room: it asked to leave, or its room is gone.
    Left,
    /// A player has used a preset phrase.
    Reaction {
        /// Who.
        side: Side,
        /// Which phrase.
        phrase: Phrase,
    },
    /// A page of the player's games.
    History(History),
    /// An imported game is stored as game 1 of this room.
    Imported {
        /// The room's code.
        room: RoomCode,
    },
    /// A device's game is stored.
    Synced {
        /// The room that holds it.
        room: RoomCode,
    },
    /// A request that has no other direct reply has been carried out.
    Done,
    /// A secret for `redeem`. It works once.
    Transfer {
        /// Whoever has it can become this player.
        secret: String,
        /// How long it lasts.
        expires_in_ms: u32,
    },
    /// A message was refused, and nothing changed.
    Error {
        /// The kind of refusal.
        #[serde(default)]
        code: ErrorCode,
        /// The cause, as a stable word.
        #[serde(default)]
        reason: ErrorReason,
        /// The cause, in plain words.
        message: String,
    },
    /// The answer to `ping`.
    Pong,
}

/// What a server offers. `/api/info` gives it too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ServerInfo {
    /// The address, ending in a slash, on which to build links for other devices. Without it, use the page's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link_base: Option<String>,
    /// Whether `link_base` works only on the server's own network.
    #[serde(skip_serializing_if = "is_default")]
    pub same_network: bool,
    /// Whether all names are generated and all games are public.
    #[serde(skip_serializing_if = "is_default")]
    pub classroom: bool,
    /// Whether Perfect is still getting ready.
    #[serde(skip_serializing_if = "is_default")]
    pub preparing: bool,
    /// Changes whenever the page's files do.
    pub page_version: String,
}

/// The things that players can say to each other. There is no free text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Phrase {
    /// A greeting.
    Hello,
    /// A wish before the game.
    GoodLuck,
    /// Praise for a move.
    NiceMove,
    /// Surprise.
    Wow,
    /// One's own mistake.
    Oops,
    /// Taking a while.
    Thinking,
    /// Thanks.
    Thanks,
    /// After the game.
    GoodGame,
}
