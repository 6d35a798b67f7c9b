//! The computer on this device. It thinks in a worker, so that the page never freezes.

use std::cell::Cell;
use std::rc::Rc;

use engine::{Level, Pit, Position};
use js_sys::Array;
use mancala_client::browser::{dom, timer};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::app::{Event, dispatch};

/// Answers a [`question`] with a pit's number. `scripts/worker.js` calls it.
#[wasm_bindgen]
pub fn think(question: &str) -> Option<u8> {
    let mut parts = question.split(' ');
    let level = *Level::ALL.get(parts.next()?.parse::<usize>().ok()?)?;
    let seed = parts.next()?.parse::<usize>().ok()?;
    Some(level.choose(&parts.next()?.parse().ok()?, seed as u64)?.number())
}

/// The same question always has the same answer, so two tabs on one game agree.
pub fn question(level: Level, seed: u32, position: &Position) -> String {
    [(level as u32).to_string(), seed.to_string(), position.to_string()].join(" ")
}

pub struct Thinker {
    worker: Option<Worker>,
    ready: Rc<Cell<bool>>,
}

impl Thinker {
    /// Starts the worker now, while there is still a network to load it from.
    pub fn start() -> Thinker {
        let ready = Rc::new(Cell::new(false));
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let address = |id| dom::by_id(id).get_attribute("content").unwrap_or_default();
        let worker = Worker::new_with_options(&address("worker"), &options).ok();
        if let Some(worker) = &worker {
            let glue = js_sys::Reflect::get(&dom::by_id("glue"), &"href".into()).unwrap_or_default();
            let _ = worker.post_message(&Array::of2(&glue, &wasm_bindgen::module()));
            let ready = ready.clone();
            dom::on(worker, "message", move |event| {
                ready.set(true);
                let answer: Array = event.unchecked_ref::<MessageEvent>().data().unchecked_into();
                if let Some(question) = answer.get(0).as_string() {
                    report(question, answer.get(1).as_f64().map(|number| number as u8));
                }
            });
        }
        Thinker { worker, ready }
    }

    /// The answer comes as an [`Event::Thought`].
    pub fn ask(&self, question: String) {
        match &self.worker {
            Some(worker) if self.ready.get() => _ = worker.post_message(&question.into()),
            // The network went before the worker had loaded.
            _ => timer::after(0, move || report(question.clone(), think(&question))),
        }
    }
}

fn report(question: String, number: Option<u8>) {
    if let Some(pit) = number.and_then(Pit::new) {
        dispatch(Event::Thought(question, pit));
    }
}
