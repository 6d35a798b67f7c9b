//! The values that cross to and from either database.

use anyhow::anyhow;
use protocol::RoomCode;
use serde::de::DeserializeOwned;

use super::{StoreError, StoreResult};
use crate::player::PlayerId;
use crate::time::{ServiceTime, WallTime};

/// Every column is a `BIGINT` or `TEXT`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Null,
    Int(i64),
    Text(String),
    /// An array parameter, which only PostgreSQL takes.
    List(Vec<Value>),
}

/// Builds a statement's parameters, `$1` first.
macro_rules! params {
    ($($value:expr),* $(,)?) => { vec![$($crate::store::sql::Value::from($value)),*] };
}
pub(super) use params;

macro_rules! into_value {
    ($($type:ty: |$value:ident| $converted:expr;)*) => {$(
        impl From<$type> for Value {
            fn from($value: $type) -> Value {
                $converted
            }
        }
    )*};
}

into_value! {
    i64: |number| Value::Int(number);
    u32: |number| Value::Int(number.into());
    bool: |flag| Value::Int(flag.into());
    String: |text| Value::Text(text);
    RoomCode: |code| Value::Int(code.bits() as i64);
    PlayerId: |player| Value::Text(player.to_string());
    WallTime: |time| Value::Int(time.0);
    ServiceTime: |time| Value::Int(time.0);
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Value {
        Value::List(values.into_iter().map(Into::into).collect())
    }
}

#[derive(Debug)]
pub struct Row(pub Vec<Value>);

impl Row {
    pub fn int(&self, column: usize) -> StoreResult<i64> {
        match self.0.get(column) {
            Some(&Value::Int(number)) => Ok(number),
            _ => Err(StoreError::new(anyhow!("column {column} holds no number"))),
        }
    }

    pub fn text(&self, column: usize) -> StoreResult<&str> {
        match self.0.get(column) {
            Some(Value::Text(text)) => Ok(text),
            _ => Err(StoreError::new(anyhow!("column {column} holds no text"))),
        }
    }

    pub fn code(&self, column: usize) -> StoreResult<RoomCode> {
        Ok(RoomCode::from_bits(self.int(column)? as u64))
    }

    pub fn json<T: DeserializeOwned>(&self, column: usize) -> StoreResult<T> {
        serde_json::from_str(self.text(column)?).map_err(StoreError::new)
    }
}

/// The room codes in the first column.
pub fn codes(rows: &[Row]) -> StoreResult<Vec<RoomCode>> {
    rows.iter().map(|row| row.code(0)).collect()
}

/// A list of columns, each a name and a type.
pub type Columns<'a> = &'a [(&'a str, &'a str)];

/// `a, b, c`, each with a prefix.
pub fn names(columns: Columns, prefix: &str) -> String {
    columns.iter().map(|(name, _)| format!("{prefix}{name}")).collect::<Vec<_>>().join(", ")
}

/// An array parameter for each column, for PostgreSQL's `unnest`.
pub fn arrays(columns: Columns, first: usize) -> String {
    columns.iter().zip(first..).map(|((_, kind), number)| format!("${number}::{kind}[]")).collect::<Vec<_>>().join(", ")
}

/// Adds a row to such arrays.
pub fn append(arrays: &mut [Vec<Value>], row: impl IntoIterator<Item = Value>) {
    arrays.iter_mut().zip(row).for_each(|(array, value)| array.push(value));
}
