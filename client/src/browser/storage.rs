//! What the browser keeps between visits. Where storage is blocked, nothing is kept and play goes on.

use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

use super::{json, window};

/// The number is the version of the stored format.
const PREFIX: &str = "mancala.1.";

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

/// The text stored under a key.
pub fn read(key: &str) -> Option<String> {
    storage()?.get_item(&[PREFIX, key].concat()).ok()?
}

/// Stores text under a key, or removes the key.
pub fn write(key: &str, text: Option<&str>) {
    let key = [PREFIX, key].concat();
    let _ = storage().map(|storage| match text {
        Some(text) => storage.set_item(&key, text),
        None => storage.remove_item(&key),
    });
}

/// The value stored under a key, unless it is damaged.
pub fn load<T: DeserializeOwned>(key: &str) -> Option<T> {
    json::parse(&read(key)?)
}

/// Stores a value as JSON.
pub fn save(key: &str, value: &impl Serialize) {
    write(key, serde_json::to_string(value).ok().as_deref());
}
