use engine::{Outcome, Reason, Side};
use futures_util::future::join_all;
use mancala_tests::{Cluster, Nats, Server, eventually, free_port, http_client};
use protocol::{ErrorCode, Phrase, ServerMessage};
use serde_json::{Value, json};

use crate::seated;

#[tokio::test]
async fn a_table_works_across_three_nodes() {
    let cluster = Cluster::start(3).await;
    let nodes = &cluster.nodes;
    let clock = json!({"initial_ms": 600_000, "increment_ms": 1000});
    let (mut ada, mut bo) = seated(nodes, json!({"public": true, "seeds": 3, "clock": clock})).await;
    let room = ada.room();
    eventually("the Watch page", async || {
        let listed = &nodes[2].get("/api/rooms").await.1[0];
        (listed["room"] == json!(room) && listed["north"]["online"] == true).then_some(())
    })
    .await;
    let mut spectators = [nodes[2].player("Cy").await, nodes[1].player("Di").await];
    for spectator in &mut spectators {
        spectator.enter("watch", room).await;
    }
    ada.until(|state| state.spectators == 2).await;

    ada.send(json!({"type": "react", "phrase": "hello"})).await;
    for listener in [&mut ada, &mut bo].into_iter().chain(&mut spectators) {
        assert_eq!(listener.reply().await, ServerMessage::Reaction { side: Side::South, phrase: Phrase::Hello });
    }
    ada.play(1).await;
    bo.play(1).await;
    assert_eq!(spectators[0].until(|state| state.ply == 2).await.clock.unwrap().running, Some(Side::South));
    bo.act("takeback").await;
    ada.until(|state| state.offer.is_some()).await;
    ada.act("takeback").await;
    bo.until(|state| state.rev == 3).await;
    ada.until(|state| state.rev == 3).await;
    let (end, _) = tokio::join!(ada.play_out(1), bo.play_out(2));
    assert_eq!(spectators[0].until(|state| state.result.is_some()).await.moves, end.moves);

    tokio::join!(ada.act("rematch"), bo.act("rematch"));
    spectators[0].until(|state| state.game == 2).await;
    let ServerMessage::History(history) = nodes[2].reconnect(&ada).await.ask(json!({"type": "history"})).await else {
        panic!()
    };
    assert_eq!((history.open[0].room, &history.finished[0].moves), (room, &end.moves));
    let path = format!("/api/rooms/{room}/games/1/review");
    let review =
        eventually("the review", async || Some(nodes[2].get(&path).await).filter(|(status, _)| *status == 200)).await;
    assert_eq!(review.1["plies"].as_array().unwrap().len(), end.moves.len());

    drop((bo, spectators));
    ada.until(|state| state.spectators == 0 && state.north.claimable_in_ms.is_some()).await;
}

#[tokio::test]
async fn races_between_nodes_have_one_winner() {
    let cluster = Cluster::start(3).await;
    let nodes = &cluster.nodes;
    for _ in 0..10 {
        let room = nodes[0].player("Ada").await.create(json!({})).await.room;
        let mut guests = [nodes[1].player("Bo").await, nodes[2].player("Cy").await];
        let replies = join_all(guests.iter_mut().map(|guest| guest.ask(json!({"type": "join", "room": room})))).await;
        assert!(replies.iter().any(|reply| matches!(reply, ServerMessage::Entered { seat: Some(Side::North), .. })));
        assert!(replies.iter().any(|reply| matches!(reply, ServerMessage::Error { code: ErrorCode::RoomFull, .. })));
    }

    for seekers in [2, 24] {
        let seek = async |index: usize| {
            let mut seeker = nodes[index % 3].player("Seeker").await;
            if seeker.ask(json!({"type": "seek"})).await == ServerMessage::Seeking {
                seeker.entered().await;
            }
            seeker.until(|state| state.south.online && state.north.online).await;
            seeker
        };
        let paired = join_all((0..seekers).map(seek)).await;
        let seats: std::collections::HashSet<_> = paired.iter().map(|seeker| (seeker.room(), seeker.seat)).collect();
        assert_eq!(seats.len(), seekers);
    }
}

#[tokio::test]
async fn the_computer_thinks_once_and_a_node_hears_only_of_its_own_rooms() {
    let monitor = free_port().to_string();
    let (postgres, nats) = (mancala_tests::Postgres::start().await, Nats::with_flags(&["-m", &monitor]).await);
    let metrics = [(); 2].map(|()| format!("127.0.0.1:{}", free_port()));
    let start = async |metrics| {
        Server::with_flags(&["--database", &postgres.url(), "--nats", &nats.url(), "--metrics", metrics]).await
    };
    let nodes = [start(&metrics[0]).await, start(&metrics[1]).await];
    let fetch = async |url: String| http_client().get(url).send().await.unwrap().text().await.unwrap();
    // Each node also has one subject of its own.
    let subscriptions = async |expected: [usize; 2]| {
        let connections: Value =
            serde_json::from_str(&fetch(format!("http://127.0.0.1:{monitor}/connz")).await).unwrap();
        let mut counts: Vec<_> =
            connections["connections"].as_array()?.iter().map(|node| node["subscriptions"].as_u64()).collect();
        counts.sort();
        (counts == expected.map(|count| Some(count as u64))).then_some(())
    };

    let mut ada = nodes[0].player("Ada").await;
    let room = ada.create(json!({"opponent": "medium"})).await.room;
    eventually("one node to listen", async || subscriptions([1, 2]).await).await;
    let mut spectator = nodes[1].player("Cy").await;
    spectator.enter("watch", room).await;
    let end = ada.play_out(3).await;
    spectator.until(|state| state.result.is_some()).await;

    let mut searches = 0;
    for address in &metrics {
        let text = fetch(format!("http://{address}/metrics")).await;
        searches += text
            .lines()
            .find_map(|line| line.strip_prefix("mancala_computer_moves_begun_total "))
            .map_or(0, |count| count.parse().unwrap());
    }
    assert_eq!(searches, end.replay().unwrap().plies().filter(|ply| ply.side == Side::North).count());
    drop((ada, spectator));
    eventually("both nodes to stop listening", async || subscriptions([1, 1]).await).await;
}

#[tokio::test]
async fn a_dead_nodes_presence_lapses_and_its_clocks_and_computer_moves_are_taken_up() {
    let mut cluster = Cluster::start(2).await;
    let (mut ada, mut bo) = seated(&cluster.nodes, json!({"clock": {"initial_ms": 10_000, "increment_ms": 0}})).await;
    let mut cy = cluster.nodes[0].player("Cy").await;
    let against_computer = cy.create(json!({"opponent": "easy"})).await.room;
    ada.play(1).await;
    bo.play(1).await;
    cluster.nodes[0].kill().await;
    // As if the node had died between Cy's move and its own answer.
    let owed = "UPDATE rooms SET version = version + 1, wake_at = 1, record = jsonb_set(jsonb_set(record::jsonb,
                '{round,game,moves}', '\"1\"'), '{round,computer_due}', '1')::text WHERE code = $1";
    assert_eq!(cluster.postgres.client().await.execute(owed, &[&(against_computer.bits() as i64)]).await.unwrap(), 1);

    let path = format!("/api/rooms/{against_computer}");
    eventually("the computer's move", async || (cluster.nodes[1].get(&path).await.1["turn"] == "south").then_some(()))
        .await;
    bo.until(|state| !state.south.online).await;
    assert_eq!(bo.until(|state| state.result.is_some()).await.result, Some(Outcome::win(Side::North, Reason::Timeout)));
}
