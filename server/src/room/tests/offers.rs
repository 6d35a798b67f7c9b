use super::*;

const TAKEBACK: Action = Action::Takeback { rev: None };

#[test]
fn an_offer_lapses_with_the_next_move() {
    let mut table = Table::friends(None);
    table.act(Side::North, Action::Draw).unwrap();
    table.play(1);
    assert_eq!(table.state().offer, None);
    table.act(Side::South, Action::Draw).unwrap();
    assert_eq!(table.state().result, None);
}

#[test]
fn three_offers_in_vain_are_the_limit() {
    let mut table = Table::friends(None);
    for pit in [1, 1, 3] {
        table.act(Side::South, Action::Draw).unwrap();
        table.play(pit);
    }
    assert_eq!(table.act(Side::South, TAKEBACK), Err(ErrorCode::RateLimited));
    table.act(Side::North, Action::Resign).unwrap();
    for _ in 0..3 {
        table.act(Side::South, Action::Rematch).unwrap();
        table.act(Side::North, Action::Decline).unwrap();
    }
    assert_eq!(table.act(Side::South, Action::Rematch), Err(ErrorCode::RateLimited));
    table.act(Side::North, Action::Rematch).unwrap();
    table.act(Side::South, Action::Rematch).unwrap();
    assert_eq!((table.room.game_number(), table.room.turn()), (2, Some(Side::North)));
}

#[test]
fn a_takeback_goes_to_before_the_askers_last_sowing_and_is_not_held_against_them() {
    let mut table = Table::friends(None);
    table.play(3);
    for _ in 0..5 {
        table.play(1);
        table.play(1);
        table.act(Side::South, TAKEBACK).unwrap();
        table.act(Side::North, TAKEBACK).unwrap();
        assert_eq!((table.state().moves.to_string(), table.room.turn()), ("3".to_owned(), Some(Side::South)));
    }
}

#[test]
fn a_guest_who_resigns_unplayed_can_still_be_shown_out() {
    let mut table = Table::friends(None);
    table.act(Side::North, Action::Resign).unwrap();
    table.send(&Command::FreeSeat(player(1).id)).unwrap();
    table.send(&Command::Join(player(3))).unwrap();
    let state = table.state();
    assert_eq!((state.game, state.turn, state.south.wins), (2, Some(Side::South), 0));
}
