//! What one socket, player or address may use. A school shares an address, so those limits are the widest.

use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use protocol::{ErrorCode, ErrorReason};
use tokio::time::Instant;

use crate::player::PlayerId;
use crate::refusal::Refusal;

const SOCKETS_A_PLAYER: u32 = 32;
const SOCKETS_AN_ADDRESS: u32 = 2500;
/// A browser opens up to six while it loads a page.
const CONNECTIONS_AN_ADDRESS: u32 = 5000;
const GUESSING_PAUSE: Duration = Duration::from_secs(10);

/// So many a minute, of which `burst` may come at once.
const fn quota(a_minute: u32, burst: u32) -> Quota {
    Quota::per_minute(NonZeroU32::new(a_minute).unwrap()).allow_burst(NonZeroU32::new(burst).unwrap())
}

const MOVES_A_SOCKET: Quota = quota(120_000, 10_000);
const OTHER_MESSAGES_A_SOCKET: Quota = quota(1200, 100);
const REACTIONS_A_PLAYER: Quota = quota(12, 3);
const ROOMS_A_PLAYER: Quota = quota(60, 60);
const ROOMS_AN_ADDRESS: Quota = quota(2400, 2400);
const WRONG_CODES_A_PLAYER: Quota = quota(6, 20);
const WRONG_CODES_AN_ADDRESS: Quota = quota(300, 600);
const REQUESTS_AN_ADDRESS: Quota = quota(90_000, 10_000);

/// Whom a limit counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Party {
    Player(PlayerId),
    Address(IpAddr),
}

/// A limit with one rate for a player and a wider one for an address.
struct Rate {
    players: DefaultKeyedRateLimiter<PlayerId>,
    addresses: DefaultKeyedRateLimiter<IpAddr>,
}

impl Rate {
    fn new(player: Quota, address: Quota) -> Rate {
        Rate { players: RateLimiter::keyed(player), addresses: RateLimiter::keyed(address) }
    }

    fn allows(&self, party: Party) -> bool {
        match party {
            Party::Player(player) => self.players.check_key(&player).is_ok(),
            Party::Address(address) => self.addresses.check_key(&address).is_ok(),
        }
    }

    fn forget_idle(&self) {
        forget_idle(&self.players);
        forget_idle(&self.addresses);
    }
}

fn forget_idle<K: Clone + Eq + Hash>(limiter: &DefaultKeyedRateLimiter<K>) {
    limiter.retain_recent();
    limiter.shrink_to_fit();
}

/// How many of something each party holds open.
type Tally = Arc<DashMap<Party, u32>>;

/// One open socket or connection, counted until this is dropped.
#[derive(Default)]
pub struct Slot(Option<(Tally, Party)>);

impl Drop for Slot {
    fn drop(&mut self) {
        if let Some((tally, party)) = &self.0 {
            tally.remove_if_mut(party, |_, count| {
                *count -= 1;
                *count == 0
            });
        }
    }
}

pub struct Limits {
    on: bool,
    sockets: Tally,
    connections: Tally,
    rooms: Rate,
    wrong_codes: Rate,
    guessers: DashMap<Party, Instant>,
    reactions: DefaultKeyedRateLimiter<PlayerId>,
    requests: DefaultKeyedRateLimiter<IpAddr>,
}

impl Limits {
    pub fn start(on: bool) -> Arc<Limits> {
        let limits = Arc::new(Limits {
            on,
            sockets: Tally::default(),
            connections: Tally::default(),
            rooms: Rate::new(ROOMS_A_PLAYER, ROOMS_AN_ADDRESS),
            wrong_codes: Rate::new(WRONG_CODES_A_PLAYER, WRONG_CODES_AN_ADDRESS),
            guessers: DashMap::new(),
            reactions: RateLimiter::keyed(REACTIONS_A_PLAYER),
            requests: RateLimiter::keyed(REQUESTS_AN_ADDRESS),
        });
        tokio::spawn(limits.clone().keep_forgetting());
        limits
    }

