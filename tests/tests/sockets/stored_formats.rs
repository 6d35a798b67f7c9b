use engine::{Level, Side};
use mancala_tests::{Client, Server};
use protocol::{OfferKind, Record, ServerMessage};
use serde_json::json;

#[tokio::test]
async fn a_database_of_format_1_opens_whole() {
    let mut server = Server::stopped(&[]);
    server.database().execute_batch(include_str!("data/format-1.sql")).unwrap();
    server.restart().await;

    let mut player = Client::greet(server.address, json!({"token": "a".repeat(32)})).await;
    let ServerMessage::History(history) = player.ask(json!({"type": "history"})).await else { panic!() };
    assert_eq!(history.record, Record { wins: 1, losses: 1, draws: 0 });
    let [resigned, imported] = &history.finished[..] else { panic!("{history:?}") };
    assert_eq!((resigned.north.name.as_str(), resigned.moves.to_string().as_str()), ("李", "3"));
    assert_eq!((imported.north.computer, imported.assisted), (Some(Level::Hard), true));

    let state = player.enter("resume", history.open[0].room).await;
    assert_eq!((state.game, state.moves.to_string().as_str(), state.north.wins), (2, "11", 1));
    assert_eq!((state.offer.unwrap().kind, state.clock.unwrap().running), (OfferKind::Draw, Some(Side::North)));
    let mut opponent = Client::greet(server.address, json!({"token": "b".repeat(32)})).await;
    opponent.enter("resume", state.room).await;
    assert_eq!(opponent.play(2).await.ply, 3);
}
