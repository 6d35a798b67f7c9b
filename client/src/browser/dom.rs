//! Finding, changing and listening to elements. Setters leave alone what is already right, so they can run on every
//! render without waking screen readers.

use wasm_bindgen::prelude::*;
use web_sys::{Document, Event, EventTarget, HtmlElement, HtmlInputElement, HtmlTemplateElement};

use super::{callback, window};

/// The page's document.
pub fn document() -> Document {
    window().document().unwrap_throw()
}

/// An element that the page's markup is known to have.
pub fn by_id(id: &str) -> HtmlElement {
    document().get_element_by_id(id).expect_throw(id).unchecked_into()
}

/// A descendant that the markup is known to have.
pub fn inside(parent: &HtmlElement, selector: &str) -> HtmlElement {
    parent.query_selector(selector).ok().flatten().expect_throw(selector).unchecked_into()
}

/// The first element that matches.
pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()?.map(JsCast::unchecked_into)
}

/// The event's target or its nearest ancestor that matches.
pub fn closest(event: &Event, selector: &str) -> Option<HtmlElement> {
    let target: web_sys::Element = event.target()?.dyn_into().ok()?;
    target.closest(selector).ok()?.map(JsCast::unchecked_into)
}

/// Adds a new element as the parent's last child.
pub fn append(parent: &HtmlElement, tag: &str, class: &str) -> HtmlElement {
    let element = document().create_element(tag).unwrap_throw();
    element.set_class_name(class);
    parent.append_child(&element).unwrap_throw().unchecked_into()
}

/// Adds a copy of a `<template>`'s element as the parent's last child.
pub fn append_copy(parent: &HtmlElement, template_id: &str) -> HtmlElement {
    let template: HtmlTemplateElement = by_id(template_id).unchecked_into();
    let copy = template.content().first_element_child().unwrap_throw().clone_node_with_deep(true).unwrap_throw();
    parent.append_child(&copy).unwrap_throw().unchecked_into()
}

/// Makes an element hold this text.
pub fn write(element: &HtmlElement, text: &str) {
    if element.text_content().as_deref() != Some(text) {
        element.set_text_content(Some(text));
    }
}

/// Makes the element with this id hold this text.
pub fn text(id: &str, text: &str) {
    write(&by_id(id), text);
}

/// Sets or removes an attribute.
pub fn attribute(element: &HtmlElement, name: &str, value: Option<&str>) {
    if element.get_attribute(name).as_deref() != value {
        let _ = match value {
            Some(value) => element.set_attribute(name, value),
            None => element.remove_attribute(name),
        };
    }
}

/// Sets or removes an attribute that has no value.
pub fn flag(element: &HtmlElement, name: &str, on: bool) {
    attribute(element, name, on.then_some(""));
}

/// Shows or hides the element with this id.
pub fn show(id: &str, shown: bool) {
    flag(&by_id(id), "hidden", !shown);
}

/// Enables or disables a button, which keeps the focus if it has it.
pub fn enable(id: &str, enabled: bool) {
    attribute(&by_id(id), "aria-disabled", (!enabled).then_some("true"));
}

/// Sets an element's style to these custom properties, which hold plain numbers.
pub fn set_numbers(element: &HtmlElement, numbers: &[(&str, i32)]) {
    let mut css = String::new();
    for (name, number) in numbers {
        css += &["--", name, ":", &number.to_string(), ";"].concat();
    }
    element.style().set_css_text(&css);
}

/// The `<input>` or `<select>` with this id.
pub fn field(id: &str) -> HtmlInputElement {
    by_id(id).unchecked_into()
}

/// Whether a media query holds.
pub fn media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// Listens for as long as the target lives.
pub fn on(target: &EventTarget, event: &str, mut handler: impl FnMut(Event) + 'static) {
    let _ = target.add_event_listener_with_callback(event, &callback(move |event| handler(event.unchecked_into())));
}
