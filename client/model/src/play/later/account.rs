//! What the server keeps of a player: their name, their profile, and the ways to be them on another device.

use protocol::{ClientMessage, ErrorReason, ServerMessage};

use crate::connection::{self, Request};
use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{action, id, part};
use crate::play::identity::name;
use crate::play::screen::Table;
use crate::storage::Key;
use crate::{address, link, narration, player};

#[derive(Default)]
pub struct Account {
    /// The name that the server has for this connection.
    told_name: String,
    renaming: (Request, String),
    keeping: (Request, String),
    /// The key that the player has asked for, to be themselves somewhere else.
    spare_key: SpareKey,
    linking: Request,
    change: Change,
    changing: Request,
}

#[derive(Default, PartialEq, Eq)]
enum SpareKey {
    #[default]
    None,
    LinkWanted,
    /// Its secret, and the minutes for which it works.
    Link(String, u32),
    RecoveryCode,
}

/// Becoming another player.
#[derive(Default)]
enum Change {
    #[default]
    None,
    /// A link's secret, while the visitor decides.
    Offered(String),
    Wanted(ClientMessage),
}

impl Account {
    pub fn new(cx: &Context) -> Account {
        Account { told_name: name(cx).to_owned(), ..Account::default() }
    }

    pub fn offer_link(&mut self, secret: String, cx: &mut Context) {
        self.change = Change::Offered(secret);
        cx.shell.open(id::ASK_REDEEM);
    }

    pub fn update(&mut self, event: &Event, cx: &mut Context) {
        if let Some(Ok(ServerMessage::Welcome { name, .. })) = self.renaming.0.reply(event, &cx.io) {
            (cx.player.shown_name, self.told_name) = (name.clone(), self.renaming.1.clone());
        }
        if let Some(Ok(_)) = self.keeping.0.reply(event, &cx.io) {
            cx.storage.set(Key::KEPT_PROFILE, Some(&self.keeping.1));
        }
        if let Some(Ok(ServerMessage::Transfer { secret, expires_in_ms })) = self.linking.reply(event, &cx.io) {
            self.spare_key = SpareKey::Link(secret.clone(), expires_in_ms / 60_000);
        }
        if let Some(reply) = self.changing.reply(event, &cx.io) {
            self.finish_change(reply, cx);
        }
        let Event::Pressed(pressed, _) = *event else { return };
        match pressed {
            action::SHOW_CODE => self.ask_for(SpareKey::RecoveryCode, cx),
            action::REDEEM if let Change::Offered(secret) = &self.change => {
                self.change = Change::Wanted(ClientMessage::Redeem { secret: secret.clone() });
            }
            action::RECOVER => {
                self.change =
                    Change::Wanted(ClientMessage::Recover { code: cx.shell.text(id::RECOVERY_FIELD).to_owned() })
            }
            _ => {}
        }
    }

    fn ask_for(&mut self, spare_key: SpareKey, cx: &mut Context) {
        self.spare_key = spare_key;
        // Another device may have kept its own profile since.
        cx.storage.set(Key::KEPT_PROFILE, None);
    }

    fn finish_change(&mut self, reply: Result<&ServerMessage, ErrorReason>, cx: &mut Context) {
        match reply {
            Ok(ServerMessage::Welcome { token, profile, .. }) => {
                let address =
                    if cx.address.path().starts_with("r/") { cx.address.current.clone() } else { "?games".to_owned() };
                if cx.storage.get(Key::TOKEN) != Some(token) {
                    cx.forget_player(&address);
                }
                player::adopt(token, profile.as_deref().unwrap_or_default(), &mut cx.storage);
                cx.is_stale = true;
                cx.notify(say!(transfer_done));
            }
            Err(reason) if !connection::is_passing(reason) => {
                self.changing = Request::default();
                match std::mem::take(&mut self.change) {
                    // A code may be corrected.
                    Change::Wanted(ClientMessage::Recover { .. }) => {
                        cx.shell.fault = Some(narration::refusal(reason).to_owned())
                    }
                    _ => {
                        cx.shell.dialog.take_if(|dialog| *dialog == id::ASK_REDEEM);
                        cx.notify(narration::refusal(reason));
                    }
                }
            }
            _ => {}
        }
    }

