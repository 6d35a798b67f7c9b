//! Connections that keep their order, as TCP does, and fail in every other way.

use std::collections::VecDeque;

use fastrand::Rng;
use model::SocketEvent;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Weather {
    #[default]
    Clear,
    Slow,
    /// Everything is held back, and comes later.
    Stalled,
    /// Every connection is refused.
    Down,
}

#[derive(Default)]
pub struct Link {
    up: VecDeque<(u64, String)>,
    down: VecDeque<(u64, SocketEvent)>,
    is_cut: bool,
}

#[derive(Default)]
pub struct Network {
    pub weather: Weather,
    links: Vec<Link>,
}

impl Network {
    fn delay(&self, random: &mut Rng) -> u64 {
        if self.weather == Weather::Slow { random.u64(300..1_200) } else { random.u64(5..60) }
    }

    pub fn connect(&mut self, now: u64, random: &mut Rng) -> usize {
        let is_cut = self.weather == Weather::Down;
        let news = (now + 2 * self.delay(random), if is_cut { SocketEvent::Closed } else { SocketEvent::Opened });
        self.links.push(Link { up: VecDeque::new(), down: VecDeque::from([news]), is_cut });
        self.links.len() - 1
    }

    pub fn send_up(&mut self, link: usize, text: String, now: u64, random: &mut Rng) {
        let at = now + self.delay(random);
        if let Link { up, is_cut: false, .. } = &mut self.links[link] {
            let copies = if random.u8(..15) == 0 { 2 } else { 1 };
            up.extend(std::iter::repeat_n((at, text), copies));
        }
    }

    pub fn send_down(&mut self, link: usize, text: String, now: u64, random: &mut Rng) {
        let at = now + self.delay(random);
        if let Link { down, is_cut: false, .. } = &mut self.links[link] {
            down.extend(std::iter::repeat_n(
                (at, SocketEvent::Received(text)),
                if random.u8(..15) == 0 { 2 } else { 1 },
            ));
        }
    }

    /// Drops every connection. The page may not be told, and what it had sent may still arrive, long after.
    pub fn cut(&mut self, now: u64, random: &mut Rng) {
        for link in self.links.iter_mut().filter(|link| !link.is_cut) {
            let lateness = random.u64(..20_000);
            link.up.truncate(random.usize(..3));
            link.up.iter_mut().for_each(|(at, _)| *at += lateness);
            (link.down, link.is_cut) =
                (random.bool().then_some((now, SocketEvent::Closed)).into_iter().collect(), true);
        }
    }

    pub fn next_up(&mut self, now: u64) -> Option<(usize, String)> {
        let mut links =
            self.links.iter_mut().enumerate().filter(|_| matches!(self.weather, Weather::Clear | Weather::Slow));
        links.find_map(|(number, link)| Some((number, link.up.pop_front_if(|(at, _)| *at <= now)?.1)))
    }

    pub fn next_down(&mut self, link: usize, now: u64) -> Option<SocketEvent> {
        self.links[link]
            .down
            .pop_front_if(|(at, _)| *at <= now && self.weather != Weather::Stalled)
            .map(|(_, news)| news)
    }
}
