//! Where the game under review comes from: its permanent link, or its moves, which are first sent to the server.

use engine::{Game, Level, Side};
use mancala_client::browser::{address, storage};
use mancala_client::player::{COMPUTER_KEY, REVIEWED_KEY};
use mancala_client::story::Cast;
use mancala_client::words;
use protocol::{FinishedGame, Import, PlayerLabel};
use serde::Deserialize;

/// The game that an address such as `review?game=36&computer=0&resigned=south&assisted` describes.
pub fn import(at: &str, game: &Game) -> Import {
    let level = address::parameter(at, "computer").and_then(|nth| Level::ALL.get(nth.parse::<usize>().ok()?));
    Import {
        start: game.start(),
        moves: game.moves().clone(),
        // Somebody else's link must not add a win or a loss to the visitor's record.
        computer: level.copied().filter(|_| was_played_here(game)),
        resigned: side(address::parameter(at, "resigned")),
        assisted: address::parameter(at, "assisted").is_some(),
    }
}

/// Whether this is the browser's current game against the computer.
fn was_played_here(game: &Game) -> bool {
    #[derive(Deserialize)]
    struct Saved {
        series: Series,
    }
    #[derive(Deserialize)]
    struct Series {
        game: Game,
    }
    storage::load(COMPUTER_KEY).is_some_and(|saved: Saved| saved.series.game == *game)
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
