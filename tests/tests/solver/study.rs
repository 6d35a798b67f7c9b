use std::fs::File;

use engine::{Game, Position, Seeds, Side, Sparring};
use mancala_tests::{Server, eventually, http_client};
use protocol::{Analysis, Puzzle, Review, ServerMessage};
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::{ENDING, START, true_values};

const SMALL_START: &str = "2,3,2,3,2,2/4/3,2,2,2,3,2/1/n";
/// Far too full to prove.
const FULL: &str = "9,9,9,9,9,9/0/9,9,9,9,9,9/0/s";

fn random_game(start: Position, seed: u64) -> Game {
    let (mut game, mut random) = (Game::new(start), fastrand::Rng::with_seed(seed));
    while let Some(pit) = Sparring::Random.choose(&game.position(), &mut random) {
        game.play(pit).unwrap();
    }
    game
}

/// Stores a game, which the mover resigns if it is not over, and returns the path of its review.
async fn review_path(server: &Server, game: &Game) -> String {
    let import =
        json!({"type": "import", "start": game.start(), "moves": game.moves(), "resigned": game.position().turn()});
    let reply = server.player("Ada").await.ask(import).await;
    let ServerMessage::Imported { room } = reply else { panic!("{reply:?}") };
    format!("/api/rooms/{room}/games/1/review")
}

async fn finished<T: DeserializeOwned>(server: &Server, path: &str) -> T {
    eventually(path, async || {
        let (status, body) = server.get(path).await;
        assert!(matches!(status, 200 | 202), "{status} {body}");
        Some(serde_json::from_value(body).unwrap()).filter(|_| status == 200)
    })
    .await
}

#[tokio::test]
async fn proven_losses_are_true_and_add_up_to_the_final_margin() {
    let server = Server::start().await;
    for seed in 0..4 {
        let game = random_game(SMALL_START.parse().unwrap(), seed);
        let review: Review = finished(&server, &review_path(&server, &game).await).await;
        assert_eq!((review.plies.len(), review.total as usize), (game.moves().len(), game.moves().len()));
        let mut north_margin = i32::from(review.plies[0].value);
        for (reviewed, ply) in review.plies.iter().zip(game.plies()) {
            let values = true_values(&game.truncated(reviewed.ply as usize).position());
            assert_eq!((reviewed.side, reviewed.pit, reviewed.proven), (ply.side, ply.pit, true));
            assert_eq!([values[reviewed.best.index()], values.into_iter().max().unwrap()], [Some(reviewed.value); 2]);
            assert_eq!(values[ply.pit.index()], Some(reviewed.value - reviewed.loss as i8));
            north_margin += i32::from(reviewed.loss) * if ply.side == Side::North { -1 } else { 1 };
        }
        assert_eq!(north_margin, i32::from(game.position().margin(Side::North)));
    }
}

#[tokio::test]
async fn proofs_outlive_a_restart_and_then_need_no_solver() {
    let mut server = Server::start().await;
    let resigned = random_game(SMALL_START.parse().unwrap(), 9).truncated(7);
    let path = review_path(&server, &resigned).await;
    let review: Review = finished(&server, &path).await;
    assert_eq!(review.plies.iter().filter(|ply| ply.proven).count(), 7);

    server.kill().await;
    std::fs::remove_file(server.data().join("endgame-12.table")).unwrap();
    let another_builder = File::create(server.data().join("endgame.lock")).unwrap();
    another_builder.lock().unwrap();
    server.restart().await;
    assert_eq!(server.get(&path).await, (200, json!(review)));
    let unseen = review_path(&server, &random_game(ENDING.parse().unwrap(), 1)).await;
    assert_eq!(server.get(&unseen).await.0, 202);
}

