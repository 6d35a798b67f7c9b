//! The one way in which the page changes, and the one way in which it is drawn.

use protocol::ServerMessage;

use crate::address::Address;
use crate::context::Context;
use crate::effect::{Effect, Sound};
use crate::event::{Event, Now, Start};
use crate::frame::Frame;
use crate::io::Io;
use crate::player::{self, Player, TokenChange};
use crate::storage::{Key, Storage};
use crate::{link, settings};

/// By then the board has been drawn.
const PREPARE_SOUND_MS: u32 = 300;

/// The screens of one bundle.
pub trait Page {
    /// Shows what is at the current address.
    fn open(cx: &mut Context) -> Self;
    /// Answers an event.
    fn update(&mut self, event: &Event, cx: &mut Context);
    /// Does whatever follows from the state as it now is. It runs after every event.
    fn advance(&mut self, cx: &mut Context);
    /// Draws, and starts nothing.
    fn view(&self, cx: &Context, frame: &mut Frame);
}

/// A whole page.
pub struct App<P> {
    page: P,
    cx: Context,
    prepare_sound_at: Option<u64>,
}

impl<P: Page> App<P> {
    /// A page that has just loaded. Its first effects come with the first [`App::update`].
    pub fn new(start: Start, now: Now) -> App<P> {
        let Start { base, address, stamp, stored, device, version, seed } = start;
        let (can_store, storage) = (stored.is_some(), Storage::new(stored.unwrap_or_default()));
        let mut cx = Context {
            io: Io::new(now, device, seed),
            player: Player::new(&storage),
            storage,
            can_store,
            address: Address { base, current: address, stamp, withheld: None, has_moved: false },
            connection: Default::default(),
            shell: Default::default(),
            board: Default::default(),
            server: None,
            version,
            is_stale: false,
        };
        leave_others_address(&mut cx);
        App { page: P::open(&mut cx), prepare_sound_at: Some(cx.io.after(PREPARE_SOUND_MS)), cx }
    }

    /// Takes in an event, and says what to do about it.
    pub fn update(&mut self, event: Event, now: Now) -> Vec<Effect> {
        self.cx.io.now = now;
        self.cx.connection.transport.update(&event, &mut self.cx.io);
        // One answer over HTTP may bring several messages.
        let mut next = Some(self.cx.connection.transport.next_news().map_or(event, Event::Heard));
        while let Some(event) = next {
            self.handle(event);
            next = self.cx.connection.transport.next_news().map(Event::Heard);
        }
        let App { cx, prepare_sound_at, .. } = self;
        let is_audible = settings::is_on(&cx.storage, Key::SOUND);
        if prepare_sound_at.take_if(|time| is_audible && cx.io.is_due(*time)).is_some() {
            cx.io.play(Sound::Silence);
        }
        // What is stored goes first, so that the server never hears of something that a reload would forget.
        let mut effects = cx.storage.take_writes();
        effects.append(&mut cx.io.effects);
        effects.retain(|effect| is_audible || !matches!(effect, Effect::Sound(_)));
        effects
    }

    fn handle(&mut self, event: Event) {
        self.cx.io.wake_at = None;
        let event = self.absorb(event);
        let App { page, cx, .. } = self;
        cx.connection.check_deadlines(&mut cx.io);
        advance_board(cx);
        page.update(&event, cx);
        if let Some(pit) = cx.board.update(&event, &mut cx.io) {
            page.update(&Event::Chosen(pit), cx);
        }
        self.advance();

        let cx = &mut self.cx;
        advance_board(cx);
        cx.shell.advance(&mut cx.io);
        cx.connection.advance(&mut cx.io);
        cx.player.update_cookie(&event, &mut cx.storage, &mut cx.io);
    }

    /// When the page next needs an [`Event::Tick`].
    pub fn wake_at(&self) -> Option<u64> {
        self.cx.io.wake_at
    }

    /// The page as it should now look.
    pub fn view(&self) -> Frame {
        let mut frame = Frame::default();
        self.cx.shell.view(&mut frame);
        self.cx.board.view(&self.cx.io, &mut frame);
        settings::view(&self.cx.storage, &mut frame);
        self.page.view(&self.cx, &mut frame);
        frame
    }

