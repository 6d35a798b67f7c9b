//! Reads JSON into serde types, leaving out whatever cannot be read.
//!
//! A field with a value that this release does not know gets its default, and a list loses only the item that holds
//! it. serde_json's reader would fail the whole, and would be a quarter of the download.

use std::cell::Cell;
use std::{fmt, slice};

use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};

/// What can be read of some JSON.
pub fn read<T: DeserializeOwned>(text: &str) -> Option<T> {
    Json::parse(text)?.read().map(|(value, _)| value)
}

pub fn write(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

#[derive(Default)]
pub struct Json {
    /// Its name in the object that holds it.
    name: String,
    /// A quote, bracket or brace, or nothing for a number or another bare word.
    opening: Option<char>,
    text: String,
    children: Vec<Json>,
    left_out: Cell<bool>,
}

impl Json {
    pub fn parse(mut text: &str) -> Option<Json> {
        value(&mut text).filter(|_| text.trim_ascii().is_empty())
    }

    /// The value, and whether all of it could be read. Each failure leaves out the innermost thing that failed.
    pub fn read<T: DeserializeOwned>(&self) -> Option<(T, bool)> {
        let mut is_whole = true;
        loop {
            match T::deserialize(self) {
                Ok(value) => return Some((value, is_whole)),
                Err(Unreadable::Within) => is_whole = false,
                Err(Unreadable::Itself) => return None,
            }
        }
    }

    pub fn field(&self, name: &str) -> Option<&Json> {
        self.children.iter().find(|child| child.name == name)
    }

    fn opened_by(&self, opening: Option<char>) -> Read<&Json> {
        if self.opening == opening { Ok(self) } else { Err(Unreadable::Itself) }
    }

    fn word<T: std::str::FromStr>(&self) -> Read<T> {
        self.opened_by(None)?.text.parse().map_err(|_| Unreadable::Itself)
    }

    fn children(&self, opening: char) -> Read<Children<'_>> {
        Ok(Children { rest: self.opened_by(Some(opening))?.children.iter(), current: self })
    }
}

fn skip(rest: &mut &str, letter: char) -> bool {
    *rest = rest.trim_ascii_start();
    rest.strip_prefix(letter).map(|after| *rest = after).is_some()
}

fn value(rest: &mut &str) -> Option<Json> {
    let mut json = Json { opening: ['"', '[', '{'].into_iter().find(|&letter| skip(rest, letter)), ..Json::default() };
    match json.opening {
        Some('"') => json.text = string(rest)?,
        Some(opening) => {
            while !skip(rest, if opening == '[' { ']' } else { '}' }) {
                (json.children.is_empty() || skip(rest, ',')).then_some(())?;
                let mut child = value(rest)?;
                if opening == '{' {
                    skip(rest, ':').then_some(())?;
                    child = Json { name: child.text, ..value(rest)? };
                }
                json.children.push(child);
            }
        }
        None => {
            let length = rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
            let (word, after) = rest.split_at_checked(length).filter(|_| length > 0)?;
            (json.text, *rest) = (word.to_owned(), after);
        }
    }
    Some(json)
}

fn string(rest: &mut &str) -> Option<String> {
    let (mut letters, mut text, mut high_half) = (rest.chars(), String::new(), 0);
    loop {
        let code = match letters.next()? {
            '"' => break,
            '\\' => match letters.next()? {
                'b' => 8,
                'f' => 12,
                'n' => 10,
                'r' => 13,
                't' => 9,
                'u' => (0..4).try_fold(0, |code, _| Some(code * 16 + letters.next()?.to_digit(16)?))?,
                letter => letter.into(),
            },
            letter => letter.into(),
        };
        match code {
            0xd800..0xdc00 => high_half = 0x10000 + (code - 0xd800) * 0x400,
            0xdc00..0xe000 => text.push(char::from_u32(high_half + code - 0xdc00)?),
            _ => text.push(char::from_u32(code)?),
        }
    }
    *rest = letters.as_str();
    Some(text)
}

#[derive(Debug)]
pub enum Unreadable {
    Itself,
    /// Something inside has been left out, so another try may succeed.
    Within,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("unreadable")
    }
}

impl std::error::Error for Unreadable {}

impl de::Error for Unreadable {
    fn custom<T>(_: T) -> Unreadable {
        Unreadable::Itself
    }
}

type Read<T> = Result<T, Unreadable>;

/// Each kind of request calls one visitor method, so the compiler drops the others from every derived type.
macro_rules! answer {
    ($($($request:ident $(($($unused:ty),+))?)+ => |$json:ident, $visitor:ident| $answer:expr;)+) => {$($(
        fn $request<V: Visitor<'de>>(self, $($(_: $unused,)+)? $visitor: V) -> Read<V::Value> {
            let $json = self;
            $answer
        }
    )+)+};
}

impl<'de> de::Deserializer<'de> for &Json {
    type Error = Unreadable;

