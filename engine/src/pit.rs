//! The places on the board.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{IllegalMove, Side};

/// A pit of one row, numbered 1 to 6 in its owner's sowing order: pit 6 is next to the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "u8", into = "u8")]
pub struct Pit(u8);

impl Pit {
    /// Pits 1 to 6.
    pub const ALL: [Pit; 6] = [Pit(0), Pit(1), Pit(2), Pit(3), Pit(4), Pit(5)];

    /// The pit with this number, if it is 1 to 6.
    pub const fn new(number: u8) -> Option<Pit> {
        if matches!(number, 1..=6) { Some(Pit(number - 1)) } else { None }
    }

    /// 1 to 6.
    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    /// 0 to 5, for arrays that hold a value for each pit.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The pit with the highest of six values, where `None` is an empty pit. Of equals, the nearest to the store.
    pub fn best<T: Ord>(values: &[Option<T>; 6]) -> Option<Pit> {
        Pit::ALL.into_iter().filter(|pit| values[pit.index()].is_some()).max_by_key(|pit| &values[pit.index()])
    }

    /// The pit of the other row that faces this one.
    pub const fn across(self) -> Pit {
        Pit(5 - self.0)
    }
}

impl TryFrom<u8> for Pit {
    type Error = IllegalMove;

    fn try_from(number: u8) -> Result<Pit, IllegalMove> {
        Pit::new(number).ok_or(IllegalMove::NoSuchPit(number))
    }
}

impl From<Pit> for u8 {
    fn from(pit: Pit) -> u8 {
        pit.number()
    }
}

impl fmt::Display for Pit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// Anywhere that a seed can lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hole {
    /// A pit of this side's row.
    Pit(Side, Pit),
    /// This side's store.
    Store(Side),
}
