//! The two players, and a value for each.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// One of the two players. `!side` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The side written first in position text.
    South,
    /// The side written second.
    North,
}

impl Side {
    /// South, then north.
    pub const BOTH: [Side; 2] = [Side::South, Side::North];
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::South => Side::North,
            Side::North => Side::South,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Side::South => "south",
            Side::North => "north",
        })
    }
}

/// A value for each side, indexed by [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BySide<T> {
    /// South's value.
    #[serde(default)]
    pub south: T,
    /// North's value.
    #[serde(default)]
    pub north: T,
}

impl<T> BySide<T> {
    /// Computes each side's value, south's first.
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        BySide { south: value(Side::South), north: value(Side::North) }
    }

    /// Each side gets the other's value.
    pub fn swapped(self) -> Self {
        BySide { south: self.north, north: self.south }
    }

    /// The first side whose value passes the test.
    pub fn find(&self, mut test: impl FnMut(&T) -> bool) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| test(&self[side]))
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::South => &self.south,
            Side::North => &self.north,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::South => &mut self.south,
            Side::North => &mut self.north,
        }
    }
}
