//! Where a scene file differs from what `#[derive(Deserialize)]` takes by itself:
//!
//! - A struct is an object and never a list, and an unknown field gets a suggestion.
//! - An enum is a keyword, in any case, and an unknown one gets a suggestion.
//! - A whole number may be written `1e5` or `3.0`.
//!
//! The rules wrap the deserializer, so the format's structs need no attribute or special type for them.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error, Expected, MapAccess, SeqAccess, Unexpected, Visitor};

use super::note;

type Names = &'static [&'static str];

/// A deserializer that follows the rules. It also wraps what serde hands down to an option's value or a list's items,
/// so that they hold at every depth.
pub struct Dialect<T>(pub T);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Dialect<D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: Names, inner: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(Object { inner, fields })
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, words: Names, inner: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(Keyword { inner, words })
    }

    fn deserialize_u64<V: Visitor<'de>>(self, inner: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(Whole(inner))
    }

    fn deserialize_option<V: Visitor<'de>>(self, inner: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_option(Dialect(inner))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, inner: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(Dialect(inner))
    }

    /// This is how a `RawValue` asks for its text.
    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, inner: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_newtype_struct(name, inner)
    }

    fn deserialize_any<V: Visitor<'de>>(self, inner: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(inner)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 f32 f64 char str string bytes byte_buf
        unit unit_struct tuple tuple_struct map identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Dialect<V> {
    type Value = V::Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(out)
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.0.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<V::Value, D::Error> {
        self.0.visit_some(Dialect(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<V::Value, A::Error> {
        self.0.visit_seq(Dialect(list))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Dialect<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.0.next_element_seed(Dialect(seed))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Dialect<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(Dialect(value))
    }
}

/// Wraps a struct's visitor, and then the object that it visits.
struct Object<T> {
    inner: T,
    fields: Names,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Object<V> {
    type Value = V::Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(out)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(Object { inner: object, fields: self.fields })
    }
}

/// A field's name, which is copied only if it has an escape.
#[derive(Deserialize)]
#[serde(transparent)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Object<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        let Some(Key(key)) = self.inner.next_key()? else { return Ok(None) };
        let unknown = |_: A::Error| note::unknown_field(&key, self.fields);
        seed.deserialize(StrDeserializer::new(&key)).map(Some).map_err(unknown)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(Dialect(seed))
    }
}

/// Wraps an enum's visitor, whose `expecting` is the term for its kind of keyword, such as `shape_type`.
struct Keyword<V> {
    inner: V,
    words: Names,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Keyword<V> {
    type Value = V::Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        note::expect_one_of(self.words, out)
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<V::Value, E> {
        match self.words.iter().find(|known| known.eq_ignore_ascii_case(word.trim_ascii())) {
            Some(known) => self.inner.visit_enum(StrDeserializer::new(known)),
            None => Err(note::unknown(&self.inner, word, self.words)),
        }
    }
}

/// Wraps the visitor of a `u64`.
struct Whole<V>(V);

impl<'de, V: Visitor<'de>> Visitor<'de> for Whole<V> {
    type Value = V::Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(note::WHOLE)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<V::Value, E> {
        self.0.visit_u64(number)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<V::Value, E> {
        let number = whole(number, &self)?;
        self.0.visit_u64(number)
    }
}

/// The whole number that was written with a point or an exponent.
pub fn whole<E: Error>(number: f64, expected: &dyn Expected) -> Result<u64, E> {
    let is_whole = number < u64::MAX as f64 && number as u64 as f64 == number;
    if is_whole { Ok(number as u64) } else { Err(E::invalid_value(Unexpected::Float(number), expected)) }
}
