//! The page's address. Everything follows the document's base, so the site works under any path.

use wasm_bindgen::JsValue;

use super::{dom, window};

/// The address of the site's root, ending in a slash.
pub fn base() -> String {
    dom::document().base_uri().ok().flatten().unwrap_or_default()
}

/// What follows the root in the address bar, such as `r/K7QM2XPD?watch`.
pub fn current() -> String {
    let address = window().location().href().unwrap_or_default();
    address.get(base().len()..).unwrap_or_default().to_owned()
}

/// The part of an address before its query and fragment.
pub fn path(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/')
}

/// The value of a name in an address's query or fragment. A name that stands alone has the empty value.
pub fn parameter(address: &str, name: &str) -> Option<String> {
    let value = address.split(['?', '#', '&']).skip(1).find_map(|pair| match pair.strip_prefix(name)? {
        "" => Some(""),
        rest => rest.strip_prefix('='),
    })?;
    Some(decoded(value))
}

/// A part of an address with its escapes undone. A broken one is left as it is.
pub fn decoded(part: &str) -> String {
    js_sys::decode_uri_component(part).map_or_else(|_| part.to_owned(), String::from)
}

/// Shows an address as a new step in the browser's history.
pub fn push(address: &str) {
    if address != current() {
        let _ =
            window().history().and_then(|all| all.push_state_with_url(&JsValue::TRUE, "", Some(&(base() + address))));
    }
}

/// Shows an address in place of the current one.
pub fn replace(address: &str) {
    let _ =
        window().history().and_then(|all| all.replace_state_with_url(&JsValue::TRUE, "", Some(&(base() + address))));
}

/// Whether this step of the browser's history has been shown before, as it has after a reload.
pub fn is_revisited() -> bool {
    window().history().and_then(|all| all.state()).is_ok_and(|state| !state.is_null())
}
