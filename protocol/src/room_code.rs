//! The short code that names a room.

use std::fmt;
use std::str::FromStr;

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 8;

/// Eight characters of Crockford's base 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomCode(u64);

/// Text that cannot be a room's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a room code is 8 letters and digits, such as K7QM2XPD")]
pub struct RoomCodeError;

impl RoomCode {
    /// The code made of a number's lowest 40 bits.
    pub const fn from_bits(bits: u64) -> RoomCode {
        RoomCode(bits & ((1 << (5 * LENGTH)) - 1))
    }

    /// The code as a 40-bit number.
    pub const fn bits(self) -> u64 {
        self.0
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: [u8; LENGTH] =
            std::array::from_fn(|place| ALPHABET[(self.0 >> (5 * (LENGTH - 1 - place)) & 31) as usize]);
        f.write_str(str::from_utf8(&letters).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for RoomCode {
    type Err = RoomCodeError;

    /// Reads a code as people type it, or takes it from a pasted link to the room.
    fn from_str(text: &str) -> Result<RoomCode, RoomCodeError> {
        let text = text.to_ascii_uppercase();
        let parts = || text.split(['/', '?', '#']);
        let after_r = parts().skip(1).zip(parts().skip(2)).filter(|&(part, _)| part == "R").last();
        let code = after_r.map_or(text.as_str(), |(_, code)| code);
        let is_separator = |letter: char| letter.is_whitespace() || matches!(letter, '-' | '\u{2010}'..='\u{2015}');
        let (mut bits, mut length) = (0, 0);
        for letter in code.chars().filter(|&letter| !is_separator(letter)) {
            let letter = match letter {
                'O' => '0',
                'I' | 'L' => '1',
                other => other,
            };
            let digit = ALPHABET.iter().position(|&known| char::from(known) == letter).ok_or(RoomCodeError)?;
            bits = bits << 5 | digit as u64;
            length += 1;
        }
        if length == LENGTH { Ok(RoomCode(bits)) } else { Err(RoomCodeError) }
    }
}

engine::serde_as_text!(RoomCode, "Eight characters of Crockford's base 32.");
