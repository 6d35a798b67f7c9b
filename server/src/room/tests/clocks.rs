use engine::{Outcome, Reason};
use protocol::Opponent;

use super::*;
use crate::room::SeekTerms;
use crate::time::{DAY, WallTime};

const CONTROL: TimeControl = TimeControl { initial_ms: 10_000, increment_ms: 2_000 };

fn times(table: &Table) -> (u32, u32, Option<Side>) {
    let clock = table.state().clock.unwrap();
    (clock.south_ms, clock.north_ms, clock.running)
}

#[test]
fn clocks_start_after_both_first_turns_and_add_once_a_turn() {
    let mut table = Table::friends(Some(CONTROL));
    for pit in [1, 3, 1] {
        table.wait(60_000);
        assert_eq!(times(&table), (10_000, 10_000, None));
        table.play(pit);
    }
    // North has sown 8 seeds, so south's allowance is 400 + 8 * 120 ms.
    assert_eq!(table.state().clock.unwrap().grace_ms, 1360);
    table.wait(1360 + 1000);
    table.play(2);
    assert_eq!(times(&table), (9_000, 10_000, Some(Side::South)));
    table.wait(500);
    table.play(3);
    assert_eq!(times(&table), (10_500, 10_000, Some(Side::North)));
}

#[test]
fn the_allowance_is_bounded() {
    let position = Some("1,1,1,1,1,1/0/30,1,1,1,1,1/0/s".parse().unwrap());
    let mut table = Table::open(Setup { position, clock: Some(CONTROL), ..Setup::default() });
    table.send(&Command::Join(player(2))).unwrap();
    table.play(1);
    table.play(1);
    assert_eq!(table.state().clock.unwrap().grace_ms, 1800);
}

#[test]
fn nothing_saves_a_player_whose_flag_has_fallen() {
    let mut table = Table::friends(Some(CONTROL));
    table.play(1);
    table.play(1);
    table.wait(10_000 + 880 - 1);
    table.send(&Command::Tick).unwrap();
    assert_eq!(times(&table).0, 1);
    table.wait(1);
    assert_eq!(table.act(Side::South, Action::Move { ply: 2, rev: None, pit: 2 }), Err(ErrorCode::Stale));
    table.send(&Command::Tick).unwrap();
    assert_eq!(table.state().result, Some(Outcome::win(Side::North, Reason::Timeout)));
    assert_eq!(table.room.due_at(), None);
}

#[test]
fn only_a_timed_game_can_be_claimed_and_only_from_somebody_who_played() {
    for (clock, plies, expected) in [
        (None, 2, None),
        (Some(CONTROL), 1, Some(Outcome::ABORTED)),
        (Some(CONTROL), 2, Some(Outcome::win(Side::South, Reason::Abandoned))),
    ] {
        let mut table = Table::friends(clock);
        (0..plies).for_each(|_| table.play(1));
        table.context.presence.away.north = Some(Duration::from_millis(59_999));
        assert_eq!(table.act(Side::South, Action::Claim), Err(ErrorCode::IllegalMove));
        table.context.presence.away.north = Some(Duration::from_secs(60));
        assert_eq!(table.act(Side::South, Action::Claim).is_ok(), expected.is_some());
        assert_eq!(table.state().result, expected);
    }
}

#[test]
fn a_quick_match_is_called_off_if_either_side_never_moves() {
    let mut table = Table::friends(None);
    table.room = Room::seek(&player(1), SeekTerms::new(None, None).unwrap(), Side::South, table.context.now);
    assert_eq!(table.send(&Command::Pair(player(1))), Err(ErrorCode::RoomFull));
    assert_eq!(table.send(&Command::Join(player(2))), Err(ErrorCode::RoomFull));
    table.send(&Command::Pair(player(2))).unwrap();
    table.wait(29_999);
    table.play(1);
    table.wait(30_000);
    table.send(&Command::Tick).unwrap();
    assert_eq!(table.state().result, Some(Outcome::ABORTED));
}

#[test]
fn an_untimed_public_game_leaves_the_list_when_still_but_is_never_called_off() {
    let mut table = Table::open(Setup { public: true, ..Setup::default() });
    assert_eq!(table.room.wake_at(), Some(WallTime(0) + 7 * DAY));
    table.send(&Command::Join(player(2))).unwrap();
    table.play(1);
    table.wait(400 * DAY.as_millis() as u64);
    assert_eq!(table.send(&Command::Tick), Ok(true));
    assert_eq!((table.room.listed_at(), table.room.wake_at(), table.room.turn()), (None, None, Some(Side::North)));
    table.play(1);
    assert!(table.room.listed_at().is_some());
}

#[test]
fn the_computer_never_loses_on_time() {
    let mut table = Table::open(Setup { opponent: Opponent::Perfect, clock: Some(CONTROL), ..Setup::default() });
    table.play(1);
    table.send(&Command::ComputerMove { game: 1, rev: 1, pit: engine::Pit::ALL[0], proven: false }).unwrap();
    table.play(3);
    table.wait(600_000);
    table.send(&Command::Tick).unwrap();
    assert_eq!((table.room.turn(), table.state().unproven), (Some(Side::North), true));
}
