//! The dialog in which a game's terms are chosen. The screen that opens it shows the rows that apply.

use engine::Position;
use protocol::{First, Setup, TimeControl};

use crate::context::Context;
use crate::frame::Frame;
use crate::markup::id;
use crate::shell::Shell;

pub fn open(current: Setup, shell: &mut Shell) {
    let seconds = |ms: u32| (ms / 1000).to_string();
    let clock = current.clock.map(|clock| seconds(clock.initial_ms) + "+" + &seconds(clock.increment_ms));
    shell.set_field(id::OPTION_SEEDS, Some(&u8::from(current.seeds.unwrap_or_default()).to_string()));
    shell.set_field(id::OPTION_CLOCK, clock.as_deref());
    shell.set_field(id::OPTION_PUBLIC, current.public.then_some("on"));
    shell.set_field(id::OPTION_POSITION, None);
    shell.open(id::OPTIONS);
}

/// The terms in the dialog, which then closes. A fault is shown instead.
pub fn take(shell: &mut Shell) -> Option<Setup> {
    let position = Some(shell.text(id::OPTION_POSITION)).filter(|text| !text.trim().is_empty());
    let position = shell.check(position.map(playable).transpose())?;
    let milliseconds = |seconds: &str| seconds.parse::<u32>().ok().map(|seconds| seconds * 1000);
    let clock = shell.text(id::OPTION_CLOCK).split_once('+').and_then(|(initial, increment)| {
        Some(TimeControl { initial_ms: milliseconds(initial)?, increment_ms: milliseconds(increment)? })
    });
    let first = match shell.text(id::OPTION_FIRST) {
        "opponent" => First::Opponent,
        "random" => First::Random,
        _ => First::Me,
    };
    let seeds = shell.text(id::OPTION_SEEDS).parse::<u8>().ok().and_then(|count| count.try_into().ok());
    let public = !shell.text(id::OPTION_PUBLIC).is_empty();
    Some(Setup { seeds, first: Some(first), position, public, clock, ..Setup::default() })
}

/// Reads a position from which a game can start, or says what is wrong with it.
pub fn playable(text: &str) -> Result<Position, String> {
    let position = text.parse::<Position>().map_err(|cause| say!(bad_position, cause = cause.to_string()))?;
    position.turn().map(|_| position).ok_or_else(|| say!(position_over).to_owned())
}

pub fn view(cx: &Context, frame: &mut Frame) {
    if cx.shell.is_open(id::OPTIONS) {
        for field in [id::OPTION_SEEDS, id::OPTION_CLOCK, id::OPTION_FIRST, id::OPTION_POSITION] {
            cx.shell.view_field(field, frame);
        }
        frame.at(id::OPTION_PUBLIC).checked(!cx.shell.text(id::OPTION_PUBLIC).is_empty());
    }
}

/// Offers to list the game publicly, unless the host lists them all.
pub fn offer_listing(cx: &Context, frame: &mut Frame) {
    frame.at(id::OPTION_PUBLIC_ROW).show(!cx.is_classroom());
}
