//! Who a socket's player is, and the ways in which that changes.

use protocol::{ErrorCode, ErrorReason, MAX_PROFILE_BYTES, ServerMessage};

use super::{Reply, Session};
use crate::limits::{Party, Slot};
use crate::player::{self, Player, Secret, transfer};
use crate::refusal::Refusal;
use crate::room::Command;
use crate::time::WallTime;

pub struct Identity {
    token: Secret,
    pub player: Player,
    /// Whether the player has been erased. `None` while the database could not say.
    erased: Option<bool>,
    _slot: Slot,
}

impl Session {
    /// Stores nothing. A token that this server could not have issued, or has erased, is replaced by a new one.
    pub(super) async fn hello(
        &mut self,
        version: u32,
        token: Option<&str>,
        name: Option<&str>,
        bot: bool,
        recall: bool,
    ) -> Reply {
        if version != protocol::VERSION {
            let cause = format!("This server speaks protocol version {}, not {version}.", protocol::VERSION);
            return Err(Refusal::new(ErrorReason::OtherVersion, cause));
        }
        if self.identity.is_some() {
            return Err(Refusal::new(ErrorReason::SecondHello, "This socket has already said hello."));
        }
        let (store, named) = (&self.app.store, token.and_then(Secret::parse));
        let Some(token) = named.or(self.client.cookie.filter(|_| recall)) else {
            self.identity = Some(self.identify(Secret::random(), name, bot)?);
            return self.welcome(None, false);
        };
        let erased = store.is_erased(token.erasure_mark()).await.ok();
        if erased == Some(true) {
            // This device may have stored something between the erasure and hearing of it.
            self.app.erasures.remove_traces(token.player_id()).await?;
            self.identity = Some(self.identify(Secret::random(), None, bot)?);
            return self.welcome(None, true);
        }
        let profile = match named {
            Some(_) if recall => store.profile(token.player_id()).await.ok().flatten(),
            Some(_) => None,
            None => Some(store.profile(token.player_id()).await?.unwrap_or_default()),
        };
        self.identity = Some(Identity { erased, ..self.identify(token, name, bot)? });
        self.welcome(profile, false)
    }

    /// Whether the socket must close, so that its device says hello again and learns of the erasure.
    pub(super) fn is_erased(&self) -> bool {
        self.identity.as_ref().is_some_and(|identity| identity.erased == Some(true))
    }

    pub(super) fn look_for_erasure(&mut self) {
        if let Some(identity) = self.identity.as_mut().filter(|identity| self.app.erasures.is_recent(&identity.token)) {
            identity.erased = Some(true);
        }
    }

    pub(super) async fn check_not_erased(&mut self) -> Result<(), Refusal> {
        if let Some(identity) = self.identity.as_mut().filter(|identity| identity.erased.is_none()) {
            identity.erased = self.app.store.is_erased(identity.token.erasure_mark()).await.ok();
        }
        self.look_for_erasure();
        if self.is_erased() { Err(Refusal::new(ErrorReason::NoHello, "This player has been erased.")) } else { Ok(()) }
    }

    pub(super) async fn rename(&mut self, name: &str) -> Reply {
        let player = Player { typed_name: self.allowed_name(Some(name)), ..self.player()?.clone() };
        if let Ok(room) = self.table()
            && let Err(refusal) = room.send(&Command::Relabel(player.clone())).await
            && refusal.code() == ErrorCode::Unavailable
        {
            return Err(refusal);
        }
        if let Some(identity) = &mut self.identity {
            identity.player = player;
        }
        self.welcome(None, false)
    }

    pub(super) async fn offer_transfer(&self) -> Reply {
        self.app.limits.new_room(&self.parties()?)?;
        let link = self.app.store.offer_transfer(&self.identity()?.token, WallTime::now()).await?;
        let expires_in_ms = transfer::LIFETIME.as_millis() as u32;
        Ok(Some(ServerMessage::Transfer { secret: link.reveal(), expires_in_ms }))
    }

    pub(super) async fn redeem(&mut self, secret: &str) -> Reply {
        let dead_link =
            || Refusal::new(ErrorReason::LinkExpired, "This link has been used or has expired. Make a new one.");
        let link = Secret::parse(secret).ok_or_else(dead_link)?;
        self.app.limits.new_room(&self.parties()?)?;
        let token = self.app.store.redeem_transfer(&link, WallTime::now()).await?.ok_or_else(dead_link)?;
        let profile = self.app.store.profile(token.player_id()).await?;
        self.become_player(token, Some(profile.unwrap_or_default())).await
    }

    pub(super) async fn keep(&self, profile: String) -> Reply {
        if profile.len() > MAX_PROFILE_BYTES || profile.contains('\0') {
            let cause = format!("A profile is text of at most {MAX_PROFILE_BYTES} bytes, with no null character.");
            return Err(Refusal::new(ErrorReason::TooBig, cause));
        }
        self.app.limits.new_room(&self.parties()?)?;
        self.app.store.save_profile(self.player()?.id, profile, WallTime::now()).await?;
        Ok(Some(ServerMessage::Done))
    }

    /// Any token is a player, so only the profile tells a right code from a mistyped one.
    pub(super) async fn recover(&mut self, code: &str) -> Reply {
        let unknown = || Refusal::new(ErrorReason::UnknownPlayer, "No player has this recovery code.");
        let token = Secret::parse_written(code).ok_or_else(unknown)?;
        let profile = self.app.store.profile(token.player_id()).await?.ok_or_else(unknown)?;
        self.become_player(token, Some(profile)).await
    }

    pub(super) async fn erase(&mut self, token: Option<&str>) -> Reply {
        self.app.limits.new_room(&self.parties()?)?;
        if let Some(token) = token {
            let token =
                Secret::parse(token).ok_or_else(|| Refusal::new(ErrorReason::UnknownPlayer, "That is not a token."))?;
            self.app.erasures.erase(&token).await?;
            return Ok(Some(ServerMessage::Done));
        }
        self.leave().await;
        self.app.erasures.erase(&self.identity()?.token).await?;
        self.become_player(Secret::random(), None).await
    }

    async fn become_player(&mut self, token: Secret, profile: Option<String>) -> Reply {
        let identity = self.identify(token, None, self.player()?.bot)?;
        self.leave().await;
        self.identity = Some(identity);
        self.welcome(profile, false)
    }

    fn identify(&self, token: Secret, name: Option<&str>, bot: bool) -> Result<Identity, Refusal> {
        let player = Player { id: token.player_id(), typed_name: self.allowed_name(name), bot };
        Ok(Identity { _slot: self.app.limits.socket(Party::Player(player.id))?, token, player, erased: Some(false) })
    }

    fn allowed_name(&self, name: Option<&str>) -> Option<String> {
        name.filter(|_| !self.app.settings.classroom).and_then(player::typed_name)
    }

    fn welcome(&self, profile: Option<String>, erased: bool) -> Reply {
        let Identity { token, player, .. } = self.identity()?;
        let server = self.app.info(self.client.site.clone());
        Ok(Some(ServerMessage::Welcome { token: token.reveal(), name: player.name(), server, profile, erased }))
    }
}
