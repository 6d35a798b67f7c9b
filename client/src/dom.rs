//! Finding and listening to elements, and calling back into Rust.

use js_sys::{Function, Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{Document, Event, EventTarget, HtmlElement, Window};

#[wasm_bindgen]
extern "C" {
    /// A promise, as seen by plain callbacks. Futures would cost more to download.
    pub type Pending;

    #[wasm_bindgen(method)]
    pub fn then(this: &Pending, kept: &Function, broken: &Function);
}

pub fn window() -> Window {
    js_sys::global().unchecked_into()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()?.map(JsCast::unchecked_into)
}

/// The event's target or its nearest ancestor that matches.
pub fn closest(event: &Event, selector: &str) -> Option<HtmlElement> {
    event.target()?.dyn_into::<web_sys::Element>().ok()?.closest(selector).ok()?.map(JsCast::unchecked_into)
}

/// Listens for as long as the target lives, also to events that do not bubble. Several names may stand between spaces.
pub fn on(target: &EventTarget, names: &str, mut handler: impl FnMut(Event) + 'static) {
    fn add(target: &EventTarget, names: &str, listener: &Function) {
        names.split(' ').for_each(|name| _ = target.add_event_listener_with_callback_and_bool(name, listener, true));
    }
    add(target, names, &callback(move |event| handler(event.unchecked_into())));
}

/// A JavaScript function that calls Rust, and is freed with its last use.
pub fn callback(handler: impl FnMut(JsValue) + 'static) -> Function {
    // One boxed type for all, so that the glue is generated once.
    fn boxed(handler: Box<dyn FnMut(JsValue)>) -> Function {
        Closure::wrap(handler).into_js_value().unchecked_into()
    }
    boxed(Box::new(handler))
}

pub fn object(fields: &[(&str, &JsValue)]) -> Object {
    let object = Object::new();
    fields.iter().for_each(|&(name, value)| _ = Reflect::set(&object, &name.into(), value));
    object
}
