//! The opening book: shares that the solver proved ahead of time.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::{Board, BySide, Position, Side};

/// Proven shares of boards. As text, a line holds a position with empty stores and south's final margin.
#[derive(Clone, Debug, Default)]
pub struct Book(BTreeMap<[[u8; 6]; 2], u8>);

/// A line of a book that cannot be read, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {0} of the book is not a position and its value")]
pub struct BookError(usize);

impl Book {
    /// The book of the 4-seed game that comes with the engine.
    pub fn shipped() -> Book {
        include_str!("book.txt").parse().expect("the shipped book is well-formed")
    }

    /// Every position, with south to move and empty stores, and its value.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (Position, i8)> {
        self.0.iter().map(|(&[south, north], &share)| {
            let position = Position::new(BySide { south, north }, BySide::default(), Some(Side::South));
            let position = position.expect("a book holds only boards from real positions");
            (position, super::margin(&position, Side::South, share))
        })
    }

    /// Whether it has this position's pits, whoever is to move and whatever the stores hold.
    pub fn contains(&self, position: &Position) -> bool {
        position.turn().is_some_and(|side| self.share(position.board(side)).is_some())
    }

    /// Adds the mover's final margin in a position. Returns `None` if it cannot be that position's value.
    pub fn insert(&mut self, position: &Position, value: i8) -> Option<()> {
        let side = position.turn()?;
        let doubled = i16::from(value) - i16::from(position.margin(side)) + i16::from(position.seeds_in_play());
        let share =
            u8::try_from(doubled / 2).ok().filter(|&share| doubled % 2 == 0 && share <= position.seeds_in_play())?;
        self.0.insert([position.pits(side), position.pits(!side)], share);
        Some(())
    }

    pub(super) fn share(&self, board: Board) -> Option<u8> {
        self.0.get(&[board.own.pits(), board.other.pits()]).copied()
    }
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries().try_for_each(|(position, value)| writeln!(f, "{position} {value}"))
    }
}

impl FromStr for Book {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Book, BookError> {
        let mut book = Book::default();
        for (line, number) in text.lines().zip(1..) {
            line.split_once(' ')
                .and_then(|(position, value)| book.insert(&position.parse().ok()?, value.parse().ok()?))
                .ok_or(BookError(number))?;
        }
        Ok(book)
    }
}
