//! Where the game under review comes from: its permanent link, or its moves, which are first sent to the server.

use engine::{Game, Level, Side};
use mancala_client::browser::{address, storage};
use mancala_client::player::REVIEWED_KEY;
use mancala_client::story::Cast;
use mancala_client::words;
use protocol::{FinishedGame, Import, PlayerLabel};

/// The game that an address such as `review?game=36&computer=0&resigned=south&assisted` describes.
pub fn import(at: &str, game: &Game) -> Import {
    let level = address::parameter(at, "computer").and_then(|nth| Level::ALL.get(nth.parse::<usize>().ok()?));
    Import {
        start: game.start(),
        moves: game.moves().clone(),
        computer: level.copied(),
        resigned: side(address::parameter(at, "resigned")),
        assisted: address::parameter(at, "assisted").is_some(),
    }
}

/// The side that the visitor played. It leaves the address, so that a link passed on calls nobody else "you".
pub fn seat(at: &str, path: &str) -> Option<Side> {
    let Some(seat) = side(address::parameter(at, "you")) else {
        return side(storage::read(REVIEWED_KEY)?.strip_prefix(&[path, " "].concat()).map(str::to_owned));
    };
    remember_seat(path, seat);
    Some(seat)
}

pub fn remember_seat(path: &str, seat: Side) {
    storage::write(REVIEWED_KEY, Some(&format!("{path} {seat}")));
}

fn side(name: Option<String>) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| Some(side.to_string()) == name)
}

pub fn player(game: &FinishedGame, side: Side) -> &PlayerLabel {
    if side == Side::South { &game.south } else { &game.north }
}

pub fn cast(game: &FinishedGame, you: Option<Side>) -> Cast {
    let name = |side| match player(game, side) {
        _ if you == Some(side) => words::YOU,
        // Two computers need telling apart.
        own if own.computer.is_some() && player(game, !side).computer.is_none() => words::COMPUTER,
        own => &own.name,
    };
    Cast { names: engine::BySide::from_fn(|side| name(side).to_owned()), you }
}
