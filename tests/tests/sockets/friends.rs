use engine::{Outcome, Reason, Side};
use mancala_tests::{SOUTH_WINS_AT_ONCE, Server};
use protocol::{ErrorCode, ServerMessage};
use serde_json::{Value, json};

use crate::seated;

#[tokio::test]
async fn a_move_reaches_both_players_and_a_spectator_in_the_contracts_shape() {
    let server = Server::start().await;
    let (mut ada, mut bo) = seated(&server, json!({})).await;
    assert!(ada.state().north.online);
    let mut spectator = server.player("Cy").await;
    spectator.enter("watch", ada.room()).await;
    assert_eq!((ada.seat, bo.seat, spectator.seat), (Some(Side::South), Some(Side::North), None));
    ada.until(|state| state.spectators == 1).await;

    let state = ada.play(3).await;
    assert_eq!(bo.until(|state| state.ply == 1).await, state);
    assert_eq!(spectator.until(|state| state.ply == 1).await, state);
    let expected = json!({"type":"state","room":state.room,"game":1,"ply":1,"rev":1,"turn":"south",
        "start":"4,4,4,4,4,4/0/4,4,4,4,4,4/0/s","moves":"3",
        "south":{"pits":[4,4,0,5,5,5],"store":1,"name":"Ada","online":true,"wins":0},
        "north":{"pits":[4,4,4,4,4,4],"store":0,"name":"Bo","online":true,"wins":0},
        "draws":0,"spectators":1,"result":null,"seat_can_be_freed":true});
    assert_eq!(serde_json::from_str::<Value>(bo.received.last().unwrap()).unwrap(), expected);
    assert_eq!(server.get(&format!("/api/rooms/{}", state.room)).await, (200, expected));
    assert!(!bo.received.iter().chain(&spectator.received).any(|frame| frame.contains(&ada.token)));

    drop(spectator);
    ada.until(|state| state.spectators == 0).await;
}

#[tokio::test]
async fn every_reference_game_plays_out_over_sockets() {
    let server = Server::start().await;
    for line in include_str!("../../../engine/tests/data/games.jsonl").lines() {
        let reference: Value = serde_json::from_str(line).unwrap();
        let (mut ada, mut bo) = seated(&server, json!({})).await;
        let mut state = ada.state().clone();
        for (digit, after) in reference["moves"].as_str().unwrap().bytes().zip(reference["after"].as_array().unwrap()) {
            let mover = if state.turn == Some(Side::South) { &mut ada } else { &mut bo };
            mover.until(|seen| seen.rev == state.rev).await;
            state = mover.play(digit - b'0').await;
            let after: engine::Position = after.as_str().unwrap().parse().unwrap();
            for side in Side::BOTH {
                assert_eq!((state.seat(side).pits, state.seat(side).store), (after.pits(side), after.store(side)));
            }
            assert_eq!((state.turn, state.result), (after.turn(), after.outcome()));
        }
    }
}

#[tokio::test]
async fn the_friend_joins_by_a_sloppy_code_while_the_inviter_is_away() {
    let mut server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let invitation = ada.create(json!({"first": "opponent", "seeds": 6})).await;
    assert_eq!((invitation.turn, &invitation.north.name), (None, &None));
    server.restart().await;

    let code = invitation.room.to_string().to_lowercase().replace('0', "o").replace('1', "l");
    let mut bo = server.player("Bo").await;
    bo.send(json!({"type": "join", "room": format!(" {}-{} ", &code[..4], &code[4..])})).await;
    let state = bo.entered().await;
    assert_eq!((state.turn, state.south.online, state.north.pits), (Some(Side::North), false, [6; 6]));
    bo.play(2).await;
    assert_eq!(server.reconnect(&ada).await.enter("resume", state.room).await.moves.to_string(), "2");
}

#[tokio::test]
async fn a_room_keeps_the_score_and_alternates_the_first_move() {
    let server = Server::start().await;
    let (mut ada, mut bo) = seated(&server, json!({"position": SOUTH_WINS_AT_ONCE})).await;
    let state = ada.play(6).await;
    assert_eq!(state.result, Some(Outcome::win(Side::South, Reason::PlayedOut)));
    assert_eq!((state.turn, state.south.store, state.north.store, state.north.pits), (None, 25, 23, [0; 6]));

    ada.act("rematch").await;
    assert_eq!(bo.until(|state| state.south.rematch).await.game, 1);
    bo.act("rematch").await;
    let state = bo.until(|state| state.game == 2).await;
    assert_eq!(state.start.to_string(), "1,0,0,0,0,0/22/0,0,0,0,0,1/24/n");
    bo.act("resign").await;
    let state = ada.until(|state| state.game == 2 && state.result.is_some()).await;
    assert_eq!(state.result, Some(Outcome::win(Side::South, Reason::Resigned)));
    assert_eq!((state.south.wins, state.north.wins, state.draws), (2, 0, 0));

    let (status, first) = server.get(&format!("/api/rooms/{}/games/1", state.room)).await;
    assert_eq!((status, &first["moves"], &first["north"]["name"]), (200, &json!("6"), &json!("Bo")));
    assert_eq!(server.get(&format!("/api/rooms/{}/games/3", state.room)).await.0, 404);
}

#[tokio::test]
async fn of_many_who_press_join_together_one_gets_the_seat() {
    let server = Server::start().await;
    let room = server.player("Ada").await.create(json!({})).await.room;
    let attempt = async |_| server.player("Guest").await.ask(json!({"type": "join", "room": room})).await;
    let replies = futures_util::future::join_all((0..8).map(attempt)).await;
    let count = |test: fn(&ServerMessage) -> bool| replies.iter().filter(|reply| test(reply)).count();
    assert_eq!(count(|reply| matches!(reply, ServerMessage::Entered { seat: Some(Side::North), .. })), 1);
    assert_eq!(count(|reply| matches!(reply, ServerMessage::Error { code: ErrorCode::RoomFull, .. })), 7);
}

#[tokio::test]
async fn a_crowd_sees_every_game_to_its_end() {
    let server = Server::start().await;
    let (mut ada, mut bo) = seated(&server, json!({})).await;
    let mut crowd = Vec::new();
    for _ in 0..100 {
        crowd.push(server.player("Fan").await);
        crowd.last_mut().unwrap().enter("watch", ada.room()).await;
    }
    ada.until(|state| state.spectators == 100).await;
    let (end, _) = tokio::join!(ada.play_out(1), bo.play_out(2));
    for spectator in &mut crowd {
        assert_eq!(spectator.until(|state| state.result.is_some()).await, end);
    }
}

#[tokio::test]
async fn entering_a_room_leaves_the_last() {
    let server = Server::start().await;
    let (mut ada, mut bo) = seated(&server, json!({})).await;
    let second = bo.create(json!({})).await;
    ada.until(|state| !state.north.online).await;
    ada.play(1).await;
    assert_eq!(bo.ask(json!({"type": "leave"})).await, ServerMessage::Left);
    assert_eq!(bo.room(), second.room);
}

#[tokio::test]
async fn invitations_carry_the_public_address() {
    let server = Server::with_flags(&["--public-url", "https://example.org/mancala"]).await;
    let info = server.player("Ada").await.server;
    assert_eq!((info.link_base.as_deref(), info.same_network), (Some("https://example.org/mancala/"), false));
}
