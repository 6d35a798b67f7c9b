//! One tab with the page in it, read as a person would read it.

use std::collections::BTreeMap;

use model::{App, Event, Frame, Id, Node, Now, Part, Play, Property, Start, Step};

pub type Storage = BTreeMap<String, String>;

pub struct Tab {
    pub app: App<Play>,
    pub address: String,
    pub stamp: Option<String>,
    /// The storage as this tab last saw it.
    pub stored: Storage,
    /// The page's number for its socket, and the network's.
    pub link: Option<(u32, usize)>,
    /// What the browser will tell the page, and when.
    pub coming: Vec<(u64, Event)>,
    /// The notice that was last checked.
    pub notice: String,
}

pub fn now(ms: u64) -> Now {
    Now { ms, date_ms: ms }
}

impl Tab {
    pub fn load(address: String, stamp: Option<String>, stored: &Storage, ms: u64, seed: u64) -> Tab {
        let start = Start {
            address: address.clone(),
            stamp: stamp.clone(),
            stored: Some(stored.clone().into_iter().collect()),
            seed,
            ..Start::default()
        };
        let (app, coming) = (App::new(start, now(ms)), vec![(ms, Event::Tick), (ms + seed % 400, Event::Extended)]);
        Tab { app, address, stamp, stored: stored.clone(), link: None, coming, notice: String::new() }
    }

    pub fn look(&self) -> Screen {
        Screen(self.app.view())
    }

    /// The player's wins, the computer's, and the draws.
    pub fn score(&self) -> [usize; 3] {
        let screen = self.look();
        let wins = |player| {
            let is_wins = |node: Node| matches!(node.step(), Step::Part(parent, part) if parent == element(player) && Some(part) == Part::parse("wins"));
            screen.0.settings.iter().find(|setting| is_wins(setting.key.0)).unwrap().value.clone().unwrap()
        };
        [wins("near"), wins("far"), screen.text("draws")].map(|figure| figure.parse().unwrap())
    }
}

pub struct Screen(Frame);

fn element(id: &str) -> Node {
    Id::parse(id).unwrap().into()
}

impl Screen {
    pub fn text(&self, id: &str) -> String {
        self.0.get(element(id), Property::Text).and_then(|setting| setting.value.clone()).unwrap_or_default()
    }

    /// Whether an element that the markup hides is shown, and can be pressed.
    pub fn offers(&self, id: &str) -> bool {
        let attribute =
            |name| self.0.get(element(id), Property::Attribute(name)).map(|setting| setting.value.is_some());
        attribute("hidden") == Some(false) && attribute("aria-disabled") != Some(true)
    }

    pub fn is_open(&self, dialog: &str) -> bool {
        self.0.get(element(dialog), Property::Open).is_some()
    }

    /// The seeds in the near store and the far one.
    pub fn stores(&self) -> [u8; 2] {
        let counts = self.0.settings.iter().filter(|setting| setting.key.1 == Property::Attribute("data-seeds"));
        let counts: Vec<u8> = counts.map(|setting| setting.value.as_ref().unwrap().parse().unwrap()).collect();
        [counts[13], counts[0]]
    }
}