    /// Applies an event to what the screens share, and returns it as they should see it.
    fn absorb(&mut self, event: Event) -> Event {
        let cx = &mut self.cx;
        cx.shell.update(&event, &cx.io);
        settings::update(&event, &mut cx.storage);
        link::update(&event, &mut cx.io);
        match event {
            Event::Stored(stored) => cx.storage = Storage::new(stored),
            Event::Returned(address, stamp) => {
                (cx.address.current, cx.address.stamp, cx.address.has_moved) = (address, stamp, true);
            }
            Event::Device(device) => cx.io.device = device,
            Event::Focused(focus) => cx.io.focus = focus,
            Event::Woke => cx.connection.check(&mut cx.io),
            Event::Extended => {
                cx.io.is_extended = true;
                if cx.connection.is_wanted() {
                    cx.connection.connect(&mut cx.io);
                }
                return event;
            }
            Event::Key(_) if cx.shell.dialog.is_some() => {}
            Event::Heard(news) => {
                let was_open = cx.connection.is_open();
                match cx.connection.receive(&news, &cx.player.hello(&cx.storage), &mut cx.io) {
                    Some(Event::Replied(_, Ok(welcome))) if !was_open => return greet(*welcome, cx),
                    Some(event) => return event,
                    None => {}
                }
            }
            event => return event,
        }
        Event::Tick
    }

    /// Follows a change of player or of address, and lets the screens act on the result.
    fn advance(&mut self) {
        let App { page, cx, .. } = self;
        loop {
            let change = cx.player.follow(&cx.storage, &cx.io);
            cx.is_stale |= change == Some(TokenChange::Replaced);
            if (cx.is_stale || change.is_some()) && cx.connection.is_wanted() {
                cx.connection.connect(&mut cx.io);
            }
            leave_others_address(cx);
            let has_moved = std::mem::take(&mut cx.address.has_moved);
            if std::mem::take(&mut cx.is_stale) {
                cx.player.forget(&cx.storage);
                cx.shell.clear();
                *page = P::open(cx);
            } else if has_moved {
                page.update(&Event::Navigated, cx);
            }
            page.advance(cx);
            if !cx.address.has_moved {
                return cx.address.restamp(own_stamp(&cx.storage, cx.can_store), &mut cx.io);
            }
        }
    }
}

fn advance_board(cx: &mut Context) {
    cx.board.advance(settings::motion(&cx.storage, cx.io.device), &mut cx.shell, &mut cx.io);
}

fn greet(welcome: ServerMessage, cx: &mut Context) -> Event {
    let ServerMessage::Welcome { token, name, server, profile, erased } = welcome else { return Event::Tick };
    if erased && cx.storage.get(Key::TOKEN).is_some() {
        cx.forget_player("");
        cx.notify(say!(erased));
    } else if erased {
        cx.storage.set(Key::STALE_COOKIE, Some("yes"));
    } else if let Some(profile) = profile {
        player::adopt(&token, &profile, &mut cx.storage);
    }
    (cx.player.issued, cx.player.shown_name, cx.server) = (Some(token), name, Some(server));
    Event::Connected
}

/// Enough of the token to tell players apart, and far too little to be one.
fn own_stamp(storage: &Storage, can_store: bool) -> &str {
    storage.get(Key::TOKEN).filter(|_| can_store).and_then(|token| token.get(..6)).unwrap_or_default()
}

/// Back must not lead the next player on this browser to the last one's games.
fn leave_others_address(cx: &mut Context) {
    let own = own_stamp(&cx.storage, cx.can_store);
    let Address { stamp, withheld, current, .. } = &mut cx.address;
    let address = if let Some(others) = stamp.take_if(|stamp| !stamp.is_empty() && stamp != own) {
        *withheld = Some((others, current.clone()));
        String::new()
    } else if let Some((_, address)) = withheld.take_if(|(stamp, _)| stamp == own && current.is_empty()) {
        // The cookie has brought that player back.
        address
    } else {
        return;
    };
    cx.replace_address(&address);
    cx.address.has_moved = true;
}
