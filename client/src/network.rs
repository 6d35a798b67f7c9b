//! The socket and HTTP requests.

use model::{Event, SocketEvent};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Response, WebSocket};

use crate::dom::{self, Pending, callback};
use crate::queue::dispatch;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = fetch)]
    fn request(path: &str, options: &js_sys::Object) -> Pending;
}

/// Dropping it closes it.
pub struct Socket(WebSocket);

impl Socket {
    pub fn open(number: u32, base: &str) -> Option<Socket> {
        let socket = WebSocket::new(&["ws", base.strip_prefix("http")?, "ws"].concat()).ok()?;
        socket.set_onopen(Some(&callback(move |_| dispatch(Event::Socket(number, SocketEvent::Opened)))));
        socket.set_onclose(Some(&callback(move |_| dispatch(Event::Socket(number, SocketEvent::Closed)))));
        socket.set_onmessage(Some(&callback(move |event| {
            let text = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
            dispatch(Event::Socket(number, SocketEvent::Received(text)));
        })));
        Some(Socket(socket))
    }

    pub fn send(&self, text: &str) {
        let _ = self.0.send_with_str(text);
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = self.0.close();
    }
}

pub fn fetch(number: u32, method: &str, path: &str, token: Option<String>, body: Option<String>) {
    let failed = move || callback(move |_| dispatch(Event::Fetched(number, 0, String::new())));
    let answered = callback(move |response| {
        let response: Response = response.unchecked_into();
        let status = response.status();
        let read = callback(move |body| dispatch(Event::Fetched(number, status, body.as_string().unwrap_or_default())));
        response.text().unwrap_throw().unchecked_into::<Pending>().then(&read, &failed());
    });
    let headers =
        token.map_or(JsValue::UNDEFINED, |token| dom::object(&[(protocol::TOKEN_HEADER, &token.into())]).into());
    request(path, &dom::object(&[("method", &method.into()), ("headers", &headers), ("body", &body.into())]))
        .then(&answered, &failed());
}
