//! Requests to the server's API.

use std::rc::Rc;

use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::Response;

use super::callback;

#[wasm_bindgen]
extern "C" {
    /// A promise, as seen by plain callbacks. Futures would cost more to download.
    pub(super) type Pending;

    #[wasm_bindgen(method)]
    pub(super) fn then(this: &Pending, kept: &js_sys::Function, broken: &js_sys::Function);

    #[wasm_bindgen(js_name = fetch)]
    fn request(path: &str, options: &Object) -> Pending;
}

/// Fetches a path relative to the site's root, and passes on the status and the body. The status is 0 without an answer.
pub fn get(path: &str, done: impl Fn(u16, &str) + 'static) {
    get_as(None, path, done);
}

/// The same, for the player with this token, so that a class behind one address does not share one player's limits.
pub fn get_as(token: Option<String>, path: &str, done: impl Fn(u16, &str) + 'static) {
    fetch(token, path, Rc::new(done));
}

type Done = Rc<dyn Fn(u16, &str)>;

fn fetch(token: Option<String>, path: &str, done: Done) {
    let failed = callback({
        let done = done.clone();
        move |_| done(0, "")
    });
    let answered = callback({
        let failed = failed.clone();
        move |response| {
            let response: Response = response.unchecked_into();
            let (done, status) = (done.clone(), response.status());
            let read = callback(move |body| done(status, &body.as_string().unwrap_or_default()));
            response.text().unwrap_throw().unchecked_into::<Pending>().then(&read, &failed);
        }
    });
    let (options, headers) = (Object::new(), Object::new());
    if let Some(token) = token {
        let _ = Reflect::set(&headers, &"Authorization".into(), &["Bearer ", &token].concat().into());
    }
    let _ = Reflect::set(&options, &"headers".into(), &headers);
    request(path, &options).then(&answered, &failed);
}
