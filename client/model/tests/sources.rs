//! What the compiler cannot hold: imports that run one way, a model that is pure, and wording that is all in use.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

type Module = Vec<String>;

fn files(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| {
        if path.is_dir() { files(&path) } else { vec![(path.clone(), std::fs::read_to_string(path).unwrap())] }
    };
    folder.read_dir().unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

/// Each module of a crate, with its code but not its tests.
fn modules(source: &str) -> BTreeMap<Module, String> {
    let module = |path: &Path| {
        let path = path.strip_prefix(source).unwrap().with_extension("");
        path.iter()
            .map(|name| name.to_str().unwrap().to_owned())
            .filter(|name| name != "mod" && name != "lib")
            .collect()
    };
    files(Path::new(source))
        .into_iter()
        .map(|(path, text)| (module(&path), text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned()))
        .collect()
}

/// The paths that follow a prefix such as `crate::`, with each name in braces as a path of its own.
fn paths(text: &str, prefix: &str) -> Vec<Module> {
    let names = |text: &str| -> Module {
        text.split([':', ',', ' ', '\n']).filter(|name| !name.is_empty()).map(str::to_owned).collect()
    };
    let after = |rest: &str| {
        let (path, rest) =
            rest.split_at(rest.find(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter)).unwrap());
        match rest.strip_prefix('{') {
            Some(list) => names(list.split('}').next().unwrap())
                .into_iter()
                .map(|name| [names(path), vec![name]].concat())
                .collect(),
            None => vec![names(path)],
        }
    };
    text.split(prefix).skip(1).flat_map(after).collect()
}

#[test]
fn imports_have_no_circles() {
    for source in ["src", "../src"] {
        let modules = modules(source);
        let owner = |path: Module| {
            (0..=path.len()).rev().map(|length| path[..length].to_vec()).find(|it| modules.contains_key(it))
        };
        let imports = |(module, text): (&Module, &String)| {
            assert!(!text.contains("super::"), "{module:?} hides an import behind `super`");
            let own = paths(text, "self::").into_iter().map(|path| [module.clone(), path].concat());
            (
                module.clone(),
                paths(text, "crate::").into_iter().chain(own).filter_map(owner).filter(|used| used != module).collect(),
            )
        };
        let mut left: BTreeMap<Module, BTreeSet<Module>> = modules.iter().map(imports).collect();
        assert!(left.values().flatten().count() > modules.len(), "the imports were not found");
        while let Some(lowest) =
            left.iter().find(|(_, used)| used.iter().all(|it| !left.contains_key(it))).map(|(module, _)| module.clone())
        {
            left.remove(&lowest);
        }
        assert_eq!(left.keys().collect::<Vec<_>>(), Vec::<&Module>::new(), "these are in a circle, or rest on one");
    }
}

#[test]
fn the_model_knows_no_browser_clock_or_chance_of_its_own() {
    let manifest = std::fs::read_to_string("Cargo.toml").unwrap();
    assert_eq!(["web-sys", "js-sys", "wasm-bindgen", "getrandom"].iter().find(|name| manifest.contains(*name)), None);
    for (module, text) in modules("src") {
        assert_eq!(
            ["std::time", "std::fs", "std::net", "std::thread", "Rng::new"].iter().find(|name| text.contains(*name)),
            None,
            "in {module:?}"
        );
    }
}

#[test]
fn every_message_is_said_somewhere() {
    let all: String = ["src", "../pages", "../wording"]
        .into_iter()
        .flat_map(|folder| files(Path::new(folder)))
        .map(|(_, text)| text)
        .collect();
    let name = |rest: &str| {
        rest.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap().to_owned()
    };
    let said: BTreeSet<String> =
        ["say!(", "say.", "{ "].into_iter().flat_map(|opening| all.split(opening).skip(1).map(name)).collect();
    let wording = std::fs::read_to_string("../wording/en.ftl").unwrap();
    let keys = wording.lines().filter(|line| line.starts_with(char::is_alphabetic)).map(name);
    assert_eq!(keys.filter(|key| !said.contains(key)).collect::<Vec<_>>(), [""; 0]);
}
