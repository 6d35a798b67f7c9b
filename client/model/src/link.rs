//! A link to pass on: to copy, to share, or to scan. Each block of it comes from the templates' `link` macro.

use crate::context::Context;
use crate::effect::Effect;
use crate::event::Event;
use crate::frame::{Frame, Node, Property};
use crate::io::Io;
use crate::markup::{Id, action, part};

pub fn update(event: &Event, io: &mut Io) {
    match event {
        Event::Pressed(action::COPY, block) => {
            io.effects.extend(Id::parse(block).map(|block| Effect::Copy(block, Node::from(block).part(part::FIELD))));
        }
        Event::Pressed(action::SHARE, link) => io.emit(Effect::Share(say!(share_text), link.clone())),
        Event::Pressed(action::SHARE_STUDY, link) => io.emit(Effect::Share(say!(share_text_study), link.clone())),
        _ => {}
    }
}

/// Shows the link to a path, on the address by which other devices reach the server.
pub fn view(block: Id, path: &str, cx: &Context, frame: &mut Frame) {
    let base = cx.server.as_ref().and_then(|server| server.link_base.as_ref()).unwrap_or(&cx.address.base);
    let link = [base, path].concat();
    view_text(block, &link, cx, frame);
    frame.part(part::QR_CODE).set(Property::QrCode, Some(&link));
    frame.part(part::SHARE).show(cx.io.device.can_share).attribute("data-value", &link);
    frame.part(part::NETWORK).show(cx.server.as_ref().is_some_and(|server| server.same_network));
}

/// Shows a block that has only a field and its Copy button.
pub fn view_text(block: Id, text: &str, cx: &Context, frame: &mut Frame) {
    frame.at(block).show(true).part(part::FIELD).value(text);
    if cx.shell.copied.is_some_and(|(copied, _)| copied == block) {
        frame.part(part::COPY).text(say!(copied));
    }
}
