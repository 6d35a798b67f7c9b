//! What the renderer is told about a game, wherever that game is kept.

use engine::{BySide, Game, Level, Outcome, Score, Side};
use mancala_client::board::Seating;
use mancala_client::story::{self, Cast};
use mancala_client::words;
use protocol::{RoomCode, RoomKind, SeatState, State};

use crate::computer::Computer;
use crate::lesson::Lesson;
use crate::room::Room;
use crate::series::Series;

pub struct View<'a> {
    /// Changes when the board should be laid out afresh, not sown onwards.
    pub identity: Identity,
    pub game: Game,
    pub turn: Option<Side>,
    pub result: Option<Outcome>,
    pub score: Score,
    pub assisted: bool,
    pub seating: Seating,
    /// A few words under each name, such as the computer's level.
    pub notes: BySide<String>,
    /// What the server says of the game, if it knows of it.
    pub state: Option<&'a State>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Identity {
    Computer,
    Pair,
    Lesson(usize),
    Room(Option<(RoomCode, u32)>),
}

impl<'a> View<'a> {
    fn plain(identity: Identity, game: &Game, names: [&str; 2], you: Option<Side>) -> View<'a> {
        let cast = Cast { names: BySide { south: names[0].to_owned(), north: names[1].to_owned() }, you };
        let seating = Seating { cast, near: you.unwrap_or(Side::South), ..Seating::default() };
        let (score, notes) = Default::default();
        View {
            identity,
            game: game.clone(),
            turn: None,
            result: None,
            score,
            assisted: false,
            seating,
            notes,
            state: None,
        }
    }

    fn of_series(identity: Identity, series: &Series, names: [&str; 2], you: Option<Side>) -> View<'a> {
        let mut view = View::plain(identity, &series.game, names, you);
        (view.turn, view.result, view.score) = (series.turn(), series.result(), series.score());
        view.assisted = series.assisted;
        view.seating.plays = BySide::from_fn(|side| view.turn.is_some() && you != Some(!side));
        view
    }

    pub fn of_pair(series: &Series) -> View<'a> {
        View::of_series(Identity::Pair, series, [words::PLAYER_ONE, words::PLAYER_TWO], None)
    }

    pub fn of_computer(computer: &'a Computer) -> View<'a> {
        let names = [words::YOU, words::COMPUTER];
        let mut view = View::of_series(Identity::Computer, &computer.saved.series, names, Some(Side::South));
        view.state = computer.current_state();
        view.notes.north = if computer.saved.on_device {
            words::level_on_device(story::level(computer.level()))
        } else {
            level_note(computer.level(), view.state)
        };
        view
    }

    pub fn of_lesson(lesson: &Lesson) -> View<'a> {
        let names = [words::YOU, words::OPPONENT];
        let mut view = View::plain(Identity::Lesson(lesson.step()), &lesson.game, names, Some(Side::South));
        view.seating.suggested = lesson.pit();
        view.seating.plays.south = lesson.pit().is_some();
        view
    }

    pub fn of_room(room: &'a Room) -> View<'a> {
        let Some(state) = &room.state else {
            return View::plain(Identity::Room(None), &room.game, [words::PLAYER_ONE, words::PLAYER_TWO], None);
        };
        let names = Side::BOTH.map(|side| if room.seat == Some(side) { words::YOU } else { name(state, side) });
        let game = room.looking_at.map_or_else(|| room.game.clone(), |plies| room.game.truncated(plies));
        let mut view = View::plain(Identity::Room(Some((state.room, state.game))), &game, names, room.seat);
        if room.looking_at.is_none() {
            (view.turn, view.result) = (state.turn.and(game.position().turn()), state.result);
        }
        view.score = Score { wins: BySide::from_fn(|side| state.seat(side).wins), draws: state.draws };
        (view.assisted, view.state) = (state.assisted, Some(state));
        view.notes = BySide::from_fn(|side| match state.seat(side) {
            seat if room.seat == Some(side) => seat.name.clone().unwrap_or_default(),
            seat => note(seat, state),
        });
        view.seating.plays = BySide::from_fn(|side| room.seat == Some(side) && view.turn.is_some());
        view.seating.hurried = state.clock.is_some() && room.looking_at.is_none();
        if room.flipped {
            view.seating.near = !view.seating.near;
        }
        view
    }

    pub fn name(&self, side: Side) -> &str {
        &self.seating.cast.names[side]
    }
}

fn name(state: &State, side: Side) -> &str {
    match state.seat(side) {
        _ if state.kind == RoomKind::Exhibition && side == Side::South => words::COMPUTER_ONE,
        _ if state.kind == RoomKind::Exhibition => words::COMPUTER_TWO,
        seat if seat.computer.is_some() => words::COMPUTER,
        seat => seat.name.as_deref().unwrap_or(words::NOBODY_YET),
    }
}

fn note(seat: &SeatState, state: &State) -> String {
    let away = seat.name.is_some() && !seat.online;
    match seat.computer {
        Some(level) if state.kind == RoomKind::Exhibition => words::level_in_exhibition(story::level(level)),
        Some(level) => level_note(level, Some(state)),
        None if seat.bot => if away { words::BOT_AWAY } else { words::BOT }.to_owned(),
        None => if away { words::AWAY } else { "" }.to_owned(),
    }
}

fn level_note(level: Level, state: Option<&State>) -> String {
    if state.is_some_and(|state| state.unproven) { words::PERFECT_UNPROVEN } else { story::level(level) }.to_owned()
}
