//! The clipboard, the share sheet and the wake lock. Browsers offer the last two only over HTTPS.

use std::cell::{Cell, RefCell};

use wasm_bindgen::prelude::*;
use web_sys::{HtmlDocument, HtmlInputElement};

use super::http::Pending;
use super::{callback, dom, window};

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

/// Selects a field's text and copies it. Unlike `navigator.clipboard`, this also works over plain http.
pub fn copy(field: &HtmlInputElement) -> bool {
    field.select();
    dom::document().unchecked_into::<HtmlDocument>().exec_command("copy").unwrap_or(false)
}

/// Whether the device has a share sheet.
pub fn can_share() -> bool {
    !navigator().share_function().is_undefined()
}

/// Opens the share sheet.
pub fn share(text: &str, link: &str) {
    let data = js_sys::Object::new();
    for (key, value) in [("text", text), ("url", link)] {
        let _ = js_sys::Reflect::set(&data, &key.into(), &value.into());
    }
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
