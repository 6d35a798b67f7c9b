//! Position text, such as `4,4,4,4,4,4/0/4,4,4,4,4,4/0/s`.

use std::fmt;
use std::str::FromStr;

use crate::{BySide, MAX_SEEDS, Position, Side};

/// Why some text or counts are not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    /// The text has this many parts instead of five.
    #[error("a position has 5 parts between slashes, as in 4,4,4,4,4,4/0/4,4,4,4,4,4/0/s, and this has {0}")]
    Parts(usize),
    /// A row has this many pits instead of six.
    #[error("{0}'s row needs 6 pits, and has {1}")]
    Pits(Side, usize),
    /// This text stands where a count should.
    #[error("\"{0}\" is not a number of seeds from 0 to {MAX_SEEDS}")]
    Count(String),
    /// This text stands where the side to move should.
    #[error("the side to move is s, n or -, not \"{0}\"")]
    Turn(String),
    /// The counts add up to this.
    #[error("a position holds at most {MAX_SEEDS} seeds, and this has {0}")]
    TooManySeeds(u32),
    /// Somebody is to move although this side has no seeds.
    #[error("{0}'s row is empty, so the game is already over")]
    EmptyRow(Side),
    /// Nobody is to move although this side has seeds.
    #[error("the game is marked as over, but {0}'s row still holds seeds")]
    NotSwept(Side),
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Every pushed state holds a position, so this skips the cost of 14 formatted numbers.
        let mut text = String::with_capacity(48);
        for side in Side::BOTH {
            let counts = self.pits(side).into_iter().chain([self.store(side)]);
            for (count, separator) in counts.zip(",,,,,//".chars()) {
                for place in [100, 10, 1] {
                    if count >= place || place == 1 {
                        text.push(char::from(b'0' + count / place % 10));
                    }
                }
                text.push(separator);
            }
        }
        text.push(match self.turn() {
            Some(Side::South) => 's',
            Some(Side::North) => 'n',
            None => '-',
        });
        f.write_str(&text)
    }
}

impl FromStr for Position {
    type Err = PositionError;

    /// Reads a position in any letter case, with any spaces around its numbers.
    fn from_str(text: &str) -> Result<Position, PositionError> {
        let parts: Vec<&str> = text.split('/').map(str::trim).collect();
        let [south_row, south_store, north_row, north_store, turn] = parts[..] else {
            return Err(PositionError::Parts(parts.len()));
        };
        let pits = BySide { south: row(Side::South, south_row)?, north: row(Side::North, north_row)? };
        let stores = BySide { south: count(south_store)?, north: count(north_store)? };
        let turn = match turn.to_ascii_lowercase().as_str() {
            "s" | "south" => Some(Side::South),
            "n" | "north" => Some(Side::North),
            "-" => None,
            _ => return Err(PositionError::Turn(excerpt(turn))),
        };
        Position::new(pits, stores, turn)
    }
}

crate::serde_as_text!(Position, "South's pits, south's store, north's pits, north's store, and who moves (s, n or -).");

fn row(side: Side, text: &str) -> Result<[u8; 6], PositionError> {
    let counts = text.split(',').map(count).collect::<Result<Vec<u8>, _>>()?;
    counts.try_into().map_err(|counts: Vec<u8>| PositionError::Pits(side, counts.len()))
}

fn count(text: &str) -> Result<u8, PositionError> {
    text.trim().parse().map_err(|_| PositionError::Count(excerpt(text.trim())))
}

/// Enough of the user's text to find it by, and safe to print in a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(20).collect()
}