    async fn keep_forgetting(self: Arc<Self>) {
        loop {
            tokio::time::sleep(Duration::from_secs(60)).await;
            self.rooms.forget_idle();
            self.wrong_codes.forget_idle();
            forget_idle(&self.reactions);
            forget_idle(&self.requests);
            self.guessers.retain(|_, since| since.elapsed() < GUESSING_PAUSE);
        }
    }

    pub fn connection(&self, address: IpAddr) -> Option<Slot> {
        self.take(&self.connections, Party::Address(address), CONNECTIONS_AN_ADDRESS)
    }

    pub fn socket(&self, party: Party) -> Result<Slot, Refusal> {
        let (most, whose) = match party {
            Party::Player(_) => (SOCKETS_A_PLAYER, "player"),
            Party::Address(_) => (SOCKETS_AN_ADDRESS, "network address"),
        };
        let refusal = || {
            Refusal::new(
                ErrorReason::TooManySockets,
                format!("One {whose} may have {most} sockets open. Close some tabs."),
            )
        };
        self.take(&self.sockets, party, most).ok_or_else(refusal)
    }

    fn take(&self, tally: &Tally, party: Party, most: u32) -> Option<Slot> {
        if !self.on {
            return Some(Slot::default());
        }
        let mut count = tally.entry(party).or_default();
        (*count < most).then(|| {
            *count += 1;
            Slot(Some((tally.clone(), party)))
        })
    }

    pub fn messages(&self) -> Option<Box<MessageRate>> {
        let limiter = RateLimiter::direct;
        self.on
            .then(|| Box::new(MessageRate { moves: limiter(MOVES_A_SOCKET), others: limiter(OTHER_MESSAGES_A_SOCKET) }))
    }

    pub fn request(&self, address: IpAddr) -> Result<(), Refusal> {
        self.require(
            || self.requests.check_key(&address).is_ok(),
            ErrorReason::TooManyMessages,
            "Too many requests from your network. Wait a moment.",
        )
    }

    /// Rooms, seeks, imports, profiles and transfers: whatever adds a row.
    pub fn new_room(&self, parties: &[Party]) -> Result<(), Refusal> {
        let allowed = || parties.iter().all(|&party| self.rooms.allows(party));
        self.require(allowed, ErrorReason::TooManyGames, "Too many new games in a short time. Wait a moment.")
    }

    pub fn reaction(&self, player: PlayerId) -> Result<(), Refusal> {
        self.require(
            || self.reactions.check_key(&player).is_ok(),
            ErrorReason::TooManyReactions,
            "Too many reactions. Wait a few seconds.",
        )
    }

    /// Passes on what a room's code has led to, and counts a wrong one.
    ///
    /// Refusing only the wrong guesses would stop nobody, so a guesser is told nothing but of their own rooms.
    pub fn check_code<T>(&self, parties: &[Party], found: Result<T, Refusal>, is_own: bool) -> Result<T, Refusal> {
        let paused = |party| self.guessers.get(party).is_some_and(|since| since.elapsed() < GUESSING_PAUSE);
        let allowed = || is_own || !parties.iter().any(paused);
        self.require(allowed, ErrorReason::TooManyWrongCodes, "Too many wrong room codes. Wait 10 seconds.")?;
        let is_wrong = self.on && found.as_ref().is_err_and(|refusal| refusal.code() == ErrorCode::NoSuchRoom);
        if let Some(&party) = parties.iter().find(|&&party| is_wrong && !self.wrong_codes.allows(party)) {
            self.guessers.insert(party, Instant::now());
        }
        found
    }

    fn require(
        &self,
        allowed: impl FnOnce() -> bool,
        reason: ErrorReason,
        otherwise: &'static str,
    ) -> Result<(), Refusal> {
        if !self.on || allowed() { Ok(()) } else { Err(Refusal::new(reason, otherwise)) }
    }
}

/// One socket's message rates. Moves have their own, wide enough for the fastest bot.
pub struct MessageRate {
    moves: DefaultDirectRateLimiter,
    others: DefaultDirectRateLimiter,
}

impl MessageRate {
    pub fn check(&self, is_play: bool) -> Result<(), Refusal> {
        let limiter = if is_play { &self.moves } else { &self.others };
        limiter.check().map_err(|_| Refusal::new(ErrorReason::TooManyMessages, "Too many messages. Slow down."))
    }
}
