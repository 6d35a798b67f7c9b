use engine::Side;
use mancala_tests::{Server, eventually};
use protocol::{RoomKind, ServerMessage, State};
use serde_json::json;

use crate::seated;

async fn listed(server: &Server, page: u32) -> Vec<State> {
    serde_json::from_value(server.get(&format!("/api/rooms?page={page}")).await.1).unwrap()
}

#[tokio::test]
async fn quick_match_pairs_different_players_who_want_the_same_game() {
    let server = Server::start().await;
    let (mut ada, mut bo, mut cy) = (server.player("Ada").await, server.player("Bo").await, server.player("Cy").await);
    assert_eq!(ada.ask(json!({"type": "seek"})).await, ServerMessage::Seeking);
    let mut second_tab = server.reconnect(&ada).await;
    assert_eq!(second_tab.ask(json!({"type": "seek"})).await, ServerMessage::Seeking);
    assert_eq!(second_tab.ask(json!({"type": "leave"})).await, ServerMessage::Left);
    assert_eq!(cy.ask(json!({"type": "seek", "seeds": 6})).await, ServerMessage::Seeking);
    assert_eq!(listed(&server, 0).await, []);

    bo.send(json!({"type": "seek", "seeds": 4})).await;
    let state = bo.entered().await;
    assert_eq!(ada.entered().await.room, state.room);
    assert_eq!((ada.seat, bo.seat), (Some(Side::South), Some(Side::North)));
    assert_eq!((state.kind, state.public, state.clock.unwrap().initial_ms), (RoomKind::Quick, true, 180_000));
    assert_eq!(state.south.name.unwrap(), second_tab.name);
    assert_eq!(listed(&server, 0).await[0].room, state.room);
}

#[tokio::test]
async fn a_seeker_who_has_gone_is_forgotten() {
    let mut server = Server::start().await;
    let mut killed = server.player("Ada").await;
    killed.ask(json!({"type": "seek"})).await;
    server.restart().await;
    let mut closed = server.player("Bo").await;
    assert_eq!(closed.ask(json!({"type": "seek"})).await, ServerMessage::Seeking);
    closed.link.close().await;
    assert_eq!(server.player("Cy").await.ask(json!({"type": "seek"})).await, ServerMessage::Seeking);
}

#[tokio::test]
async fn a_rush_of_seekers_is_paired_off() {
    let server = Server::start().await;
    let seek = async |_| {
        let mut seeker = server.player("Pupil").await;
        if seeker.ask(json!({"type": "seek"})).await == ServerMessage::Seeking {
            seeker.entered().await;
        }
        seeker.until(|state| state.turn.is_some()).await;
        seeker
    };
    let seekers = futures_util::future::join_all((0..60).map(seek)).await;
    let seats: std::collections::HashSet<_> = seekers.iter().map(|seeker| (seeker.room(), seeker.seat)).collect();
    assert_eq!(seats.len(), 60);
    assert_eq!((listed(&server, 0).await.len(), listed(&server, 1).await.len()), (24, 6));
}

#[tokio::test]
async fn only_public_games_in_play_are_listed_newest_first() {
    let server = Server::start().await;
    let _unlisted = seated(&server, json!({})).await;
    server.player("Cy").await.create(json!({"public": true})).await;
    let (mut older, _guest) = seated(&server, json!({"public": true})).await;
    tokio::time::sleep(std::time::Duration::from_millis(2)).await;
    let newer = server.player("Di").await.create(json!({"opponent": "easy", "public": true})).await.room;
    let codes = async || listed(&server, 0).await.iter().map(|state| state.room).collect::<Vec<_>>();
    assert_eq!(codes().await, [newer, older.room()]);

    let mut spectator = server.player("Ed").await;
    spectator.send(json!({"type": "watch_featured"})).await;
    assert_eq!(spectator.entered().await.room, older.room());
    older.act("resign").await;
    spectator.until(|state| state.result.is_some()).await;
    assert_eq!(codes().await, [newer]);
}

#[tokio::test]
async fn the_exhibition_plays_only_while_somebody_watches() {
    let server = Server::start().await;
    let mut spectator = server.player("Ada").await;
    spectator.send(json!({"type": "watch_featured"})).await;
    let state = spectator.entered().await;
    assert!(state.kind == RoomKind::Exhibition && state.south.computer.is_some() && state.north.computer.is_some());
    spectator.until(|state| state.ply >= 2).await;
    drop(spectator);

    let path = format!("/api/rooms/{}", state.room);
    eventually("the room to empty", async || (server.get(&path).await.1["spectators"] == 0).then_some(())).await;
    tokio::time::sleep(std::time::Duration::from_secs(1)).await;
    let ply = server.get(&path).await.1["ply"].clone();
    tokio::time::sleep(std::time::Duration::from_secs(5)).await;
    assert_eq!(server.get(&path).await.1["ply"], ply);
}

#[tokio::test]
async fn a_classroom_has_generated_names_and_lists_every_game() {
    let mut server = Server::start().await;
    let mut before = server.player("Ada").await;
    let earlier = before.create(json!({"opponent": "easy"})).await.room;
    before.play_out(1).await;
    server.env.push(("MANCALA_CLASSROOM".into(), "1".into()));
    server.restart().await;
    let (mut ada, _bo) = seated(&server, json!({})).await;
    assert!(ada.server.classroom && ada.name != "Ada");
    assert_eq!(listed(&server, 0).await[0].south.name.as_ref(), Some(&ada.name));
    assert_ne!(ada.enter("watch", earlier).await.south.name.as_deref(), Some("Ada"));
    let name = server.reconnect(&before).await.name;
    assert_eq!(server.get(&format!("/api/rooms/{earlier}/games/1")).await.1["south"]["name"], name);
}
