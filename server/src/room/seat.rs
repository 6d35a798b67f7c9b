//! Who sits on one side.

use engine::Level;
use protocol::{PlayerLabel, is_default};
use serde::{Deserialize, Serialize};

use crate::player::{Player, PlayerId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    Person {
        id: PlayerId,
        name: String,
        #[serde(default, skip_serializing_if = "is_default")]
        bot: bool,
    },
    Computer(Level),
}

impl Seat {
    /// A typed name never enters a public room, so strangers cannot be written to.
    pub fn person(player: &Player, public: bool) -> Seat {
        let name = if public { player.id.generated_name() } else { player.name() };
        Seat::Person { id: player.id, name, bot: player.bot }
    }

    /// A seat that no token can return to.
    pub fn nobody(name: String) -> Seat {
        Seat::Person { id: PlayerId::NOBODY, name, bot: false }
    }

    pub fn player(&self) -> Option<PlayerId> {
        match *self {
            Seat::Person { id, .. } => Some(id),
            Seat::Computer(_) => None,
        }
    }

    pub fn computer(&self) -> Option<Level> {
        match *self {
            Seat::Person { .. } => None,
            Seat::Computer(level) => Some(level),
        }
    }

    pub fn label(&self) -> PlayerLabel {
        match self {
            Seat::Person { name, bot, .. } => PlayerLabel { name: name.clone(), computer: None, bot: *bot },
            &Seat::Computer(level) => {
                PlayerLabel { name: format!("Computer ({level:?})"), computer: Some(level), bot: false }
            }
        }
    }
}
