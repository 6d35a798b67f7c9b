//! The page's keys in `localStorage`.

use model::STORAGE_PREFIX;
use web_sys::Storage;

use crate::dom;

fn storage() -> Option<Storage> {
    dom::window().local_storage().ok()?
}

/// `None` where storage is blocked.
pub fn read_all() -> Option<Vec<(String, String)>> {
    let storage = storage()?;
    let entry = |key: String| Some((key.strip_prefix(STORAGE_PREFIX)?.to_owned(), storage.get_item(&key).ok()??));
    Some((0..).map_while(|index| storage.key(index).ok()?).filter_map(entry).collect())
}

pub fn write(key: &str, text: Option<&str>) {
    let key = [STORAGE_PREFIX, key].concat();
    let _ = storage().map(|storage| match text {
        Some(text) => storage.set_item(&key, text),
        None => storage.remove_item(&key),
    });
}
