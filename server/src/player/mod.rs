//! Who a player is: a secret that the browser keeps. The server stores only its hash, and only with seats.

mod names;
pub mod transfer;

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use names::{mask, typed_name};

/// 128 random bits. It has no `Debug` or `Display`, so it cannot slip into a log.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Secret([u8; 16]);

impl Secret {
    pub fn random() -> Secret {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).expect("the system has a source of randomness");
        Secret(bytes)
    }

    pub fn parse(text: &str) -> Option<Secret> {
        hex::FromHex::from_hex(text.trim()).ok().map(Secret)
    }

    /// Reads a token that was written down by hand.
    pub fn parse_written(text: &str) -> Option<Secret> {
        let letters = text.to_ascii_lowercase().replace('o', "0").replace(['i', 'l'], "1");
        Secret::parse(&letters.replace(|letter: char| !letter.is_alphanumeric(), ""))
    }

    /// What is stored once this token's player is erased. It cannot be matched with the player's id.
    pub fn erasure_mark(&self) -> String {
        hex::encode(self.derive("erased"))
    }

    pub fn reveal(&self) -> String {
        hex::encode(self.0)
    }

    /// The player whose token this is.
    pub fn player_id(&self) -> PlayerId {
        PlayerId(self.derive("player"))
    }

    /// A hash that tells nothing of the secret, or of the hashes for other purposes.
    fn derive(&self, purpose: &str) -> [u8; 16] {
        let digest = Sha256::new().chain_update(purpose).chain_update(self.0).finalize();
        std::array::from_fn(|index| digest[index])
    }
}

/// The hash of a player's token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct PlayerId([u8; 16]);

impl PlayerId {
    /// Holds the seats of erased players. No token hashes to it.
    pub const NOBODY: PlayerId = PlayerId([0; 16]);

    /// Enough of the id to tell players apart in a queue.
    pub fn short(self) -> u64 {
        u128::from_le_bytes(self.0) as u64
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl Serialize for PlayerId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Every commit writes two, so this one stays off the heap.
        let mut text = [0; 32];
        hex::encode_to_slice(self.0, &mut text).map_err(serde::ser::Error::custom)?;
        serializer.serialize_str(str::from_utf8(&text).map_err(serde::ser::Error::custom)?)
    }
}

impl TryFrom<String> for PlayerId {
    type Error = hex::FromHexError;

    fn try_from(text: String) -> Result<PlayerId, hex::FromHexError> {
        hex::FromHex::from_hex(text).map(PlayerId)
    }
}

/// A player as a socket has introduced them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub typed_name: Option<String>,
    pub bot: bool,
}

impl Player {
    /// The name for unlisted rooms.
    pub fn name(&self) -> String {
        self.typed_name.clone().unwrap_or_else(|| self.id.generated_name())
    }
}
