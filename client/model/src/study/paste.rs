//! The dialog into which a game, a position or a link to either is pasted.

use engine::Game;
use protocol::RoomCode;

use crate::address;
use crate::context::Context;
use crate::effect::Effect;
use crate::frame::Frame;
use crate::markup::id;

/// The room and the number that a finished game's link names.
pub fn game_in_link(link: &str) -> Option<(RoomCode, u32)> {
    let (rest, number) = address::path(link.trim()).rsplit_once('/')?;
    let (rest, code) = rest.rsplit_once('/')?;
    rest.rsplit('/').next().filter(|folder| folder.eq_ignore_ascii_case("r"))?;
    Some((address::decoded(code).parse().ok()?, number.parse().ok()?))
}

/// The game in the dialog, which then closes. A link to a kept game is followed instead, and a fault is shown.
pub fn take(cx: &mut Context) -> Option<Game> {
    let text = cx.shell.text(id::PASTE_FIELD);
    if let Some((room, number)) = game_in_link(text) {
        cx.io.emit(Effect::Load(address::finished_game(room, number, None)));
        return None;
    }
    let in_link = ["position", "game"].into_iter().find_map(|name| address::parameter(text.trim(), name));
    let game = read(in_link.as_deref().unwrap_or(text));
    cx.shell.check(game)
}

/// Reads a game or a position, or says what is wrong with it.
pub fn read(text: &str) -> Result<Game, String> {
    text.parse::<Game>().map_err(|cause| say!(paste_failed, cause = cause.to_string()))
}

pub fn view(cx: &Context, frame: &mut Frame) {
    cx.shell.view_field(id::PASTE_FIELD, frame);
    frame.attribute_if(cx.shell.fault.is_some(), "aria-invalid", "true");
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
