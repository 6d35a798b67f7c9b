//! Hands events to the loop one at a time. One that arises meanwhile, as a change of focus can, waits its turn.

use std::cell::RefCell;

use model::Event;

type Handler = Box<dyn FnMut(Event)>;

thread_local! {
    static HANDLER: RefCell<Option<Handler>> = const { RefCell::new(None) };
    static WAITING: RefCell<Vec<Event>> = const { RefCell::new(Vec::new()) };
}

pub fn start(handler: impl FnMut(Event) + 'static) {
    HANDLER.set(Some(Box::new(handler)));
}

pub fn dispatch(event: Event) {
    WAITING.with_borrow_mut(|waiting| waiting.insert(0, event));
    if let Some(mut handler) = HANDLER.take() {
        while let Some(event) = WAITING.with_borrow_mut(Vec::pop) {
            handler(event);
        }
        HANDLER.set(Some(handler));
    }
}
