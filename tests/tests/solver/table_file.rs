use std::fs;

use crate::{ENDING, Ran, run};

const FILE: &str = "endgame-12.table";

async fn solve(data: &std::path::Path) -> Ran {
    let ran = run(data, &["solve", ENDING, "--json", "--all-pits"], "").await;
    assert!(ran.out.contains("[-2,null,4,4,null,null]"), "{}{}", ran.out, ran.errors);
    ran
}

#[tokio::test]
async fn a_damaged_short_or_outdated_table_is_built_again_and_a_good_one_is_kept() {
    let data = tempfile::tempdir().unwrap();
    let path = data.path().join(FILE);
    solve(data.path()).await;
    let good = fs::read(&path).unwrap();
    let written_at = || fs::metadata(&path).unwrap().modified().unwrap();
    let first_written_at = written_at();
    assert_eq!((solve(data.path()).await.errors.as_str(), written_at()), ("", first_written_at));

    let changed = |at: usize| [&good[..at], &[good[at] ^ 2], &good[at + 1..]].concat();
    let format_digit = good.windows(7).rposition(|word| word == b"format ").unwrap() + 7;
    for bad in [changed(good.len() / 2), changed(format_digit), good[..good.len() / 2].to_vec(), Vec::new()] {
        fs::write(&path, bad).unwrap();
        assert!(solve(data.path()).await.errors.contains("damaged or outdated"));
        assert!(fs::read(&path).unwrap() == good);
    }
}

#[tokio::test]
async fn processes_that_start_together_share_one_new_folder() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("not/yet/there");
    let (first, second, third) = tokio::join!(solve(&data), solve(&data), solve(&data));
    assert_eq!([first.errors, second.errors, third.errors], ["", "", ""]);
    let mut names: Vec<_> = fs::read_dir(&data).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, [FILE, "endgame.lock"]);
}

#[tokio::test]
async fn a_folder_that_cannot_be_written_costs_only_a_warning() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    assert!(solve(not_a_folder.path()).await.errors.contains("cannot save the endgame table"));
}
