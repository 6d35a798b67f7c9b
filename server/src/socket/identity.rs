//! Who a socket's player is, and the ways in which that changes.

use protocol::{ErrorCode, ServerMessage};

use super::session::{Reply, Session};
use crate::limits::{Party, Slot};
use crate::lobby::history;
use crate::player::{self, Player, Secret, transfer};
use crate::refusal::Refusal;
use crate::room::Command;
use crate::time::WallTime;

pub struct Identity {
    token: Secret,
    pub player: Player,
    _slot: Slot,
}

impl Session {
    /// Stores nothing. A token that this server could not have issued is replaced by a new one.
    pub(super) fn hello(&mut self, version: u32, token: Option<&str>, name: Option<&str>, bot: bool) -> Reply {
        if version != protocol::VERSION {
            let cause = format!("This server speaks protocol version {}, not {version}.", protocol::VERSION);
            return Err(Refusal::new(ErrorCode::UnsupportedVersion, cause));
        }
        if self.has_said_hello() {
            return Err(Refusal::malformed("This socket has already said hello."));
        }
        let token = token.and_then(Secret::parse).unwrap_or_else(Secret::random);
        self.identity = Some(self.identify(token, name, bot)?);
        self.welcome()
    }

    pub(super) async fn rename(&mut self, name: &str) -> Reply {
        let player = Player { typed_name: self.allowed_name(Some(name)), ..self.player()?.clone() };
        if let Ok(room) = self.table()
            && let Err(refusal) = room.send(&Command::Relabel(player.clone())).await
            && refusal.code == ErrorCode::Unavailable
        {
            return Err(refusal);
        }
        if let Some(identity) = &mut self.identity {
            identity.player = player;
        }
        self.welcome()
    }

    pub(super) async fn offer_transfer(&self) -> Reply {
        self.app.limits.new_room(&self.parties()?)?;
        let link = self.app.rooms.store.offer_transfer(&self.identity()?.token, WallTime::now()).await?;
        let expires_in_ms = transfer::LIFETIME.as_millis() as u32;
        Ok(Some(ServerMessage::Transfer { secret: link.reveal(), expires_in_ms }))
    }

    pub(super) async fn redeem(&mut self, secret: &str) -> Reply {
        let dead_link =
            || Refusal::new(ErrorCode::NoSuchRoom, "This link has been used or has expired. Make a new one.");
        let link = Secret::parse(secret).ok_or_else(dead_link)?;
        self.app.limits.new_room(&self.parties()?)?;
        let token = self.app.rooms.store.redeem_transfer(&link, WallTime::now()).await?.ok_or_else(dead_link)?;
        self.become_player(token).await
    }

    pub(super) async fn erase(&mut self) -> Reply {
        self.app.limits.new_room(&self.parties()?)?;
        self.leave().await;
        history::erase(&self.app.rooms, self.player()?.id).await?;
        self.become_player(Secret::random()).await
    }

    async fn become_player(&mut self, token: Secret) -> Reply {
        let identity = self.identify(token, None, self.player()?.bot)?;
        self.leave().await;
        self.identity = Some(identity);
        self.welcome()
    }

    fn identify(&self, token: Secret, name: Option<&str>, bot: bool) -> Result<Identity, Refusal> {
        let player = Player { id: token.player_id(), typed_name: self.allowed_name(name), bot };
        Ok(Identity { _slot: self.app.limits.socket(Party::Player(player.id))?, token, player })
    }

    fn allowed_name(&self, name: Option<&str>) -> Option<String> {
        name.filter(|_| !self.app.rooms.classroom).and_then(player::typed_name)
    }

    fn welcome(&self) -> Reply {
        let Identity { token, player, .. } = self.identity()?;
        let server = self.app.info(self.link_base.as_ref());
        Ok(Some(ServerMessage::Welcome { token: token.reveal(), name: player.name(), server }))
    }
}
