//! Kalah itself: the rules, a game's record, a series' score, and search. No I/O, no async.
//!
//! ```
//! use mancala_engine::{Game, Pit, Position, Seeds, Side};
//!
//! let mut game = Game::new(Position::start(Seeds::STANDARD, Side::South));
//! let ply = game.play(Pit::new(3).unwrap())?;
//! assert!(ply.extra_turn);
//! assert_eq!(game.position().to_string(), "4,4,0,5,5,5/1/4,4,4,4,4,4/0/s");
//! # Ok::<(), mancala_engine::IllegalMove>(())
//! ```

mod board;
mod game;
mod game_text;
mod level;
mod lookahead;
mod pit;
mod position;
mod position_text;
mod score;
mod side;
#[cfg(not(target_family = "wasm"))]
pub mod solver;
mod sparring;

pub use board::{Board, Row, Sown};
pub use game::{Game, Moves, MovesError, ReplayError};
pub use game_text::GameTextError;
pub use level::Level;
pub use pit::{Hole, Pit};
pub use position::{Capture, IllegalMove, MAX_SEEDS, Ply, Position, Seeds, SeedsError};
pub use position_text::PositionError;
pub use score::{Outcome, Reason, Score};
pub use side::{BySide, Side};
pub use sparring::Sparring;

/// Makes serde and the JSON Schema treat a type as the text of its `Display` and `FromStr`.
#[macro_export]
macro_rules! serde_as_text {
    ($type:ident, $description:literal) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "description": $description })
            }
        }
    };
}
