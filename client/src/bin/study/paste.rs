//! The dialog into which a game, a position or a link to either is pasted.

use engine::Game;
use mancala_client::browser::{address, dom, window};
use mancala_client::{shell, words};
use protocol::RoomCode;

/// The room and the number that a finished game's link names.
pub fn game_in_link(link: &str) -> Option<(RoomCode, u32)> {
    let (rest, number) = address::path(link.trim()).rsplit_once('/')?;
    let (rest, code) = rest.rsplit_once('/')?;
    rest.rsplit('/').next().filter(|folder| folder.eq_ignore_ascii_case("r"))?;
    Some((code.replace("%20", "").parse().ok()?, number.parse().ok()?))
}

/// The game in the dialog, which then closes. A link to a kept game is followed instead, and a fault is shown.
pub fn take() -> Option<Game> {
    let text = dom::field("paste-field").value();
    if let Some((room, number)) = game_in_link(&text) {
        go(&format!("r/{room}/{number}"));
        return None;
    }
    let in_link = ["position", "game"].into_iter().find_map(|name| address::parameter(text.trim(), name));
    let game = read(&in_link.unwrap_or(text));
    dom::text("paste-error", game.as_ref().err().map_or("", String::as_str));
    dom::attribute(&dom::by_id("paste-field"), "aria-invalid", game.is_err().then_some("true"));
    game.ok().inspect(|_| shell::close())
}

/// Reads a game or a position, or says what is wrong with it.
pub fn read(text: &str) -> Result<Game, String> {
    text.parse::<Game>().map_err(|cause| words::paste_failed(&cause.to_string()))
}

/// Loads another page of the site.
pub fn go(path: &str) {
    let _ = window().location().assign(&(address::base() + path));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_games_link_is_read_as_people_paste_it() {
        let expected = Some(("K7QM2XPD".parse().unwrap(), 2));
        for link in ["r/K7QM2XPD/2", " https://example.org/games/R/k7qm-2xpd/2/?move=3\r\n"] {
            assert_eq!(game_in_link(link), expected, "{link}");
        }
        assert_eq!(game_in_link("https://example.org/r/K7QM2XPD"), None);
        assert_eq!(game_in_link("4,4,4,4,4,4/0/4,4,4,4,4,4/0/s"), None);
    }
}
