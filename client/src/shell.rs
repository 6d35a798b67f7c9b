//! What surrounds the board on every page: buttons, dialogs, passing notices, and speech for screen readers.

use std::cell::Cell;

use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlDialogElement, HtmlElement, MouseEvent};

use crate::browser::{dom, timer};
use crate::{settings, sound};

/// Starts the settings and dialogs, and passes on each press of an element with a `data-action`, with that action.
///
/// A press inside a dialog closes it, unless the element has `data-stay`.
pub fn start(on_action: impl Fn(&str, &HtmlElement) + 'static) {
    settings::start();
    sound::start();
    dom::on(&dom::document(), "click", move |event| {
        if is_backdrop(&event) {
            return close();
        }
        let Some(pressed) = dom::closest(&event, "[data-action],[data-open]") else { return };
        let click: &MouseEvent = event.unchecked_ref();
        if pressed.has_attribute("href") && (click.ctrl_key() || click.meta_key() || click.shift_key()) {
            return;
        }
        event.prevent_default();
        if pressed.has_attribute("aria-disabled") {
            return;
        }
        if !pressed.has_attribute("data-stay") {
            close();
        }
        if let Some(action) = pressed.get_attribute("data-action") {
            on_action(&action, &pressed);
        }
        if let Some(dialog) = pressed.get_attribute("data-open") {
            open(&dialog);
        }
    });
}

/// A dialog's content fills it, so a click that reaches the dialog itself was outside.
fn is_backdrop(event: &Event) -> bool {
    event.target().is_some_and(|target| target.has_type::<HtmlDialogElement>())
}

/// Opens the dialog with this id, in place of any other.
pub fn open(id: &str) {
    close();
    let _ = dom::by_id(id).unchecked_into::<HtmlDialogElement>().show_modal();
}

/// Closes the open dialog.
pub fn close() {
    if let Some(dialog) = dom::find("dialog[open]") {
        dialog.unchecked_into::<HtmlDialogElement>().close();
    }
}

/// Whether any dialog is open.
pub fn has_dialog() -> bool {
    dom::find("dialog[open]").is_some()
}

/// Asks before something that cannot be undone. Agreeing presses `action`.
pub fn confirm(question: &str, consequence: &str, agree: &str, action: &str) {
    dom::text("confirm-title", question);
    dom::text("confirm-text", consequence);
    dom::text("confirm-agree", agree);
    dom::attribute(&dom::by_id("confirm-agree"), "data-action", Some(action));
    open("confirm");
}

/// Shows and speaks a notice for a few seconds.
pub fn notify(text: &str) {
    thread_local!(static LATEST: Cell<u32> = const { Cell::new(0) });
    let this = LATEST.get() + 1;
    LATEST.set(this);
    dom::text("notice", text);
    timer::after(2500 + 45 * text.len() as u32, move || {
        if LATEST.get() == this {
            dom::text("notice", "");
        }
    });
}

/// Has screen readers say something, after whatever they are saying now.
pub fn announce(text: &str) {
    let log = dom::by_id("announcements");
    dom::write(&dom::append(&log, "p", ""), text);
    if log.child_element_count() > 12
        && let Some(oldest) = log.first_element_child()
    {
        oldest.remove();
    }
}
