//! All that the screens share. Each is handed it, and knows nothing of the page that holds it.

use protocol::{ClientMessage, ServerInfo};

use crate::address::Address;
use crate::board::Board;
use crate::connection::{Connection, Request};
use crate::effect::Effect;
use crate::io::Io;
use crate::player::Player;
use crate::poll::Poll;
use crate::shell::Shell;
use crate::storage::Storage;

pub struct Context {
    pub io: Io,
    pub storage: Storage,
    /// Whether what is stored outlasts the page.
    pub can_store: bool,
    pub address: Address,
    pub connection: Connection,
    pub player: Player,
    pub shell: Shell,
    pub board: Board,
    /// What the server offers, once it has been reached.
    pub server: Option<ServerInfo>,
    /// The release of the page's own files.
    pub version: String,
    /// Whether the screens hold what belongs to a player who has gone.
    pub is_stale: bool,
}

impl Context {
    pub fn go(&mut self, address: &str) {
        self.address.go(address, &mut self.io);
    }

    pub fn replace_address(&mut self, address: &str) {
        self.address.replace(address, &mut self.io);
    }

    /// Loads another page, unless that would lead away from one that works to one that cannot load.
    pub fn load(&mut self, address: &str) {
        if self.connection.is_lost() {
            self.notify(say!(needs_server))
        } else {
            self.io.emit(Effect::Load(address.to_owned()))
        }
    }

    /// What to say in place of something that the server has yet to send.
    pub fn waiting_text(&self) -> &'static str {
        if self.is_offline() { say!(not_connected) } else { say!(loading) }
    }

    pub fn notify(&mut self, text: &str) {
        self.shell.notify(text, &self.io);
    }

    pub fn send(&mut self, message: &ClientMessage) -> Request {
        self.connection.send(message, &mut self.io)
    }

    pub fn is_ready_for(&mut self, request: Request) -> bool {
        self.connection.is_ready_for(request, &mut self.io)
    }

    pub fn is_classroom(&self) -> bool {
        self.server.as_ref().is_some_and(|server| server.classroom)
    }

    pub fn is_offline(&self) -> bool {
        self.connection.is_down(&self.io)
    }

    pub fn poll(&mut self, poll: &mut Poll) {
        poll.advance(self.player.token(&self.storage), &mut self.io);
    }

    /// Stores the token, and says whether it is ready to be used for what is kept.
    pub fn keep_player(&mut self) -> bool {
        self.player.keep(&mut self.storage, &mut self.io)
    }

    /// Forgets the player here and in every tab, and goes to an address as the next one.
    pub fn forget_player(&mut self, address: &str) {
        self.storage.forget_player();
        self.address.push(address, &mut self.io);
        (self.address.stamp, self.is_stale) = (None, true);
    }
}