    answer! {
        deserialize_bool => |json, visitor| visitor.visit_bool(json.word()?);
        deserialize_u8 deserialize_u32 deserialize_u64 deserialize_i8 => |json, visitor| visitor.visit_i64(json.word()?);
        deserialize_string => |json, visitor| visitor.visit_string(json.opened_by(Some('"'))?.text.clone());
        deserialize_option => |json, visitor| {
            if json.opening.is_none() && json.text == "null" { visitor.visit_none() } else { visitor.visit_some(json) }
        };
        deserialize_seq deserialize_tuple(usize) => |json, visitor| visitor.visit_seq(json.children('[')?);
        deserialize_struct(&str, &[&str]) => |json, visitor| visitor.visit_map(json.children('{')?);
        deserialize_newtype_struct(&str) => |json, visitor| visitor.visit_newtype_struct(json);
        deserialize_enum(&str, &[&str]) => |json, visitor| visitor.visit_enum(json);
        deserialize_ignored_any => |_json, visitor| visitor.visit_unit();
        deserialize_any => |_json, _visitor| Err(Unreadable::Itself);
    }

    serde::forward_to_deserialize_any!(u16 i16 i32 i64 f32 f64 char str bytes byte_buf unit unit_struct tuple_struct map identifier);
}

struct Children<'a> {
    rest: slice::Iter<'a, Json>,
    current: &'a Json,
}

impl Children<'_> {
    fn advance(&mut self) -> bool {
        self.rest.find(|child| !child.left_out.get()).map(|child| self.current = child).is_some()
    }

    fn leave_out(&self, cause: Unreadable) -> Unreadable {
        self.current.left_out.set(matches!(cause, Unreadable::Itself));
        Unreadable::Within
    }
}

impl<'de> de::SeqAccess<'de> for Children<'_> {
    type Error = Unreadable;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.advance().then(|| de::MapAccess::next_value_seed(self, seed)).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Children<'_> {
    type Error = Unreadable;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.advance().then(|| seed.deserialize(de::value::StrDeserializer::new(&self.current.name))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        seed.deserialize(self.current).map_err(|cause| self.leave_out(cause))
    }
}

/// A variant is a plain string, or an object that names it in `type`.
impl<'de> de::EnumAccess<'de> for &Json {
    type Error = Unreadable;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Self)> {
        Ok((seed.deserialize(de::value::StrDeserializer::new(&self.field("type").unwrap_or(self).text))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for &Json {
    type Error = Unreadable;

    fn unit_variant(self) -> Read<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, _: V) -> Read<V::Value> {
        Err(Unreadable::Itself)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Read<V::Value> {
        visitor.visit_map(self.children('{')?)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use protocol::{History, RoomKind, State};
    use serde_json::json;

    use super::*;

    type Sample = (Vec<Option<String>>, u32, i8, bool);

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_reads_what_serde_json_writes_and_no_part_of_it(text in "(?s).*", mut sample: Sample, cut: usize) {
            sample.0.push(Some(text));
            for written in [write(&sample), serde_json::to_string_pretty(&sample).unwrap()] {
                prop_assert_eq!(read::<Sample>(&written), Some(sample.clone()));
                prop_assert_eq!(written.get(..cut % written.len()).and_then(read::<Sample>), None);
            }
        }
    }

    #[test]
    fn escapes_are_undone() {
        assert_eq!(read::<String>(r#""\u00e9\ud83d\ude00\/\b\f""#).unwrap(), "é😀/\u{8}\u{c}");
    }

    #[test]
    fn an_unknown_value_costs_only_the_field_or_item_that_cannot_do_without_it() {
        let start = "4,4,4,4,4,4/0/4,4,4,4,4,4/0/s";
        let seat = json!({"pits": [4, 4, 4, 4, 4, 4], "store": 0, "name": "Master", "online": true, "wins": 1, "computer": "master"});
        let state = json!({"room": "K7QM2XPD", "game": 1, "ply": 1, "rev": 1, "start": start, "moves": "3", "south": seat,
            "north": seat, "draws": 0, "spectators": 0, "kind": "arena", "offer": {"kind": "swap", "by": "south"},
            "result": {"winner": "north", "reason": "adjudicated"}, "new": [1.5e3, {}]});
        let state: State = read(&state.to_string()).unwrap();
        assert_eq!(
            (state.kind, state.offer, state.north.computer, state.north.wins),
            (RoomKind::Friend, None, None, 1)
        );
        assert_eq!(state.result.unwrap().winner, Some(engine::Side::North));

        let open = |seat| json!({"room": "K7QM2XPD", "seat": seat, "position": start});
        let history = json!({"open": [open("east"), open("south")], "finished": [], "more": false,
            "record": {"wins": 1, "losses": 0, "draws": 0}});
        assert_eq!(read::<History>(&history.to_string()).unwrap().open.len(), 1);
    }
}
