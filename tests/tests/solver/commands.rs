use engine::solver::Book;
use protocol::Puzzle;
use serde_json::{Value, json};

use crate::{ENDING, START, run, true_values};

#[tokio::test]
async fn solve_answers_the_start_from_the_book() {
    let data = tempfile::tempdir().unwrap();
    let ran = run(data.path(), &["solve", START, "--json", "--all-pits"], "").await;
    let expected = json!({"position": START, "value": 8, "best": 3, "pits": [-14, -10, 8, -2, -8, 4]});
    assert_eq!(serde_json::from_str::<Value>(&ran.out).unwrap(), expected);
    assert_eq!((ran.succeeded, ran.errors.as_str()), (true, ""));
}

#[tokio::test]
async fn solve_draws_the_board_from_the_movers_seat() {
    let data = tempfile::tempdir().unwrap();
    let ran = run(data.path(), &["solve", "0,5,1,1,1,1", "/15/", "3,0,2,1,0,0/18/N", "--no-book"], "").await;
    let expected = [
        ENDING,
        "south  [15]  (1)  (1)  (1)  (1)  (5)  (0)",
        "north        (3)  (0)  (2)  (1)  (0)  (0)  [18]",
        "pit           1    2    3    4    5    6",
        "margin       -2    -   +4   +4    -    -",
        "With perfect play north wins by 4. Best is pit 3 or 4.",
    ];
    assert_eq!(ran.out.trim_end(), expected.join("\n"));
}

#[tokio::test]
async fn solve_reads_lines_as_typed_and_names_each_bad_one() {
    let data = tempfile::tempdir().unwrap();
    let typed = "\u{feff} 0, 5,1,1,1,1 / 15 / 3,0,2,1,0,0/18/ N \r\n\r\n1,2/0/1,2/0/s\n0,0,0,0,0,0/9/0,0,0,0,0,0/3/-\n";
    let input = [typed.as_bytes(), b"\xff\n", ENDING.as_bytes()].concat();
    let ran = run(data.path(), &["solve", "--json", "--threads", "2"], input).await;
    let answers: Vec<Value> = ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((answers.len(), &answers[0], ran.succeeded), (2, &answers[1], false));
    assert_eq!(
        (&answers[0]["position"], &answers[0]["value"], answers[0].get("pits")),
        (&json!(ENDING), &json!(4), None)
    );
    for cause in ["line 3: south's row needs 6 pits", "line 4: there is no move to find", "line 5: a position has 5"] {
        assert!(ran.errors.contains(cause), "{}", ran.errors);
    }
}

#[tokio::test]
async fn book_keeps_what_it_has_and_solves_only_the_rest() {
    let data = tempfile::tempdir().unwrap();
    // The quickest position after one move, with pit 1 sown.
    let (file, left_out) = (data.path().join("book.txt"), "4,4,4,4,4,4/0/0,5,5,5,5,4/0/s");
    let whole = Book::shipped().to_string();
    let part: String = whole.split_inclusive('\n').filter(|line| !line.starts_with(left_out)).collect();
    std::fs::write(&file, part).unwrap();
    let ran = run(data.path(), &["book", file.to_str().unwrap(), "--plies", "1"], "").await;
    assert!(ran.out.starts_with("Solved 1 positions"), "{}{}", ran.out, ran.errors);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), whole);

    std::fs::write(&file, "my notes").unwrap();
    assert!(run(data.path(), &["book", file.to_str().unwrap()], "").await.errors.contains("line 1 of the book"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "my notes");
}

#[tokio::test]
async fn puzzles_mines_each_grade_with_true_values() {
    let data = tempfile::tempdir().unwrap();
    let ran = run(data.path(), &["puzzles", "--per-grade", "1"], "").await;
    let mut puzzles: Vec<Puzzle> = ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    puzzles.sort_by_key(|puzzle| puzzle.grade);
    assert_eq!(puzzles.iter().map(|puzzle| puzzle.grade).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
    for puzzle in puzzles {
        let values = true_values(&puzzle.position);
        assert_eq!(puzzle.lines.map(|line| line.map(|line| line.value)), values);
        assert_eq!(values.into_iter().filter(|&value| value > Some(0)).count(), 1);
    }
}

#[tokio::test]
async fn tournament_prints_a_row_for_each_pairing() {
    let data = tempfile::tempdir().unwrap();
    let ran = run(data.path(), &["tournament", "--games", "2", "--seeds", "3"], "").await;
    assert_eq!(ran.out.lines().count(), 8);
    assert!(ran.out.contains("| Hard   | Medium  |"), "{}", ran.out);
    assert!(run(data.path(), &["tournament", "--seeds", "9"], "").await.errors.contains("not 9"));
}
