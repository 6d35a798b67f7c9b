use engine::Side;
use mancala_tests::{Client, SOUTH_WINS_AT_ONCE, Server};
use protocol::{ErrorCode, History, Record, ServerMessage};
use serde_json::json;

use crate::seated;

async fn history(player: &mut Client, page: u32) -> History {
    match player.ask(json!({"type": "history", "page": page})).await {
        ServerMessage::History(history) => history,
        reply => panic!("{reply:?}"),
    }
}

#[tokio::test]
async fn my_games_lists_open_and_finished_games_and_the_record() {
    let mut server = Server::start().await;
    let (mut ada, mut bo) = seated(&server, json!({"position": SOUTH_WINS_AT_ONCE})).await;
    for game in 1..=21 {
        ada.act("resign").await;
        ada.act("rematch").await;
        bo.until(|state| state.game == game && state.south.rematch).await;
        bo.act("rematch").await;
        ada.until(|state| state.game > game).await;
    }
    let playing = ada.room();
    let invitation = ada.create(json!({})).await.room;
    server.restart().await;

    let mut ada = server.reconnect(&ada).await;
    let (first, second) = (history(&mut ada, 0).await, history(&mut ada, 1).await);
    let open: Vec<_> = first.open.iter().map(|game| (game.room, game.turn, game.opponent.is_some())).collect();
    assert!(
        open.len() == 2
            && open.contains(&(invitation, None, false))
            && open.contains(&(playing, Some(Side::North), true))
    );
    assert_eq!((first.finished.len(), first.more, second.finished.len(), second.more), (20, true, 1, false));
    assert_eq!((first.finished[0].game, second.finished[0].game), (21, 1));
    assert_eq!(first.record, Record { wins: 0, losses: 21, draws: 0 });
    let of_bo = history(&mut server.reconnect(&bo).await, 0).await;
    assert_eq!((of_bo.record.wins, of_bo.finished[0].seat), (21, Some(Side::North)));
}

#[tokio::test]
async fn an_imported_game_is_checked_and_counts_once() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let import = json!({"type": "import", "start": SOUTH_WINS_AT_ONCE, "moves": "6", "computer": "hard"});
    let ServerMessage::Imported { room } = ada.ask(import.clone()).await else { panic!() };
    assert_eq!(ada.ask(import).await, ServerMessage::Imported { room });
    assert_eq!(server.get(&format!("/api/rooms/{room}/games/1")).await.1["result"]["winner"], "south");
    ada.ask(json!({"type": "import", "start": SOUTH_WINS_AT_ONCE, "moves": "6"})).await;
    assert_eq!(history(&mut ada, 0).await.record, Record { wins: 1, losses: 0, draws: 0 });

    let forged = json!({"type": "import", "start": "4,4,4,4,4,4/0/4,4,4,4,4,4/0/s", "moves": "33"});
    assert!(ada.refused(forged, ErrorCode::IllegalMove).await.contains("move 2 cannot be played: pit 3 is empty"));
}

#[tokio::test]
async fn erasing_leaves_no_name_or_history_and_keeps_the_opponents() {
    let server = Server::start().await;
    let (mut ada, mut bo) = seated(&server, json!({})).await;
    ada.play(1).await;
    let against_computer = ada.create(json!({"opponent": "easy"})).await.room;
    ada.act("resign").await;
    let mut other_tab = server.reconnect(&ada).await;
    other_tab.enter("resume", against_computer).await;

    ada.ask(json!({"type": "erase"})).await;
    assert_ne!(ada.token, other_tab.token);
    assert_eq!(other_tab.reply().await, ServerMessage::Left);
    other_tab.refused(json!({"type": "history"}), ErrorCode::Malformed).await;
    assert_eq!(server.get(&format!("/api/rooms/{against_computer}/games/1")).await.0, 404);
    assert_eq!(bo.until(|state| state.result.is_some()).await.south.name.as_deref(), Some("Former player"));
    let kept = history(&mut bo, 0).await;
    assert_eq!((kept.record.wins, kept.finished[0].south.name.as_str()), (1, "Former player"));
    let traces = "SELECT (SELECT count(*) FROM rooms WHERE record LIKE '%Ada\"%') + (SELECT count(*) FROM games WHERE south_name = 'Ada')";
    assert_eq!(server.database().query_row(traces, [], |row| row.get(0)), Ok(0));
    assert_eq!(history(&mut server.reconnect(&other_tab).await, 0).await, History::default());
}
