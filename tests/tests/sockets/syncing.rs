//! Games against the computer that a device brings up to date.

use mancala_tests::{Client, Postgres, Server};
use protocol::{ErrorCode, History, RoomCode, ServerMessage};
use serde_json::{Value, json};

/// South plays pit 1, and then north's only move ends the game, which north wins.
const NORTH_ENDS_IT: &str = "1,0,0,1,0,0/20/0,0,0,0,0,1/25/s";

fn record(edit: u32, moves: &str, fields: Value) -> Value {
    let mut record = json!({"type": "sync", "key": 7, "game": 1, "edit": edit, "level": "easy",
        "start": "4,4,4,4,4,4/0/4,4,4,4,4,4/0/s", "moves": moves});
    record.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    record
}

async fn sync(client: &mut Client, record: Value) -> RoomCode {
    match client.ask(record).await {
        ServerMessage::Synced { room } => room,
        reply => panic!("{reply:?}"),
    }
}

async fn history(client: &mut Client) -> History {
    let ServerMessage::History(history) = client.ask(json!({"type": "history"})).await else { panic!() };
    history
}

#[tokio::test]
async fn the_devices_history_wins_and_nothing_sent_twice_or_late_changes_it() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let room = sync(&mut ada, record(1, "1", json!({}))).await;
    ada.enter("resume", room).await;
    let unseen = ada.until(|state| state.ply > 1 && state.turn == Some(engine::Side::South)).await;
    assert!(unseen.stand_in.is_empty());

    let moves = if unseen.moves[1].number() == 6 { "15" } else { "16" };
    for sent in [record(2, moves, json!({})), record(2, moves, json!({})), record(1, "1", json!({}))] {
        assert_eq!(sync(&mut ada, sent).await, room);
        assert_eq!((ada.state().moves.to_string(), ada.state().edit), (moves.to_owned(), 2));
        assert_eq!((&ada.state().stand_in, ada.state().rev), (&vec![1], unseen.rev + 1));
    }

    let [first, second] = [1, 2].map(|game| record(3, moves, json!({"game": game, "ending": "resigned"})));
    for sent in [&first, &first, &second, &first, &second] {
        sync(&mut ada, sent.clone()).await;
    }
    let listed = history(&mut ada).await;
    assert_eq!((listed.finished.len(), listed.record.losses, &listed.finished[1].stand_in), (2, 2, &vec![1]));
    ada.refused(record(9, "2", json!({"ending": "resigned"})), ErrorCode::Stale).await;
    ada.refused(record(9, "2", json!({"game": 2, "assisted": true})), ErrorCode::Stale).await;
    ada.refused(record(1, "33", json!({"key": 8})), ErrorCode::IllegalMove).await;

    let mut eve = server.player("Eve").await;
    assert_ne!(sync(&mut eve, record(9, "2", json!({"room": room, "game": 3}))).await, room);
    assert_eq!(history(&mut ada).await, listed);
}

#[tokio::test]
async fn a_move_made_on_another_device_is_not_overwritten() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let room = sync(&mut ada, record(1, "3", json!({}))).await;
    ada.enter("resume", room).await;
    ada.play(1).await;
    ada.refused(record(2, "32", json!({})), ErrorCode::Stale).await;
}

#[tokio::test]
async fn an_ending_that_the_player_never_saw_gives_way_on_either_database() {
    let postgres = Postgres::start().await;
    for server in [Server::start().await, Server::with_flags(&["--database", &postgres.url()]).await] {
        let mut ada = server.player("Ada").await;
        let taken_back = json!({"start": NORTH_ENDS_IT, "assisted": true});
        let room = sync(&mut ada, record(1, "1", json!({"start": NORTH_ENDS_IT}))).await;
        ada.enter("resume", room).await;
        ada.until(|state| state.result.is_some()).await;
        sync(&mut ada, record(2, "", taken_back.clone())).await;
        let reopened = history(&mut ada).await;
        assert_eq!((reopened.open.len(), reopened.finished.len(), ada.state().north.wins), (1, 0, 0));

        sync(&mut ada, record(3, "1", taken_back)).await;
        ada.until(|state| state.result.is_some()).await;
        sync(&mut ada, record(4, "1", json!({"start": NORTH_ENDS_IT, "ending": "resigned"}))).await;
        let finished = history(&mut ada).await.finished;
        assert_eq!((finished.len(), finished[0].moves.len(), ada.state().north.wins), (1, 1, 1));
    }
}
