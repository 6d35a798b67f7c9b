//! One browser, the network and the host, stepped through time together. It checks what the page reports as it goes.

use std::collections::BTreeMap;

use engine::{Game, Level, Side};
use fastrand::Rng;
use model::{Device, Effect, Event, Id};
use protocol::RoomCode;
use serde_json::Value;

use crate::host::Host;
use crate::network::{Network, Weather};
use crate::player;
use crate::tab::{self, Storage, Tab};

const STEP_MS: u64 = 20;

pub struct World {
    pub host: Host,
    pub tabs: Vec<Tab>,
    /// The current player's finished games and their winners, by how many came before.
    pub seen: BTreeMap<u64, (Game, Option<Side>)>,
    /// What the player has asked for.
    pub erased: Vec<String>,
    pub cancelled: Vec<RoomCode>,
    pub reached: BTreeMap<&'static str, usize>,
    now: u64,
    random: Rng,
    network: Network,
    storage: Storage,
    /// Whether the player has ever let Hard stand in for Perfect in the current game.
    has_consented: bool,
}

impl World {
    pub fn new(seed: u64) -> World {
        let (host, tabs, seen, erased, cancelled, reached, now, network, has_consented) = Default::default();
        let (random, storage) = (Rng::with_seed(seed), Storage::from([("speed".to_owned(), "instant".to_owned())]));
        let mut world =
            World { host, tabs, seen, erased, cancelled, reached, now, random, network, storage, has_consented };
        world.open_tab(String::new(), None);
        world
    }

    pub fn reach(&mut self, what: &'static str) {
        *self.reached.entry(what).or_default() += 1;
    }

    pub fn token(&self) -> Option<String> {
        self.storage.get("token").cloned()
    }

    fn stored(&self, key: &str) -> Value {
        self.storage.get(key).map_or(Value::Null, |text| serde_json::from_str(text).unwrap())
    }

    fn open_tab(&mut self, address: String, stamp: Option<String>) {
        self.tabs.push(Tab::load(address, stamp, &self.storage, self.now, self.random.u64(..)));
        self.step();
    }

    pub fn run_with_trouble(&mut self, ms: u64) {
        while self.now < ms {
            self.step();
            match self.random.u16(..3_000) {
                0..130 => self.act(),
                130..138 => self.change_weather(),
                138..141 => self.network.cut(self.now, &mut self.random),
                141..143 => {
                    self.network.cut(self.now, &mut self.random);
                    self.host.sessions.clear();
                }
                143..150 => self.change_tabs(),
                _ => {}
            }
        }
    }

    /// The network mends, and the player comes back in one new tab.
    pub fn settle(&mut self) {
        self.network.weather = Weather::Clear;
        self.tabs.clear();
        self.open_tab(String::new(), None);
        (0..60_000 / STEP_MS).for_each(|_| self.step());
        assert_eq!(self.stored("outbox"), Value::Null, "something still waits");
    }

    /// Returns the record that it shows.
    pub fn open_my_games(&mut self) -> String {
        self.handle(0, Event::Dialog(Id::parse("my-games")));
        (0..10_000 / STEP_MS).for_each(|_| self.step());
        self.tabs[0].look().text("record")
    }

    fn change_weather(&mut self) {
        self.network.weather = self
            .random
            .choice([Weather::Clear, Weather::Clear, Weather::Slow, Weather::Stalled, Weather::Down])
            .unwrap();
        if self.network.weather == Weather::Down {
            self.network.cut(self.now, &mut self.random);
        }
    }

    fn change_tabs(&mut self) {
        let index = self.random.usize(..self.tabs.len());
        match self.random.u8(..4) {
            0 if self.tabs.len() == 1 => self.open_tab(String::new(), None),
            0 => drop(self.tabs.remove(index)),
            1 => self.handle(index, Event::Device(Device { hidden: true, ..Device::default() })),
            2 => {
                self.tabs.remove(index);
                self.open_tab(String::new(), None);
            }
            _ => {
                let Tab { address, stamp, .. } = self.tabs.remove(index);
                self.open_tab(address, stamp);
            }
        }
    }

    fn act(&mut self) {
        let index = self.random.usize(..self.tabs.len());
        self.handle(index, Event::Device(Device::default()));
        let (screen, token) = (self.tabs[index].look(), self.token());
        if screen.offers("result") {
            let (game, winner) = self.seen.values().last().expect("a result with no finished game");
            let stores = Side::BOTH.map(|side| game.position().store(side));
            assert_eq!(
                (screen.stores(), screen.text("result-title") == "You win!"),
                (stores, *winner == Some(Side::South))
            );
        }
        let (action, events) = player::choose(&screen, &mut self.random);
        match action {
            "withdraw" => self.cancelled.push(self.tabs[index].address[2..].parse().unwrap()),
            "stand-in" => self.has_consented = true,
            // With nothing stored, the page cannot tell whether there is anybody to erase.
            "erase" if token.is_none() => return,
            "erase" => self.erased.extend(token),
            _ => {}
        }
        if action == "erase" || action == "fresh" {
            self.seen.clear();
            self.cancelled.clear();
        }
        events.into_iter().for_each(|event| self.handle(index, event));
    }