#[tokio::test]
async fn what_cannot_be_proven_is_marked_as_an_estimate_and_not_stored() {
    let server = Server::start().await;
    let opening = random_game(Position::start(Seeds::ALL[3], Side::South), 1).truncated(3);
    let review: Review = finished(&server, &review_path(&server, &opening).await).await;
    assert_eq!(review.plies.iter().map(|ply| ply.proven).collect::<Vec<_>>(), [false; 3]);
    let analysis: Analysis = finished(&server, &format!("/api/analysis?position={FULL}")).await;
    assert!(!analysis.proven && analysis.pits.iter().all(|pit| !pit.unwrap().proven));
    assert_eq!(server.database().query_one("SELECT count(*) FROM proofs", [], |row| row.get(0)), Ok(0));
}

#[tokio::test]
async fn only_a_finished_game_has_a_review() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let path = format!("/api/rooms/{}/games/1/review", ada.create(json!({"opponent": "easy"})).await.room);
    assert_eq!(server.get(&path).await.0, 404);
    ada.act("resign").await;
    ada.until(|state| state.result.is_some()).await;
    assert_eq!(server.get(&path).await, (200, json!({"plies": [], "total": 0})));
}

#[tokio::test]
async fn analysis_gives_each_pit_and_names_a_bad_position() {
    let server = Server::start().await;
    for (position, value, pits) in
        [(ENDING, 4, json!([-2, null, 4, 4, null, null])), (START, 8, json!([-14, -10, 8, -2, -8, 4]))]
    {
        let analysis: Analysis = finished(&server, &format!("/api/analysis?position={position}")).await;
        assert_eq!((analysis.value, analysis.proven, &pits[analysis.best.index()]), (value, true, &json!(value)));
        assert_eq!(json!(analysis.pits.map(|pit| pit.filter(|pit| pit.proven).map(|pit| pit.value))), pits);
    }
    let hint: Analysis = finished(&server, &format!("/api/analysis?position={SMALL_START}&pits=best")).await;
    assert_eq!((hint.proven, true_values(&hint.position).into_iter().max().unwrap()), (true, Some(hint.value)));
    assert_eq!(hint.pits.iter().flatten().filter(|pit| pit.proven).count(), 1);

    for (query, cause) in
        [("", "position=TEXT"), ("position=1,2/0/1/0/s", "6 pits"), ("position=0,0,0,0,0,0/1/0,0,0,0,0,0/1/-", "over")]
    {
        let (status, body) = server.get(&format!("/api/analysis?{query}")).await;
        assert!(status == 400 && body["message"].as_str().unwrap().contains(cause), "{status} {body}");
    }
}

#[tokio::test]
async fn a_flood_of_analysis_is_told_busy_and_live_games_go_on() {
    let server = Server::start().await;
    let (http, mut ada) = (http_client(), server.player("Ada").await);
    let ask = async |store: u32| {
        let url = server.url(&format!("/api/analysis?position=8,8,8,0,0,0/{store}/8,8,8,0,0,0/0/n"));
        http.get(url).send().await.unwrap().status().as_u16()
    };
    eventually("a refusal", async || {
        futures_util::future::join_all((0..70).map(ask)).await.contains(&503).then_some(())
    })
    .await;
    ada.create(json!({"opponent": "perfect", "position": SMALL_START})).await;
    assert!(!ada.play_out(1).await.unproven);
}

#[tokio::test]
async fn puzzles_are_served_by_day_by_run_and_by_number() {
    let server = Server::start().await;
    let daily: Puzzle = finished(&server, "/api/puzzles/daily").await;
    let linked: Puzzle = finished(&server, &format!("/api/puzzles/{}", daily.id)).await;
    assert!(daily.day > Some(20_000));
    assert_eq!(Puzzle { day: None, ..daily }, linked);
    for (streak, grade) in [(0, 1), (4, 2), (500, 5)] {
        assert_eq!(finished::<Puzzle>(&server, &format!("/api/puzzles/run?seed=3&streak={streak}")).await.grade, grade);
    }
    for (path, status) in [("0", 404), ("99999", 404), ("x", 404), ("run?streak=-1", 400)] {
        assert_eq!(server.get(&format!("/api/puzzles/{path}")).await.0, status, "{path}");
    }
}
