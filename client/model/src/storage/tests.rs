//! `released.json` is what the first release left in Chromium's storage, at three moments of one visit.

use std::collections::BTreeMap;

use protocol::ClientMessage;
use serde_json::Value;

use crate::effect::Effect;
use crate::storage::{Key, Storage};

type Texts = BTreeMap<String, String>;

fn released() -> BTreeMap<String, Texts> {
    serde_json::from_str(include_str!("released.json")).unwrap()
}

fn open(texts: &Texts) -> Storage {
    Storage::new(texts.clone().into_iter().collect())
}

fn save(storage: &mut Storage, texts: &mut Texts) {
    for write in storage.take_writes() {
        let Effect::Store(key, text) = write else { panic!("{write:?}") };
        texts.remove(&key);
        texts.extend(text.map(|text| (key, text)));
    }
}

#[test]
fn what_the_first_release_stored_opens_whole_and_its_game_keeps_its_room() {
    for (moment, mut texts) in released() {
        let stored: Value = serde_json::from_str(&texts["computer"]).unwrap();
        save(&mut open(&texts), &mut texts);
        let storage = open(&texts);
        assert!(texts.keys().all(|key| !key.ends_with('+')), "{moment}");
        assert_eq!(serde_json::to_value(&storage.computer.series).unwrap(), stored["series"], "{moment}");
        assert_eq!((storage.pair.score().wins.south, storage.puzzles.days_in_a_row(20_822)), (1, 1));
        assert_eq!((storage.get(Key::NAME), storage.get(Key::TOKEN)), (Some("Zoë"), Some(&*texts["token"])));
        let ClientMessage::Sync(sent) = storage.computer.message() else { panic!("{moment}") };
        assert_eq!((sent.room, sent.game, storage.computer.is_synced()), ("HAHD2N28".parse().ok(), 1, false));
    }
}

#[test]
fn a_tab_of_the_first_release_that_is_still_open_cannot_overwrite_the_score() {
    let mut texts = released().remove("in play on the server").unwrap();
    save(&mut open(&texts), &mut texts);
    texts.insert("computer".to_owned(), texts["computer"].replace(r#""south":7"#, r#""south":0"#));
    assert_eq!(open(&texts).computer.series.score().wins.south, 7);
}

#[test]
fn a_missing_field_costs_no_other() {
    let fields = ["level", "public", "on_device", "copy", "to_retire", "luck"].map(|name| ("", name)).into_iter();
    let of_series = ["game", "resigned", "assisted", "seeds"].map(|name| ("/series", name));
    for (holder, name) in
        fields.chain(of_series).chain([("/series/earlier", "draws"), ("/series/earlier/wins", "north")])
    {
        let mut texts = released().remove("in play on the server").unwrap();
        let mut value: Value = serde_json::from_str(&texts["computer"]).unwrap();
        value.pointer_mut(holder).unwrap().as_object_mut().unwrap().remove(name).unwrap();
        texts.insert("computer".to_owned(), value.to_string());
        let series = open(&texts).computer.series.clone();
        assert_eq!(
            (series.score().wins.south, series.game.moves().len()),
            (7, if name == "game" { 0 } else { 6 }),
            "{name}"
        );
    }
}

#[test]
fn a_value_that_cannot_be_read_whole_is_never_overwritten() {
    let good = released().remove("in play on the server").unwrap();
    for (damaged, wins) in
        [(good["computer"].replace("medium", "grandmaster"), 7), (good["computer"][..100].to_owned(), 0)]
    {
        let mut texts = Texts::from([("computer-game".to_owned(), damaged.clone())]);
        let mut storage = open(&texts);
        storage.computer.public = true;
        save(&mut storage, &mut texts);
        let storage = open(&texts);
        assert_eq!(
            (&texts["computer-game"], storage.computer.series.score().wins.south, storage.computer.public),
            (&damaged, wins, true)
        );
    }
}

#[test]
fn a_forgotten_player_leaves_only_the_settings_and_the_erasures_that_wait() {
    let mut texts = released().remove("finished on the device").unwrap();
    let mut storage = open(&texts);
    storage.outbox.erasures.push(texts["token"].clone());
    storage.forget_player();
    save(&mut storage, &mut texts);
    assert_eq!(texts.keys().collect::<Vec<_>>(), ["outbox", "speed", "stale-cookie", "theme"]);
}
