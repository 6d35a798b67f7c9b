//! Turns what happens in the browser into the model's events. `docs/page.md` lists the attributes that ask for them.

use model::{Action, Event, Focus, Id, KeyPress, Pointer};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement, KeyboardEvent, PointerEvent};

use crate::dom::{self, closest, on};
use crate::queue::dispatch;
use crate::{device, sound};

const DOUBLE_TAP_MS: f64 = 400.0;
const DOUBLE_TAP_PIXELS: i32 = 32;

pub fn listen() {
    let (window, document) = (dom::window(), dom::document());
    on(&window, "message storage", |_| dispatch(Event::Tick));
    on(&window, "online offline pageshow visibilitychange", |_| dispatch(Event::Woke));
    on(&window, "visibilitychange", |_| dispatch(Event::Device(device::describe())));
    for query in device::QUERIES.into_iter().filter_map(device::media) {
        on(&query, "change", |_| dispatch(Event::Device(device::describe())));
    }
    on(&window, "popstate", |_| {
        let (address, stamp) = device::address();
        dispatch(Event::Returned(address, stamp));
    });
    ignore_second_taps();
    on(&document, "click keyup", |event| _ = event.is_trusted().then(sound::allow));
    on(&document, "click", |event| _ = click(&event));
    on(&document, "input change", |event| _ = typed(&event));
    on(&document, "submit", |event| {
        event.prevent_default();
        press(&event, "data-submit-action");
    });
    on(&document, "close", |_| {
        if dom::find("dialog[open]").is_none() {
            dispatch(Event::Dialog(None));
        }
    });
    on(&document, "keydown", |event| key_down(event.unchecked_ref()));
    on(&document, "focusout", |_| dispatch(Event::Focused(Focus::default())));
    on(&document, "focusin", |event| {
        // A number that is tapped is typed over, not added to.
        closest(&event, "[inputmode=numeric]")
            .into_iter()
            .for_each(|field| field.unchecked_ref::<HtmlInputElement>().select());
        let within = closest(&event, "[id]").and_then(|element| Id::parse(&element.id()));
        dispatch(Event::Focused(Focus {
            within,
            place: place(&event),
            visible: closest(&event, ":focus-visible").is_some(),
        }));
    });
    dom::find("#board").into_iter().for_each(listen_to_board);
}

/// The second half of a double tap must not press what the first has put under the finger.
fn ignore_second_taps() {
    let mut last: Option<PointerEvent> = None;
    on(&dom::window(), "click", move |event| {
        let click: PointerEvent = event.unchecked_into();
        let is_second = last.as_ref().is_some_and(|first| {
            let distance = (click.client_x() - first.client_x()).abs() + (click.client_y() - first.client_y()).abs();
            let control = |event: &PointerEvent| closest(event, "a,button,label");
            click.time_stamp() - first.time_stamp() < DOUBLE_TAP_MS
                && distance < DOUBLE_TAP_PIXELS
                && control(&click) != control(first)
        });
        // A key's click has no detail.
        if click.detail() > 0 && is_second {
            click.prevent_default();
            click.stop_propagation();
        } else if click.detail() > 0 {
            last = Some(click);
        }
    });
}

fn listen_to_board(board: HtmlElement) {
    on(&board, "contextmenu", |event| event.prevent_default());
    on(&board, "pointerout", |_| dispatch(Event::Pointer(Pointer::Over, None)));
    on(&board, "pointerover", |event| dispatch(Event::Pointer(Pointer::Over, place(&event))));
    on(&board, "pointerdown", |event| {
        let is_mouse = event.unchecked_ref::<PointerEvent>().pointer_type() == "mouse";
        dispatch(Event::Pointer(if is_mouse { Pointer::MouseDown } else { Pointer::FingerDown }, None));
    });
    on(&board, "click", |event| {
        let by_pointer = event.unchecked_ref::<PointerEvent>().detail() > 0;
        dispatch(Event::Pointer(if by_pointer { Pointer::Click } else { Pointer::KeyClick }, place(&event)));
    });
}

/// The value of an attribute, on the event's target or the nearest ancestor that has it.
fn attribute(event: &web_sys::Event, name: &str) -> Option<String> {
    closest(event, &["[", name, "]"].concat())?.get_attribute(name)
}

fn place(event: &web_sys::Event) -> Option<usize> {
    attribute(event, "data-place")?.parse().ok()
}

fn click(event: &web_sys::Event) -> Option<()> {
    // A dialog's content fills it, so a click that reaches the dialog itself was outside.
    let control = closest(event, "[data-action],[data-open],[data-close],.sheet,dialog")?;
    let (click, link): (&PointerEvent, _) = (event.unchecked_ref(), control.get_attribute("href"));
    if closest(event, ".sheet").as_ref() == Some(&control)
        || link.is_some() && (click.ctrl_key() || click.meta_key() || click.shift_key())
    {
        return None;
    }
    event.prevent_default();
    if control.has_attribute("aria-disabled") {
        return None;
    }
    // Read first, because closing a dialog may redraw the control.
    let (action, value) = (control.get_attribute("data-action"), control.get_attribute("data-value").or(link));
    if !control.has_attribute("data-stay") {
        dispatch(Event::Dialog(control.get_attribute("data-open").and_then(|id| Id::parse(&id))));
    }
    dispatch(Event::Pressed(Action::parse(&action?)?, value.unwrap_or_default()));
    Some(())
}

fn press(event: &web_sys::Event, kind: &str) {
    if let Some(action) = attribute(event, kind).and_then(|name| Action::parse(&name)) {
        dispatch(Event::Pressed(action, String::new()));
    }
}

/// Fields with no id of their own are reported together, as lines, under the id of the element that holds them.
fn typed(event: &web_sys::Event) -> Option<()> {
    let (holder, is_final) = (closest(event, "[id]")?, event.type_() == "change");
    let value = |field: &HtmlInputElement| {
        if field.type_() == "checkbox" && !field.checked() { String::new() } else { field.value() }
    };
    let mut text = String::new();
    match holder.first_element_child().filter(|_| closest(event, "input:not([id])").is_some()) {
        None => text = value(holder.unchecked_ref()),
        first => std::iter::successors(first, |field| field.next_element_sibling())
            .for_each(|field| text += &(value(field.unchecked_ref()) + "\n")),
    }
    if is_final || closest(event, "select").is_none() {
        dispatch(Event::Typed(Id::parse(&holder.id())?, text));
    }
    is_final.then(|| press(event, "data-change-action"))
}

fn key_down(event: &KeyboardEvent) {
    if !(event.ctrl_key() || event.alt_key() || event.meta_key()) && closest(event, "input,textarea").is_none() {
        dispatch(Event::Key(KeyPress { name: event.key(), repeats: event.repeat() }));
    }
}
