//! Holds the server to the layers in `docs/architecture.md`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// From the bottom up. A module may use only those before it.
const MODULES: [&[&str]; 7] = [
    &["json", "time", "refusal", "player", "room"],
    &["store"],
    &["cluster", "live"],
    &["limits", "events", "computer", "study", "lobby", "app"],
    &["session"],
    &["transport"],
    &["commands"],
];

/// The libraries that one module keeps to itself.
const LIBRARIES: [(&str, &[&str]); 4] = [
    ("store", &["rusqlite", "tokio_postgres", "deadpool_postgres"]),
    ("cluster", &["async_nats"]),
    ("transport", &["axum", "hyper", "hyper_util", "tokio_tungstenite", "tower"]),
    ("commands", &["tracing_subscriber"]),
];

/// Whatever could give the rules a clock, chance or I/O.
const IMPURE: [&str; 9] =
    ["tokio::", "fastrand::", "getrandom::", "tracing::", "::now(", "::random(", "std::fs", "std::io", "std::net"];

/// Each source file, with the module that it is part of.
fn sources() -> Vec<(String, PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut paths, mut sources) = (vec![root.clone()], Vec::new());
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let path_in_crate = path.strip_prefix(&root).unwrap();
            let module = Path::new(path_in_crate.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
            if !matches!(module, "lib" | "main") {
                sources.push((module.to_owned(), path_in_crate.to_owned(), std::fs::read_to_string(&path).unwrap()));
            }
        }
    }
    sources
}

/// The modules that a file names. They must stand right after `crate::`, so that none is overlooked.
fn modules_used(text: &str) -> BTreeSet<&str> {
    let first_word = |rest| str::split(rest, |letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap();
    text.split("crate::").skip(1).map(first_word).collect()
}

#[test]
fn a_module_uses_only_those_below_it() {
    let order = MODULES.concat();
    let sources = sources();
    let found: BTreeSet<&str> = sources.iter().map(|(module, ..)| module.as_str()).collect();
    assert_eq!(found, order.iter().copied().collect(), "every module has its place");
    for (module, path, text) in &sources {
        let allowed = &order[..=order.iter().position(|known| known == module).unwrap()];
        for used in modules_used(text) {
            assert!(allowed.contains(&used), "{} uses crate::{used}", path.display());
        }
        let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
        let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        assert!(!before_tests.contains(&"super::".repeat(depth)), "{} leaves its module by `super`", path.display());
    }
}

#[test]
fn databases_and_protocols_stay_in_their_own_layers() {
    for (module, path, text) in sources() {
        let foreign = LIBRARIES.iter().filter(|(owner, _)| *owner != module).flat_map(|(_, libraries)| *libraries);
        for library in foreign {
            assert!(!text.contains(&format!("{library}::")), "{} uses {library}", path.display());
        }
    }
}

#[test]
fn the_rules_are_pure() {
    let rules: Vec<_> = sources().into_iter().filter(|(module, ..)| module == "room").collect();
    assert!(!rules.is_empty());
    for (_, path, text) in rules.into_iter().filter(|(_, path, _)| !path.starts_with("room/tests")) {
        assert_eq!(IMPURE.iter().find(|&impure| text.contains(impure)), None, "in {}", path.display());
    }
}