    fn step(&mut self) {
        self.now += STEP_MS;
        while let Some((link, text)) = self.network.next_up(self.now) {
            self.host.receive(link, &text, &mut self.random);
        }
        if self.random.u8(..8) == 0 && self.network.weather != Weather::Stalled {
            self.host.think(&mut self.random);
        }
        for (link, text) in std::mem::take(&mut self.host.outgoing) {
            self.network.send_down(link, text, self.now, &mut self.random);
        }
        for index in 0..self.tabs.len() {
            while let Some(event) = self.next_event(index) {
                self.handle(index, event);
            }
        }
    }

    fn next_event(&mut self, index: usize) -> Option<Event> {
        let tab = &mut self.tabs[index];
        if let Some(due) = tab.coming.iter().position(|(at, _)| *at <= self.now) {
            return Some(tab.coming.remove(due).1);
        }
        let is_due =
            tab.app.wake_at().is_some_and(|at| at <= self.now) || tab.stored != self.storage && self.random.bool();
        tab.link
            .and_then(|(number, link)| Some(Event::Socket(number, self.network.next_down(link, self.now)?)))
            .or(is_due.then_some(Event::Tick))
    }

    /// What the browser's loop does.
    fn handle(&mut self, index: usize, event: Event) {
        let (tab, now) = (&mut self.tabs[index], tab::now(self.now));
        let is_news = matches!(event, Event::Socket(..));
        let mut effects = Vec::new();
        if tab.stored != self.storage {
            effects = tab.app.update(Event::Stored(self.storage.clone().into_iter().collect()), now);
        }
        effects.append(&mut tab.app.update(event, now));
        effects.into_iter().for_each(|effect| self.perform(index, effect));
        if self.tabs[index].stored != self.storage {
            self.tabs[index].stored = self.storage.clone();
            self.note_finished_game();
        }
        if is_news {
            self.check_notice(index);
        }
    }

    fn perform(&mut self, index: usize, effect: Effect) {
        let (tab, now) = (&mut self.tabs[index], self.now);
        match effect {
            Effect::Store(key, Some(text)) => drop(self.storage.insert(key, text)),
            Effect::Store(key, None) => drop(self.storage.remove(&key)),
            Effect::Connect(number) => tab.link = Some((number, self.network.connect(now, &mut self.random))),
            Effect::Disconnect => tab.link = None,
            Effect::Send(text) => self.network.send_up(tab.link.unwrap().1, text, now, &mut self.random),
            Effect::Fetch { number, path, .. } => tab
                .coming
                .push((now + 50, Event::Fetched(number, if path == "player" { 204 } else { 0 }, String::new()))),
            Effect::Address { address, stamp, .. } => (tab.address, tab.stamp) = (address, Some(stamp)),
            Effect::Think(question) => {
                // Any legal move will do, and a search would take most of the test's time.
                let pit = Level::Easy
                    .choose(&question.rsplit(' ').next().unwrap().parse().unwrap(), self.random.u64(..))
                    .unwrap();
                tab.coming.push((now + self.random.u64(..300), Event::Thought(question, pit)));
                if self.stored("computer-game")["level"] == "perfect" {
                    assert!(self.has_consented, "Perfect was replaced unasked");
                    self.reach("consent to a stand-in");
                }
            }
            Effect::Load(address) => {
                let (room, number) = address.trim_end_matches("?you=south").rsplit_once('/').unwrap();
                let kept = self
                    .host
                    .finished_game(room[2..].parse().unwrap(), number.parse().unwrap())
                    .expect("a review of a game that is not there");
                assert!(self.seen.values().any(|(game, _)| *game.moves() == kept.moves), "a review of another game");
                self.reach("review");
            }
            _ => {}
        }
    }

    /// A result that has been in storage could have been on the screen, so it must never change.
    fn note_finished_game(&mut self) {
        let stored = self.stored("computer-game");
        let series = &stored["series"];
        let Ok(game) = serde_json::from_value::<Game>(series["game"].clone()) else { return };
        self.has_consented &= stored["edit"] != 0;
        let resigned = (!series["resigned"].is_null()).then_some(Some(Side::North));
        let Some(winner) = resigned.or(game.position().outcome().map(|outcome| outcome.winner)) else { return };
        let earlier = &series["earlier"];
        let before = [&earlier["wins"]["south"], &earlier["wins"]["north"], &earlier["draws"]]
            .map(|count| count.as_u64().unwrap());
        match self.seen.insert(before.iter().sum(), (game.clone(), winner)) {
            Some(known) => assert_eq!(known, (game, winner), "a finished game changed"),
            None => self.reach("finished game"),
        }
        if self.stored("outbox")["games"].as_array().is_some_and(|games| games.len() >= 3) {
            self.reach("backlog of three games");
        }
    }

    fn check_notice(&mut self, index: usize) {
        let screen = self.tabs[index].look();
        let notice = screen.text("notice");
        if std::mem::replace(&mut self.tabs[index].notice, notice.clone()) == notice
            || !screen.text("pending").is_empty()
        {
            return;
        }
        if notice.contains("are erased") {
            assert!(self.erased.iter().all(|token| self.host.is_erased(token)), "an erasure was reported too soon");
            self.reach("erasure");
        } else if notice.contains("is cancelled") {
            assert!(
                self.cancelled.iter().all(|&room| !self.host.has_room(room)),
                "a cancellation was reported too soon"
            );
            self.reach("cancelled invitation");
        }
    }
}
