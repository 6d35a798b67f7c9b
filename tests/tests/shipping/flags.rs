use std::collections::BTreeSet;

use mancala_tests::mancala;

use crate::read;

async fn help(command: &[&str]) -> String {
    String::from_utf8(mancala().args(command).arg("--help").output().await.unwrap().stdout).unwrap()
}

/// Each command's name, and all their help in one text.
async fn commands() -> (Vec<String>, String) {
    let overview = help(&[]).await;
    let listed = overview.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    // A description that wraps leaves a line with no name at its start.
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !matches!(*name, "" | "help")).map(str::to_owned).collect();
    let mut all = String::new();
    for name in &names {
        all += &help(&[name]).await;
    }
    (names, all)
}

fn words_starting<'a>(text: &'a str, prefix: &str) -> BTreeSet<&'a str> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !matches!(letter, '-' | '_'));
    words.filter(|word| word.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(char::is_alphabetic))).collect()
}

#[tokio::test]
async fn the_hosting_page_lists_every_command_and_flag_and_no_others() {
    let (names, help) = commands().await;
    let page = read("docs/hosting.md");
    let (_, reference) = page.split_once("## Commands and flags").unwrap();
    let reference = reference.split("\n## ").next().unwrap();
    assert!(names.contains(&"serve".to_owned()));
    for name in names {
        assert!(reference.contains(&format!("`mancala {name}")), "{name}");
    }
    assert_eq!(words_starting(reference, "--"), words_starting(&help, "--"));
}

#[tokio::test]
async fn hosts_are_given_only_settings_that_exist() {
    let (_, help) = commands().await;
    let known = words_starting(&help, "MANCALA_");
    let deployed = ["Dockerfile", "compose.yaml", "compose.nodes.yaml", "mancala.service", "debian/default"];
    let pages = ["hosting", "nodes", "classroom", "privacy"].map(|page| format!("docs/{page}.md"));
    for path in deployed.map(|file| format!("deploy/{file}")).into_iter().chain(pages) {
        let text = read(&path);
        assert_eq!(&words_starting(&text, "MANCALA_") - &known, BTreeSet::new(), "in {path}");
    }
}
