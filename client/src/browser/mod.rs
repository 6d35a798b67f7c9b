//! Thin covers over the browser's interfaces. They call it directly, because a framework would not fit the size budget.

pub mod address;
pub mod device;
pub mod dom;
pub mod http;
pub mod json;
pub mod storage;
pub mod timer;

use wasm_bindgen::prelude::*;

/// The page's window.
pub fn window() -> web_sys::Window {
    js_sys::global().unchecked_into()
}

/// A JavaScript function that calls Rust, and is freed with its last use.
pub fn callback(handler: impl FnMut(JsValue) + 'static) -> js_sys::Function {
    // One boxed type for all, so that the glue is generated once.
    fn boxed(handler: Box<dyn FnMut(JsValue)>) -> js_sys::Function {
        Closure::wrap(handler).into_js_value().unchecked_into()
    }
    boxed(Box::new(handler))
}
