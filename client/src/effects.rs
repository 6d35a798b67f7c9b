//! Does what the model asks for.

use engine::Pit;
use model::{Effect, Event};
use wasm_bindgen::prelude::*;

use crate::dom::{self, callback};
use crate::network::{self, Socket};
use crate::queue::dispatch;
use crate::render::Renderer;
use crate::{device, sound, storage};

#[wasm_bindgen]
extern "C" {
    /// In `scripts/start.js`, which has the worker.
    #[wasm_bindgen(js_name = askComputer)]
    fn ask_computer(question: &str, answer: &js_sys::Function);

    #[wasm_bindgen(js_name = Element)]
    type Scrollable;
    #[wasm_bindgen(method, js_name = scrollIntoView)]
    fn scroll_into_view(this: &Scrollable, options: &js_sys::Object);
}

#[derive(Default)]
pub struct Effects {
    socket: Option<Socket>,
    timer: i32,
}

impl Effects {
    pub fn perform(&mut self, effect: Effect, page: &Renderer) {
        let window = dom::window();
        match effect {
            Effect::Store(key, text) => storage::write(&key, text.as_deref()),
            Effect::Connect(number) => self.socket = Socket::open(number, &device::base()),
            Effect::Disconnect => self.socket = None,
            Effect::Send(text) => self.socket.iter().for_each(|socket| socket.send(&text)),
            Effect::Fetch { number, method, path, token, body } => network::fetch(number, method, &path, token, body),
            Effect::Address { address, stamp, is_new } => device::show_address(&address, &stamp, is_new),
            Effect::Load(address) => _ = window.location().assign(&(device::base() + &address)),
            Effect::Reload => _ = window.location().reload(),
            Effect::Think(question) => ask_computer(
                &question.clone(),
                &callback(move |number| {
                    if let Some(pit) = number.as_f64().and_then(|number| Pit::new(number as u8)) {
                        dispatch(Event::Thought(question.clone(), pit));
                    }
                }),
            ),
            Effect::Sound(sound) => sound::play(sound),
            Effect::Focus(node) => _ = page.element(node).focus(),
            Effect::Reveal(node) => page
                .element(node)
                .unchecked_ref::<Scrollable>()
                .scroll_into_view(&dom::object(&[("block", &"nearest".into())])),
            Effect::Copy(block, field) if device::copy(page.element(field).unchecked_ref()) => {
                dispatch(Event::Copied(block))
            }
            Effect::Copy(..) => {}
            Effect::Share(text, link) => device::share(text, &link),
            Effect::PreventDefault => window.event().unchecked_ref::<web_sys::Event>().prevent_default(),
        }
    }

    /// A hidden tab's timers run only once a minute if each sets the next, so a message stands between them.
    pub fn wake_at(&mut self, time: Option<u64>, now: u64) {
        thread_local!(static WAKE: js_sys::Function = callback(|_| _ = dom::window().post_message(&JsValue::NULL, "/")));
        let window = dom::window();
        window.clear_timeout_with_handle(self.timer);
        if let Some(ms) = time.map(|time| time.saturating_sub(now) as i32) {
            self.timer =
                WAKE.with(|wake| window.set_timeout_with_callback_and_timeout_and_arguments_0(wake, ms)).unwrap_or(0);
        }
    }
}
