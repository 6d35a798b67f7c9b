use std::time::Duration;

use engine::{Outcome, Reason, Side};
use mancala_tests::Server;
use protocol::{ErrorCode, Offer, OfferKind, Phrase, ServerMessage};
use serde_json::json;

use crate::seated;

#[tokio::test]
async fn a_draw_offer_survives_a_restart_and_is_agreed() {
    let mut server = Server::start().await;
    let (mut ada, mut bo) = seated(&server, json!({})).await;
    ada.act("draw").await;
    bo.until(|state| state.offer.is_some()).await;
    bo.act("decline").await;
    bo.until(|state| state.offer.is_none()).await;
    ada.refused(ada.about_game("draw"), ErrorCode::RateLimited).await;
    ada.play(1).await;
    ada.act("draw").await;
    ada.until(|state| state.offer.is_some()).await;
    server.restart().await;

    let mut bo = server.reconnect(&bo).await;
    assert_eq!(bo.enter("resume", ada.room()).await.offer, Some(Offer { kind: OfferKind::Draw, by: Side::South }));
    bo.act("draw").await;
    let state = bo.until(|state| state.result.is_some()).await;
    assert_eq!((state.result, state.draws), (Some(Outcome { winner: None, reason: Reason::Agreed }), 1));
}

#[tokio::test]
async fn a_granted_takeback_repeats_the_ply_with_a_new_rev() {
    let server = Server::start().await;
    let (mut ada, mut bo) = seated(&server, json!({})).await;
    ada.play(1).await;
    ada.act("takeback").await;
    bo.until(|state| state.offer.is_some()).await;
    bo.act("takeback").await;
    let state = ada.until(|state| state.rev == 2).await;
    assert_eq!((state.ply, state.turn, state.offer, state.south.pits), (0, Some(Side::South), None, [4; 6]));
}

#[tokio::test]
async fn a_flag_falls_but_not_for_downtime() {
    let mut server = Server::start().await;
    let (mut ada, mut bo) = seated(&server, json!({"clock": {"initial_ms": 10_000, "increment_ms": 0}})).await;
    assert_eq!(ada.play(1).await.clock.unwrap().running, None);
    assert_eq!(bo.play(1).await.clock.unwrap().running, Some(Side::South));
    server.kill().await;
    tokio::time::sleep(Duration::from_secs(13)).await;
    server.restart().await;

    let mut bo = server.reconnect(&bo).await;
    let state = bo.enter("resume", ada.room()).await;
    assert_eq!(state.result, None);
    assert!(state.clock.unwrap().south_ms > 0 && state.south.claimable_in_ms.is_some());
    let state = bo.until(|state| state.result.is_some()).await;
    assert_eq!(state.result, Some(Outcome::win(Side::North, Reason::Timeout)));
    assert_eq!((state.clock.unwrap().south_ms, state.clock.unwrap().north_ms), (0, 10_000));
}

#[tokio::test]
async fn the_creator_frees_the_seat_until_the_guest_has_moved() {
    let server = Server::start().await;
    let (mut ada, mut stranger) = seated(&server, json!({})).await;
    let (room, free_seat) = (ada.room(), json!({"type": "free_seat"}));
    stranger.refused(free_seat.clone(), ErrorCode::IllegalMove).await;
    ada.play(1).await;
    ada.send(free_seat.clone()).await;
    assert_eq!(stranger.entered().await.north.name, None);
    assert_eq!(stranger.seat, None);
    stranger.refused(stranger.move_message(1), ErrorCode::NotSeated).await;
    stranger.refused(json!({"type": "join", "room": room}), ErrorCode::RoomFull).await;

    let mut friend = server.player("Cy").await;
    assert_eq!(friend.enter("join", room).await.spectators, 1);
    assert!(!friend.play(1).await.seat_can_be_freed);
    ada.refused(free_seat, ErrorCode::IllegalMove).await;
}

#[tokio::test]
async fn players_react_with_presets_at_a_limited_rate() {
    let server = Server::start().await;
    let (mut ada, mut bo) = seated(&server, json!({})).await;
    let mut spectator = server.player("Cy").await;
    spectator.enter("watch", ada.room()).await;
    let (react, heard) = (
        json!({"type": "react", "phrase": "good_luck"}),
        ServerMessage::Reaction { side: Side::South, phrase: Phrase::GoodLuck },
    );
    assert_eq!(ada.ask(react.clone()).await, heard);
    assert_eq!((bo.reply().await, spectator.reply().await), (heard.clone(), heard.clone()));
    spectator.refused(react.clone(), ErrorCode::NotSeated).await;
    ada.refused(json!({"type": "react", "phrase": "meet me"}), ErrorCode::Malformed).await;
    let mut replies = Vec::new();
    for _ in 0..10 {
        replies.push(ada.ask(react.clone()).await);
    }
    assert!(replies.iter().any(|reply| matches!(reply, ServerMessage::Error { code: ErrorCode::RateLimited, .. })));
}

#[tokio::test]
async fn a_new_name_shows_in_an_unlisted_room_and_never_in_a_public_one() {
    let server = Server::start().await;
    let (mut ada, mut bo) = seated(&server, json!({})).await;
    ada.ask(json!({"type": "rename", "name": " Адa  Л "})).await;
    bo.until(|state| state.south.name.as_deref() == Some("Адa Л")).await;

    let room = ada.create(json!({"public": true})).await.room;
    assert!(bo.enter("watch", room).await.public);
    bo.enter("join", room).await;
    bo.ask(json!({"type": "rename", "name": "Call me"})).await;
    let generated = (server.reconnect(&ada).await.name, server.reconnect(&bo).await.name);
    let state = ada.play(1).await;
    assert_eq!((state.south.name.unwrap(), state.north.name.unwrap()), generated);
}
