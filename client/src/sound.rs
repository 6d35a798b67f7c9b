//! Quiet sounds, synthesized so that there is nothing to download.

use std::cell::OnceCell;

use model::Sound;
use wasm_bindgen::JsValue;
use web_sys::AudioContext;

thread_local!(static CONTEXT: OnceCell<Option<AudioContext>> = const { OnceCell::new() });

/// Browsers let sound begin only inside a gesture.
pub fn allow() {
    CONTEXT.with(|context| context.get().into_iter().flatten().for_each(|context| _ = context.resume()));
}

pub fn play(sound: Sound) {
    let Some(context) = CONTEXT.with(|context| context.get_or_init(|| AudioContext::new().ok()).clone()) else {
        return;
    };
    // Before any gesture the context's clock stands still, and what is scheduled would all sound at once later.
    if context.current_time() == 0.0 {
        return;
    }
    let knock;
    let (pitches, seconds): (&[f32], f64) = match sound {
        Sound::Silence => return,
        Sound::Seed(others) => {
            knock = [520.0 + 28.0 * others.min(16) as f32];
            (&knock, 0.07)
        }
        Sound::ExtraTurn => (&[659.0, 880.0], 0.3),
        Sound::Capture => (&[392.0, 523.0, 659.0], 0.25),
        Sound::Win => (&[523.0, 659.0, 784.0, 1047.0], 0.6),
        Sound::End => (&[440.0, 349.0], 0.5),
        Sound::Call => (&[784.0, 988.0], 0.35),
    };
    for (nth, &pitch) in pitches.iter().enumerate() {
        let _ = strike(&context, pitch, context.current_time() + 0.09 * nth as f64, seconds);
    }
}

/// A note that starts at once and dies away, like struck wood.
fn strike(context: &AudioContext, pitch: f32, at: f64, seconds: f64) -> Result<(), JsValue> {
    let (tone, volume) = (context.create_oscillator()?, context.create_gain()?);
    tone.frequency().set_value(pitch);
    volume.gain().set_value_at_time(0.09, at)?.exponential_ramp_to_value_at_time(0.0005, at + seconds)?;
    tone.connect_with_audio_node(&volume)?.connect_with_audio_node(&context.destination())?;
    tone.start_with_when(at)?;
    tone.stop_with_when(at + seconds)
}
