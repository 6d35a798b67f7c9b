//! No text may make a parser panic, and whatever one accepts must be written and read back the same.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use engine::{Game, Position};
use protocol::{ClientMessage, RoomCode};

fn round_trip<T: FromStr<Err: Display + Debug> + Display + Debug + PartialEq>(text: &str) -> Option<T> {
    let value = text.parse::<T>().inspect_err(|error| assert!(!error.to_string().is_empty())).ok()?;
    assert_eq!(value.to_string().parse::<T>().unwrap(), value);
    Some(value)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip::<RoomCode>(text);
    round_trip::<Game>(text);
    if let Some(position) = round_trip::<Position>(text) {
        for pit in position.legal_pits() {
            assert_eq!(position.play(pit).unwrap().after.total_seeds(), position.total_seeds());
        }
    }
    if let Ok(message) = serde_json::from_str::<ClientMessage>(text) {
        assert_eq!(serde_json::from_str::<ClientMessage>(&serde_json::to_string(&message).unwrap()).unwrap(), message);
    }
});
