//! Rows as structs, and the values that cross to and from either database.

use anyhow::anyhow;
use protocol::RoomCode;

use super::{StoreError, StoreResult};
use crate::player::PlayerId;
use crate::time::{ServiceTime, WallTime};

/// Every column is a `BIGINT` or `TEXT`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Value {
    #[default]
    Null,
    Int(i64),
    Text(String),
    /// An array parameter, which only PostgreSQL takes.
    List(Vec<Value>),
}

/// What a column or a parameter can hold.
pub trait Column: Sized {
    const TYPE: &str;
    fn into_value(self) -> Value;
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! columns {
    ($($type:ty as $variant:ident($sql:literal): $to:expr, $from:expr;)*) => {$(
        impl Column for $type {
            const TYPE: &str = $sql;

            fn into_value(self) -> Value {
                Value::$variant(Some(self).map($to).unwrap_or_default())
            }

            fn from_value(value: Value) -> Option<$type> {
                if let Value::$variant(stored) = value { Some(stored).and_then($from) } else { None }
            }
        }
    )*};
}

columns! {
    i64 as Int("BIGINT"): i64::from, Some;
    u32 as Int("BIGINT"): i64::from, |number| number.try_into().ok();
    bool as Int("BIGINT"): i64::from, |number| Some(number != 0);
    RoomCode as Int("BIGINT"): |code| code.bits() as i64, |bits| Some(RoomCode::from_bits(bits as u64));
    WallTime as Int("BIGINT"): |time| time.0, |ms| Some(WallTime(ms));
    ServiceTime as Int("BIGINT"): |time| time.0, |ms| Some(ServiceTime(ms));
    String as Text("TEXT"): String::from, Some;
    PlayerId as Text("TEXT"): |player| player.to_string(), |text| text.try_into().ok();
}

impl<T: Column> Column for Option<T> {
    const TYPE: &str = T::TYPE;

    fn into_value(self) -> Value {
        self.map_or(Value::Null, T::into_value)
    }

    fn from_value(value: Value) -> Option<Option<T>> {
        if value == Value::Null { Some(None) } else { T::from_value(value).map(Some) }
    }
}

/// Builds a statement's parameters, `$1` first.
macro_rules! params {
    ($($value:expr),* $(,)?) => { vec![$($crate::store::sql::Column::into_value($value)),*] };
}
pub(super) use params;

/// Some columns of a table or of a query's result. A pair of rows is a row.
pub trait Row: Sized {
    /// Each column's name and type.
    fn columns() -> Vec<(&'static str, &'static str)>;
    fn into_values(self) -> Vec<Value>;
    /// Takes each field from the column of its name.
    fn read(names: &[String], values: &mut [Value]) -> StoreResult<Self>;
}

/// Defines a struct that is a [`Row`], with a column for each field.
macro_rules! row {
    ($(#[$meta:meta])* $vis:vis struct $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty),* $(,)? }) => {
        $(#[$meta])*
        $vis struct $name { $($(#[$doc])* pub $field: $type),* }

        const _: () = {
            use $crate::store::sql::{Column, Row, Value, params, take};

            impl Row for $name {
                fn columns() -> Vec<(&'static str, &'static str)> {
                    vec![$((stringify!($field), <$type as Column>::TYPE)),*]
                }

                fn into_values(self) -> Vec<Value> {
                    params![$(self.$field),*]
                }

                fn read(names: &[String], values: &mut [Value]) -> $crate::store::StoreResult<$name> {
                    Ok($name { $($field: take(stringify!($field), names, values)?),* })
                }
            }
        };
    };
}
pub(super) use row;

pub fn take<T: Column>(name: &str, names: &[String], values: &mut [Value]) -> StoreResult<T> {
    let value = names.iter().position(|found| found == name).map(|column| std::mem::take(&mut values[column]));
    value.and_then(T::from_value).ok_or_else(|| StoreError::new(anyhow!("the column {name} is missing or damaged")))
}

impl<A: Row, B: Row> Row for (A, B) {
    fn columns() -> Vec<(&'static str, &'static str)> {
        [A::columns(), B::columns()].concat()
    }

    fn into_values(self) -> Vec<Value> {
        self.0.into_values().into_iter().chain(self.1.into_values()).collect()
    }

    fn read(names: &[String], values: &mut [Value]) -> StoreResult<(A, B)> {
        Ok((A::read(names, values)?, B::read(names, values)?))
    }
}

/// What a statement returned.
pub struct Rows {
    pub names: Vec<String>,
    pub values: Vec<Vec<Value>>,
}

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn all<R: Row>(self) -> StoreResult<Vec<R>> {
        self.values.into_iter().map(|mut values| R::read(&self.names, &mut values)).collect()
    }

    pub fn one<R: Row>(self) -> StoreResult<Option<R>> {
        Ok(self.all()?.pop())
    }

    pub fn column<T: Column>(self, name: &str) -> StoreResult<Vec<T>> {
        self.values.into_iter().map(|mut values| take(name, &self.names, &mut values)).collect()
    }
}

/// `a, b, c`, each with a prefix.
pub fn names<R: Row>(prefix: &str) -> String {
    R::columns().iter().map(|(name, _)| format!("{prefix}{name}")).collect::<Vec<_>>().join(", ")
}

/// For PostgreSQL: a query for the rows that [`arrays`] puts in the parameters after `$last`, which it advances.
pub fn unnest<R: Row>(last: &mut usize) -> String {
    let mut array = |(_, kind)| {
        *last += 1;
        format!("${last}::{kind}[]")
    };
    let arrays: Vec<String> = R::columns().into_iter().map(&mut array).collect();
    format!("SELECT * FROM unnest({}) AS given ({})", arrays.join(", "), names::<R>(""))
}

/// An array parameter for each column of these rows.
pub fn arrays<R: Row>(rows: impl IntoIterator<Item = R>) -> Vec<Value> {
    let mut arrays = vec![Vec::new(); R::columns().len()];
    for row in rows {
        arrays.iter_mut().zip(row.into_values()).for_each(|(array, value)| array.push(value));
    }
    arrays.into_iter().map(Value::List).collect()
}
