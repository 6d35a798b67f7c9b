use engine::Side::South;
use engine::{Game, Pit};
use mancala_tests::Server;
use mancala_tests::browser::Browser;
use protocol::Puzzle;

use crate::assert_presentable;

/// The puzzle on the board, once it can be answered.
async fn shown(server: &Server, page: &Browser) -> Puzzle {
    page.status("Only one move wins").await;
    let about = page.sees("#story", "Puzzle").await;
    let (_, puzzle) = server.get(&format!("/api/puzzles/{}", about.split(' ').nth(1).unwrap())).await;
    let puzzle: Puzzle = serde_json::from_value(puzzle).unwrap();
    page.shows(&puzzle.position.to_string()).await;
    puzzle
}

fn wrong_pit(puzzle: &Puzzle) -> Pit {
    puzzle.position.legal_pits().find(|&pit| pit != puzzle.solution).unwrap()
}

#[tokio::test]
async fn a_wrong_answer_is_refuted_and_the_daily_puzzle_counts_once() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/puzzles")).await;
    let puzzle = shown(&server, &page).await;
    assert_presentable(&page, "a puzzle").await;

    let wrong = wrong_pit(&puzzle);
    page.sow(South, wrong.number()).await;
    page.status(&format!("Not pit {wrong}")).await;
    let line = Game::replay(puzzle.position, &puzzle.lines[wrong.index()].as_ref().unwrap().moves).unwrap();
    let mut reply = line.plies().skip_while(|ply| ply.side == South);
    let answered = reply.find(|ply| !ply.extra_turn).map_or(line.position(), |ply| ply.after);
    page.shows(&answered.to_string()).await;
    assert_presentable(&page, "a refutation").await;

    page.act("retry").await;
    page.until("document.querySelectorAll('[data-tag]').length == 1").await;
    page.press(&puzzle.solution.to_string()).await;
    page.status("That's it!").await;
    page.sees("#daily [data-part=figure]", "1").await;
    page.assert_accessible("a solved puzzle").await;

    page.go(&server.url(&format!("/puzzles?id={}", puzzle.id))).await;
    assert_eq!(shown(&server, &page).await, puzzle);
    page.sow(South, puzzle.solution.number()).await;
    page.status("That's it!").await;
    page.sees("#daily [data-part=figure]", "1").await;
    page.assert_quiet_console().await;

    page.go(&server.url("/puzzles?id=999999")).await;
    page.status("no such puzzle").await;
}

#[tokio::test]
async fn a_run_grows_survives_a_reload_and_ends_at_the_first_wrong_answer() {
    let server = Server::start().await;
    let page = Browser::open(&server.url("/puzzles")).await;
    page.status("Only one move wins").await;
    page.click("#run").await;
    for streak in ["1", "2"] {
        let puzzle = shown(&server, &page).await;
        page.sow(South, puzzle.solution.number()).await;
        page.sees("#run [data-part=figure]", streak).await;
        page.click("#next").await;
    }
    let third = shown(&server, &page).await;
    page.reload().await;
    assert_eq!(shown(&server, &page).await, third);

    page.sow(South, wrong_pit(&third).number()).await;
    page.sees("#story", "Your run ends at 2.").await;
    page.act("reveal").await;
    page.status(&format!("Pit {} wins", third.solution)).await;
    page.sees("#next", "New run").await;
    page.reload().await;
    page.sees("#run [data-part=note]", "Best streak: 2").await;
    page.sees("#run [data-part=figure]", "0").await;
    page.assert_quiet_console().await;
}