    pub fn advance(&mut self, cx: &mut Context) {
        match cx.shell.dialog {
            Some(id::TRANSFER) if self.spare_key == SpareKey::None => self.ask_for(SpareKey::LinkWanted, cx),
            Some(id::TRANSFER | id::RECOVERY) => {}
            _ => self.spare_key = SpareKey::None,
        }
        // Closing the dialog withdraws a change that has not been sent.
        if !matches!(cx.shell.dialog, Some(id::ASK_REDEEM | id::RECOVERY)) {
            self.change = Change::None;
        }
        if name(cx) != self.told_name && cx.is_ready_for(self.renaming.0) {
            let name = name(cx).to_owned();
            self.renaming = (cx.send(&ClientMessage::Rename { name: name.clone() }), name);
        }
        let profile = player::profile(&cx.storage);
        let is_kept = cx.storage.get(Key::KEPT_PROFILE) == Some(&profile);
        // A profile goes to the server only for somebody who is known there, and has something in it.
        let is_wanted =
            || self.spare_key != SpareKey::None || cx.storage.get(Key::TOKEN).is_some() && !player::is_blank(&profile);
        if !is_kept && is_wanted() && cx.is_ready_for(self.keeping.0) && cx.keep_player() {
            self.keeping = (cx.send(&ClientMessage::Keep { profile: profile.clone() }), profile);
        }
        if self.spare_key == SpareKey::LinkWanted && is_kept && cx.is_ready_for(self.linking) {
            self.linking = cx.send(&ClientMessage::Transfer);
        }
        // What still waits belongs to the player who is about to be replaced.
        if let Change::Wanted(message) = &self.change
            && cx.storage.is_all_sent()
            && cx.is_ready_for(self.changing)
        {
            self.changing = cx.send(message);
        }
    }

    pub fn view(&self, table: &Table, cx: &Context, frame: &mut Frame) {
        cx.shell.view_field(id::RECOVERY_FIELD, frame);
        if let (Change::Wanted(_), Some(dialog)) = (&self.change, cx.shell.dialog) {
            frame.at(dialog).part(part::FAULT).text(cx.waiting_text());
        }
        match &self.spare_key {
            SpareKey::None => {}
            SpareKey::LinkWanted => _ = frame.at(id::TRANSFER_EXPIRY).text(cx.waiting_text()),
            SpareKey::Link(secret, minutes) => {
                let room = table.state.filter(|_| table.you().is_some()).map(|state| address::room(state.room));
                // A fragment is never sent to a server, so the secret reaches no log.
                link::view(id::TRANSFER_LINK, &(room.unwrap_or_default() + "#player=" + secret), cx, frame);
                frame.part(part::SHARE).show(false);
                frame.at(id::TRANSFER_EXPIRY).text(&say!(transfer_expiry, minutes));
            }
            SpareKey::RecoveryCode => {
                match cx.storage.get(Key::TOKEN).filter(|_| cx.storage.get(Key::KEPT_PROFILE).is_some()) {
                    Some(token) => _ = frame.at(id::SHOW_CODE).show(false).at(id::RECOVERY_CODE).text(&in_fours(token)),
                    None => _ = frame.at(id::SHOW_CODE).text(cx.waiting_text()),
                }
            }
        }
    }
}

fn in_fours(token: &str) -> String {
    let mut code = String::new();
    for (index, digit) in token.chars().enumerate() {
        code += if index > 0 && index % 4 == 0 { " " } else { "" };
        code.push(digit.to_ascii_uppercase());
    }
    code
}
