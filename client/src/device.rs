//! The screen, the address bar, the clipboard, the share sheet and the wake lock. The last two need HTTPS.

use std::cell::{Cell, RefCell};

use model::Device;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlDocument, HtmlElement, HtmlInputElement, MediaQueryList};

use crate::dom::{self, Pending, callback, window};

/// `board.css` asks the first of these too.
pub const QUERIES: [&str; 2] = ["(orientation: portrait)", "(prefers-reduced-motion: reduce)"];

#[wasm_bindgen]
extern "C" {
    type Navigator;
    type WakeLock;
    type Sentinel;

    #[wasm_bindgen(method, getter, js_name = share)]
    fn share_function(this: &Navigator) -> JsValue;
    #[wasm_bindgen(method)]
    fn share(this: &Navigator, data: &JsValue) -> Pending;
    #[wasm_bindgen(method, getter, js_name = wakeLock)]
    fn wake_lock(this: &Navigator) -> Option<WakeLock>;
    #[wasm_bindgen(method)]
    fn request(this: &WakeLock, kind: &str) -> Pending;
    #[wasm_bindgen(method)]
    fn release(this: &Sentinel);
}

fn navigator() -> Navigator {
    window().navigator().unchecked_into()
}

pub fn media(query: &str) -> Option<MediaQueryList> {
    window().match_media(query).ok()?
}

pub fn describe() -> Device {
    let [upright, reduced_motion] = QUERIES.map(|query| media(query).is_some_and(|list| list.matches()));
    Device {
        hidden: dom::document().hidden(),
        upright,
        reduced_motion,
        can_share: !navigator().share_function().is_undefined(),
    }
}

/// The address of the site's root, ending in a slash.
pub fn base() -> String {
    dom::document().base_uri().ok().flatten().unwrap_or_default()
}

/// What follows the root in the address bar, and what the page has written on this step of the history.
pub fn address() -> (String, Option<String>) {
    let (address, stamp) =
        (window().location().href().unwrap_or_default(), window().history().and_then(|all| all.state()));
    (address.get(base().len()..).unwrap_or_default().to_owned(), stamp.ok().and_then(|stamp| stamp.as_string()))
}

pub fn show_address(address: &str, stamp: &str, is_new: bool) {
    let (address, stamp) = (base() + address, stamp.into());
    let _ = window().history().and_then(|all| match is_new {
        true => all.push_state_with_url(&stamp, "", Some(&address)),
        false => all.replace_state_with_url(&stamp, "", Some(&address)),
    });
}

/// Selects a field's text and copies it. Unlike `navigator.clipboard`, this also works over plain http.
pub fn copy(field: &HtmlInputElement) -> bool {
    let focused = dom::document().active_element();
    field.select();
    let is_copied = dom::document().unchecked_into::<HtmlDocument>().exec_command("copy").unwrap_or(false);
    focused.filter(|_| is_copied).into_iter().for_each(|button| _ = button.unchecked_ref::<HtmlElement>().focus());
    is_copied
}

pub fn share(text: &str, link: &str) {
    let data = dom::object(&[("text", &text.into()), ("url", &link.into())]);
    let ignore = callback(|_| ());
    navigator().share(&data).then(&ignore, &ignore);
}

/// Keeps the screen on, or lets it sleep again.
pub fn keep_awake(wanted: bool) {
    thread_local! {
        static WANTED: Cell<bool> = const { Cell::new(false) };
        static HELD: RefCell<Option<Sentinel>> = const { RefCell::new(None) };
    }
    fn hold(sentinel: Option<Sentinel>) {
        if let Some(earlier) = HELD.replace(sentinel) {
            earlier.release();
        }
    }
    // The browser takes the lock away from a hidden page, so it is asked for again on the way back.
    let wanted = wanted && !dom::document().hidden();
    if WANTED.replace(wanted) == wanted {
        return;
    }
    hold(None);
    if wanted && let Some(lock) = navigator().wake_lock() {
        let granted = callback(|sentinel| {
            hold(Some(sentinel.unchecked_into()));
            if !WANTED.get() {
                hold(None);
            }
        });
        lock.request("screen").then(&granted, &callback(|_| ()));
    }
}
