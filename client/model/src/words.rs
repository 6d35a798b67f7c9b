//! Everything that the page says. The build script compiles it from `wording/en.ftl`.

use std::cell::Cell;

/// The text of a message, given its arguments by name: `say!(you)`, or `say!(other_sowed, name, count = ply.seeds)`.
macro_rules! say {
    ($key:ident) => { $crate::words::messages::$key };
    ($key:ident, $($name:ident $(= $value:expr)?),+) => {
        $crate::words::messages::$key { $($name: say!(@argument $name $($value)?)),+ }.text()
    };
    (@argument $name:ident $value:expr) => { $crate::words::ToArgument::to_argument(&$value) };
    (@argument $name:ident) => { $crate::words::ToArgument::to_argument(&$name) };
}

#[allow(non_camel_case_types, non_upper_case_globals, dead_code, reason = "the templates use some messages")]
pub mod messages {
    use crate::words::{Argument, fill};

    include!(concat!(env!("OUT_DIR"), "/words.rs"));
}

/// The rules of the wording's language, which the browser knows.
#[derive(Clone, Copy)]
pub struct Locale {
    /// A number's plural category, such as `one` or `few`.
    pub plural: fn(u32) -> String,
    /// A number as text.
    pub number: fn(u32) -> String,
    /// A day as text, given milliseconds since 1970.
    pub date: fn(u64) -> String,
}

thread_local!(static LOCALE: Cell<Option<Locale>> = const { Cell::new(None) });

/// Without one, numbers are plain digits and only 1 is singular.
pub fn set_locale(locale: Locale) {
    LOCALE.set(Some(locale));
}

pub fn date(ms: u64) -> String {
    LOCALE.get().map_or_else(String::new, |locale| (locale.date)(ms))
}

/// The wording's name for its language.
pub const LANGUAGE: &str = messages::language;

#[derive(Clone, Copy)]
pub enum Argument<'a> {
    Text(&'a str),
    Number(u32),
}

pub trait ToArgument {
    fn to_argument(&self) -> Argument<'_>;
}

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument<'_> {
        T::to_argument(self)
    }
}

macro_rules! arguments {
    ($($($type:ty),+ => |$value:ident| $argument:expr;)+) => {$($(
        impl ToArgument for $type {
            fn to_argument(&self) -> Argument<'_> {
                let $value = self;
                $argument
            }
        }
    )+)+};
}

arguments! {
    str, String => |text| Argument::Text(text);
    u8, u32 => |number| Argument::Number(*number as _);
    usize => |number| Argument::Number(*number as u32);
    bool => |flag| Argument::Text(if *flag { "yes" } else { "no" });
}

/// Picks a pattern's first line whose conditions hold, and puts the arguments in place of its control characters.
fn fill(pattern: &str, arguments: &[Argument]) -> String {
    let locale = LOCALE.get();
    let argument = |mark: u8| arguments.get(usize::from(mark).wrapping_sub(1));
    let holds = |condition: &str| match (condition.bytes().next().and_then(argument), condition.get(1..)) {
        (Some(&Argument::Text(text)), Some(key)) => text == key,
        (Some(&Argument::Number(number)), Some(key)) => {
            number.to_string() == key || locale.map_or(number == 1 && key == "one", |it| (it.plural)(number) == key)
        }
        _ => true,
    };
    let form = pattern.split('\n').find_map(|line| match line.split_once('\t') {
        Some((conditions, text)) => conditions.split(',').all(holds).then_some(text),
        None => Some(line),
    });
    let mut text = String::new();
    for letter in form.unwrap_or_default().chars() {
        match u8::try_from(letter).ok().and_then(argument) {
            Some(Argument::Text(value)) => text += value,
            Some(&Argument::Number(number)) => {
                text += &locale.map_or_else(|| number.to_string(), |it| (it.number)(number))
            }
            None => text.push(letter),
        }
    }
    text
}

/// Whole sentences, one after another. Empty ones are left out.
pub fn sentences(all: &[&str]) -> String {
    let mut text = String::new();
    for sentence in all.iter().filter(|sentence| !sentence.is_empty()) {
        text += if text.is_empty() { "" } else { " " };
        text += sentence;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_takes_its_plural_from_the_language_and_leaves_a_name_as_it_is() {
        let sowed = |count: u8| say!(other_sowed, name = "\u{2}\t{ $count }", count);
        assert_eq!([sowed(1), sowed(21)], ["\u{2}\t{ $count } sowed 1 seed.", "\u{2}\t{ $count } sowed 21 seeds."]);
        let plural = |number| if number % 10 == 1 { "one" } else { "other" }.to_owned();
        set_locale(Locale { plural, number: |number| format!("<{number}>"), date: |_| String::new() });
        assert_eq!(say!(you_sowed, count = 21u8), "You sowed <21> seed.");
    }
}
