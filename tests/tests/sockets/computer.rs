use engine::{Level, Outcome, Reason, Side};
use mancala_tests::{Server, eventually};
use protocol::ErrorCode;
use serde_json::json;

#[tokio::test]
async fn each_level_plays_a_whole_game_and_opens_the_rematch() {
    let server = Server::start().await;
    for (level, seeds) in [(Level::Easy, 3), (Level::Medium, 5), (Level::Hard, 6)] {
        let mut ada = server.player("Ada").await;
        let state = ada.create(json!({"opponent": level, "seeds": seeds})).await;
        assert_eq!((state.north.computer, state.north.online, state.south.pits), (Some(level), true, [seeds; 6]));
        let end = ada.play_out(7).await;
        assert_eq!(end.result.unwrap().reason, Reason::PlayedOut);
        assert_eq!(end.south.store + end.north.store, 12 * seeds);

        ada.act("rematch").await;
        let state = ada.until(|state| state.game == 2 && state.ply > 0).await;
        assert_eq!(state.start.turn(), Some(Side::North));
    }
}

#[tokio::test]
async fn the_computer_moves_after_a_restart_even_if_nobody_returns() {
    let mut server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let room = ada.create(json!({"opponent": "easy"})).await.room;
    ada.send(ada.move_message(1)).await;
    ada.until(|state| state.ply > 1 && state.turn == Some(Side::South)).await;
    server.kill().await;
    // Puts the room back to the moment between the player's move and the computer's.
    let rewind =
        "UPDATE rooms SET wake_at = 1, record = json_set(record, '$.round.game.moves', '1', '$.round.computer_due', 1)";
    assert_eq!(server.database().execute(rewind, []), Ok(1));
    server.restart().await;
    let path = format!("/api/rooms/{room}");
    eventually("the computer's move", async || (server.get(&path).await.1["turn"] == "south").then_some(())).await;
}

#[tokio::test]
async fn the_computer_grants_a_takeback_once_and_the_game_shows_it() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    ada.create(json!({"opponent": "easy"})).await;
    ada.refused(ada.about_game("takeback"), ErrorCode::IllegalMove).await;
    ada.refused(ada.about_game("draw"), ErrorCode::IllegalMove).await;
    ada.play(1).await;
    let rev = ada.until(|state| state.turn == Some(Side::South)).await.rev;
    let takeback = json!({"type": "takeback", "game": 1, "rev": rev});
    ada.send(takeback.clone()).await;
    let state = ada.until(|state| state.rev > rev).await;
    assert_eq!((state.ply, state.turn, state.assisted), (0, Some(Side::South), true));
    ada.refused(takeback, ErrorCode::Stale).await;
    ada.refused(json!({"type": "move", "game": 1, "ply": 0, "rev": 0, "pit": 1}), ErrorCode::Stale).await;
}

#[tokio::test]
async fn a_retired_game_scores_nothing() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    ada.create(json!({"opponent": "easy"})).await;
    ada.act("hint").await;
    ada.act("retire").await;
    let state = ada.until(|state| state.result.is_some()).await;
    assert_eq!((state.result, state.north.wins, state.draws, state.assisted), (Some(Outcome::ABORTED), 0, 0, true));
}

#[tokio::test]
async fn perfect_refuses_a_game_that_it_cannot_prove() {
    let server = Server::start().await;
    let create = json!({"type": "create", "opponent": "perfect", "seeds": 5});
    assert!(server.player("Ada").await.refused(create, ErrorCode::Malformed).await.contains("up to 48 seeds"));
}
