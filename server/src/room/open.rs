//! The ways in which a room comes about.

use std::fmt;

use engine::{BySide, Game, Level, Moves, Outcome, Position, Reason, Score, Seeds, Side};
use protocol::{ErrorReason, First, Import, RoomKind, Setup, TimeControl};

use super::clock::Clock;
use super::offers::Offers;
use super::seat::Seat;
use super::{Room, Round};
use crate::player::Player;
use crate::refusal::Refusal;
use crate::time::Now;

/// What two seekers must agree on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SeekTerms {
    seeds: u8,
    clock: TimeControl,
}

impl SeekTerms {
    pub fn new(seeds: Option<Seeds>, clock: Option<TimeControl>) -> Result<SeekTerms, Refusal> {
        let clock = Clock::check(clock.unwrap_or(TimeControl::QUICK))?;
        Ok(SeekTerms { seeds: seeds.unwrap_or_default().into(), clock })
    }
}

impl fmt::Display for SeekTerms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}+{}", self.seeds, self.clock.initial_ms, self.clock.increment_ms)
    }
}

impl Round {
    pub(super) fn new(number: u32, start: Position, control: Option<TimeControl>, now: Now) -> Round {
        Round {
            number,
            game: Game::new(start),
            started_at: now.wall,
            outcome: None,
            clock: control.map(Clock::new),
            offers: Offers::default(),
            assisted: false,
            unproven: false,
            stand_in: Vec::new(),
            edit: 0,
            abort_at: None,
            computer_due: None,
        }
    }
}

impl Room {
    /// A room for a friend or the computer. `toss` moves first if the creator leaves that to chance.
    pub fn create(creator: &Player, setup: Setup, toss: Side, now: Now) -> Result<Room, Refusal> {
        let first = match setup.first.unwrap_or_default() {
            First::Me => Side::South,
            First::Opponent => Side::North,
            First::Random => toss,
        };
        let start = setup.position.unwrap_or(Position::start(setup.seeds.unwrap_or_default(), first));
        check_start(&start)?;
        let level = setup.opponent.level();
        level.map_or(Ok(()), |level| check_level(level, &start))?;
        let kind = if level.is_some() { RoomKind::Computer } else { RoomKind::Friend };
        let seats = BySide { south: Some(Seat::person(creator, setup.public)), north: level.map(Seat::Computer) };
        let round = Round::new(1, start, setup.clock.map(Clock::check).transpose()?, now);
        Ok(Room::new(kind, setup.public, seats, round, now))
    }

    /// A seek is a room with a free seat, so pairing is as safe from races as any other command.
    pub fn seek(seeker: &Player, terms: SeekTerms, first: Side, now: Now) -> Room {
        let seats = BySide { south: Some(Seat::person(seeker, true)), north: None };
        let start = Position::start(terms.seeds.try_into().unwrap_or_default(), first);
        Room::new(RoomKind::Quick, true, seats, Round::new(1, start, Some(terms.clock), now), now)
    }

    pub fn exhibition(now: Now) -> Room {
        let seats = BySide::from_fn(|_| Some(Seat::Computer(Level::Hard)));
        let round = Round::new(1, Position::start(Seeds::STANDARD, Side::South), None, now);
        Room::new(RoomKind::Exhibition, true, seats, round, now)
    }

    /// Replays and checks a game that was played elsewhere.
    pub fn import(owner: &Player, import: &Import, now: Now) -> Result<Room, Refusal> {
        let game = replay(import.start, &import.moves)?;
        let resigned = import.resigned.map(|loser| Outcome::win(!loser, Reason::Resigned));
        let outcome = game.position().outcome().or(resigned).unwrap_or(Outcome::ABORTED);
        let (south, north) = match import.computer {
            Some(level) => (Seat::person(owner, false), Seat::Computer(level)),
            None => (
                Seat::Person { id: owner.id, name: "Player 1".to_owned(), bot: false },
                Seat::nobody("Player 2".to_owned()),
            ),
        };
        let round = Round { game, assisted: import.assisted, ..Round::new(1, import.start, None, now) };
        let mut room =
            Room::new(RoomKind::Imported, false, BySide { south: Some(south), north: Some(north) }, round, now);
        room.rev = room.ply();
        room.end(outcome, now);
        Ok(room)
    }

    /// The terms on which this room's creator waits for a stranger.
    pub fn seek_terms(&self) -> Option<SeekTerms> {
        let clock = self.round.clock.as_ref().filter(|_| self.kind == RoomKind::Quick && !self.is_full())?;
        Some(SeekTerms { seeds: self.round.game.start().pits(Side::South)[0], clock: clock.control() })
    }

    pub(super) fn new(kind: RoomKind, public: bool, seats: BySide<Option<Seat>>, round: Round, now: Now) -> Room {
        let mut room = Room {
            kind,
            public,
            seats,
            score: Score::default(),
            rev: 0,
            round,
            active_at: now.wall,
            dormant: false,
            guest_has_moved: false,
            turned_away: None,
        };
        room.await_move(now);
        room
    }
}

pub(super) fn replay(start: Position, moves: &Moves) -> Result<Game, Refusal> {
    check_start(&start)?;
    Game::replay(start, moves).map_err(|error| Refusal::new(ErrorReason::BadMove, format!("In this game, {error}.")))
}

pub(super) fn check_level(level: Level, start: &Position) -> Result<(), Refusal> {
    if level.plays(start) {
        return Ok(());
    }
    let (most, seeds) = (Level::PERFECT_MAX_SEEDS, start.seeds_in_play());
    let cause = format!("Perfect plays games of up to {most} seeds, and this one has {seeds}. Choose Hard instead.");
    Err(Refusal::new(ErrorReason::TooManySeeds, cause))
}

fn check_start(start: &Position) -> Result<(), Refusal> {
    start.turn().map(drop).ok_or_else(|| {
        Refusal::new(ErrorReason::BadPosition, "A game cannot start from a position that is already over.")
    })
}
