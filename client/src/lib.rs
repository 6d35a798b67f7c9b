//! The browser's side of the page: one loop that feeds the model its events, draws its frames and does its effects.
//! It decides nothing. Each program in `src/bin` becomes a wasm bundle of its own.

mod device;
mod dom;
mod effects;
mod listeners;
mod locale;
mod network;
mod queue;
mod render;
mod sound;
mod storage;

use model::{App, Effect, Event, Now, Page, Start};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::effects::Effects;
use crate::render::Renderer;

/// A fifth of the size of the standard one.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

/// Runs a page for as long as it is open.
pub fn run<P: Page + 'static>() {
    locale::install();
    let mut stored = storage::read_all();
    let (address, stamp) = device::address();
    let version = dom::find("meta[name=version]").and_then(|meta| meta.get_attribute("content")).unwrap_or_default();
    let seed = (js_sys::Math::random() * (1u64 << 53) as f64) as u64;
    let start = Start {
        base: device::base(),
        address,
        stamp,
        stored: stored.clone(),
        device: device::describe(),
        version,
        seed,
    };
    let (mut app, mut renderer, mut effects) = (App::<P>::new(start, now()), Renderer::default(), Effects::default());
    queue::start(move |event| {
        // Another tab's write can come before the news of it, and must not be overwritten.
        let latest = storage::read_all().filter(|latest| stored.as_ref() != Some(latest));
        let is_outdated = latest.is_some();
        let mut wanted = latest.map_or(Vec::new(), |latest| app.update(Event::Stored(latest), now()));
        wanted.append(&mut app.update(event, now()));
        let is_outdated = is_outdated || wanted.iter().any(|effect| matches!(effect, Effect::Store(..)));
        // Changing the address makes the browser lay the page out, which costs nothing before the drawing.
        let (after, before): (Vec<_>, _) =
            wanted.into_iter().partition(|effect| matches!(effect, Effect::Focus(_) | Effect::Reveal(_)));
        before.into_iter().for_each(|effect| effects.perform(effect, &renderer));
        renderer.draw(app.view());
        after.into_iter().for_each(|effect| effects.perform(effect, &renderer));
        if is_outdated {
            stored = storage::read_all();
        }
        effects.wake_at(app.wake_at(), now().ms);
    });
    listeners::listen();
    queue::dispatch(Event::Tick);
}

/// Tells the running page that its second download has come.
#[wasm_bindgen]
pub fn extend() {
    queue::dispatch(Event::Extended);
}

fn now() -> Now {
    Now { ms: dom::window().performance().map_or(0.0, |clock| clock.now()) as u64, date_ms: js_sys::Date::now() as u64 }
}
