//! Reads JSON into serde types through the browser's own parser.
//!
//! serde_json's reader and its error messages would be a quarter of the whole download.

use std::fmt;

use js_sys::{Array, Object, Reflect};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};
use wasm_bindgen::prelude::*;

/// The value that some JSON stands for, if it has the right shape.
pub fn parse<T: DeserializeOwned>(text: &str) -> Option<T> {
    T::deserialize(Value(js_sys::JSON::parse(text).ok()?)).ok()
}

#[derive(Debug)]
struct WrongShape;

impl fmt::Display for WrongShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the JSON has the wrong shape")
    }
}

impl std::error::Error for WrongShape {}

impl de::Error for WrongShape {
    fn custom<T>(_: T) -> WrongShape {
        WrongShape
    }
}

type Read<T> = Result<T, WrongShape>;

struct Value(JsValue);

impl Value {
    fn field(&self, name: &JsValue) -> Value {
        Value(Reflect::get(&self.0, name).unwrap_or_default())
    }

    fn text(&self) -> Read<String> {
        self.0.as_string().ok_or(WrongShape)
    }

    fn whole_number(&self) -> Read<i64> {
        self.0.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64).ok_or(WrongShape)
    }

    fn items(self) -> Read<Items> {
        Ok(Items { all: self.0.dyn_into().map_err(|_| WrongShape)?, taken: 0 })
    }

    fn fields(self) -> Read<Fields> {
        let object: &Object = self.0.is_object().then(|| self.0.unchecked_ref()).ok_or(WrongShape)?;
        Ok(Fields { names: Items { all: Object::keys(object), taken: 0 }, object: self })
    }
}

/// Each kind of request calls one visitor method, so the compiler drops the others from every derived type.
macro_rules! answer {
    ($($($request:ident)+ => |$value:ident, $visitor:ident| $answer:expr;)+) => {$($(
        fn $request<V: Visitor<'de>>(self, $visitor: V) -> Read<V::Value> {
            let $value = self;
            $answer
        }
    )+)+};
}

impl<'de> de::Deserializer<'de> for Value {
    type Error = WrongShape;

    answer! {
        deserialize_bool => |value, visitor| visitor.visit_bool(value.0.as_bool().ok_or(WrongShape)?);
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_i8 deserialize_i16 deserialize_i32
            deserialize_i64 => |value, visitor| visitor.visit_i64(value.whole_number()?);
        deserialize_f32 deserialize_f64 => |value, visitor| visitor.visit_f64(value.0.as_f64().ok_or(WrongShape)?);
        deserialize_string => |value, visitor| visitor.visit_string(value.text()?);
        deserialize_str deserialize_char deserialize_identifier => |value, visitor| visitor.visit_str(&value.text()?);
        deserialize_option => |value, visitor| if value.0.is_null() { visitor.visit_none() } else { visitor.visit_some(value) };
        deserialize_seq => |value, visitor| visitor.visit_seq(value.items()?);
        deserialize_map => |value, visitor| visitor.visit_map(value.fields()?);
        deserialize_ignored_any => |_value, visitor| visitor.visit_unit();
        deserialize_any => |_value, _visitor| Err(WrongShape);
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        visitor.visit_enum(self)
    }

    serde::forward_to_deserialize_any!(bytes byte_buf unit unit_struct tuple_struct);
}

struct Items {
    all: Array,
    taken: u32,
}

impl Items {
    fn next(&mut self) -> Option<Value> {
        self.taken += 1;
        (self.taken <= self.all.length()).then(|| self.latest())
    }

    fn latest(&self) -> Value {
        Value(self.all.get(self.taken - 1))
    }
}

impl<'de> de::SeqAccess<'de> for Items {
    type Error = WrongShape;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.next().map(|item| seed.deserialize(item)).transpose()
    }
}

struct Fields {
    object: Value,
    names: Items,
}

impl<'de> de::MapAccess<'de> for Fields {
    type Error = WrongShape;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        de::SeqAccess::next_element_seed(&mut self.names, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        seed.deserialize(self.object.field(&self.names.latest().0))
    }
}

/// A variant is a plain string, or an object that names it in `type`.
impl<'de> de::EnumAccess<'de> for Value {
    type Error = WrongShape;
    type Variant = Value;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Value)> {
        let name = if self.0.is_object() { self.field(&"type".into()) } else { Value(self.0.clone()) };
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Value {
    type Error = WrongShape;

    fn unit_variant(self) -> Read<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, _: V) -> Read<V::Value> {
        Err(WrongShape)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Read<V::Value> {
        visitor.visit_map(self.fields()?)
    }
}
