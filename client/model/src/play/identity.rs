//! What the player can do about who they are even with no server: choose a name, start fresh, and erase.

use crate::context::Context;
use crate::event::Event;
use crate::frame::Frame;
use crate::markup::{Id, action, id, part};
use crate::storage::Key;

const NAME_FIELDS: [Id; 2] = [id::MENU_NAME, id::GUEST_NAME];

pub fn name(cx: &Context) -> &str {
    cx.storage.get(Key::NAME).unwrap_or_default()
}

pub fn update(event: &Event, cx: &mut Context) {
    match event {
        Event::Pressed(action::RENAME, _) => {
            for field in NAME_FIELDS {
                if let Some(typed) = cx.shell.field(field) {
                    cx.storage.set(Key::NAME, Some(typed.trim()).filter(|name| !name.is_empty()));
                }
                cx.shell.set_field(field, None);
            }
        }
        Event::Pressed(action::FRESH, _) => {
            cx.forget_player("");
            cx.notify(say!(fresh_done));
        }
        Event::Pressed(action::ERASE, _) => match cx.player.token(&cx.storage).map(str::to_owned) {
            Some(token) => {
                cx.storage.outbox.erasures.push(token);
                cx.forget_player("");
            }
            // Only the cookie can say whether there is anybody to erase.
            None => cx.notify(say!(not_connected)),
        },
        _ => {}
    }
}

pub fn view(cx: &Context, frame: &mut Frame) {
    for field in NAME_FIELDS {
        frame
            .at(field)
            .value(cx.shell.field(field).unwrap_or(name(cx)))
            .attribute("placeholder", &cx.player.shown_name);
    }
    let would_lose = !cx.storage.outbox.invitations.is_empty() || cx.storage.unsaved_games() > 0;
    frame.at(id::ASK_FRESH).part(part::FAULT).text(if would_lose { say!(fresh_loses) } else { "" });
    frame.at(id::MENU_NAME_ROW).show(!cx.is_classroom());
}
