//! The small values of the format, and how every value is written.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Unexpected, Visitor};
use serde_json::value::RawValue;

use crate::Vec2;

/// Writes itself as JSON. Numbers get the fewest digits that read back exactly.
pub trait Emit {
    fn emit(&self, out: &mut Vec<u8>);

    fn to_json(&self) -> String {
        let mut out = Vec::new();
        self.emit(&mut out);
        into_text(out)
    }
}

/// What [`Emit`] wrote, as text.
pub fn into_text(json: Vec<u8>) -> String {
    String::from_utf8(json).unwrap_or_else(|_| unreachable!("JSON is UTF-8"))
}

macro_rules! emit_with_serde {
    ($($type:ty),*) => {$(
        impl Emit for $type {
            fn emit(&self, out: &mut Vec<u8>) {
                // Writing to memory cannot fail.
                let _ = serde_json::to_writer(out, self);
            }
        }
    )*};
}
emit_with_serde!(f64, u64, bool, &str);

impl Emit for String {
    fn emit(&self, out: &mut Vec<u8>) {
        self.as_str().emit(out);
    }
}

impl Emit for &RawValue {
    fn emit(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.get().as_bytes());
    }
}

impl<T: Emit> Emit for Vec<T> {
    fn emit(&self, out: &mut Vec<u8>) {
        emit_list(&mut self.iter().map(|item| item as &dyn Emit), out);
    }
}

fn emit_list(items: &mut dyn Iterator<Item = &dyn Emit>, out: &mut Vec<u8>) {
    out.push(b'[');
    for (place, item) in items.enumerate() {
        if place > 0 {
            out.extend_from_slice(b", ");
        }
        item.emit(out);
    }
    out.push(b']');
}

/// Two numbers: a vector as `[x, y]`, or a range as `[least, most]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, description = ""))]
pub struct Pair(pub [f64; 2]);

impl From<Pair> for Vec2 {
    fn from(pair: Pair) -> Vec2 {
        pair.0.into()
    }
}

impl From<Vec2> for Pair {
    fn from(vector: Vec2) -> Pair {
        Pair(vector.into())
    }
}

impl Emit for Pair {
    fn emit(&self, out: &mut Vec<u8>) {
        emit_list(&mut self.0.iter().map(|number| number as &dyn Emit), out);
    }
}

impl<'de> Deserialize<'de> for Pair {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Pair, D::Error> {
        reader.deserialize_seq(Pair::default())
    }
}

impl<'de> Visitor<'de> for Pair {
    type Value = Pair;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list of two numbers, such as [0, 9.8]")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Pair, A::Error> {
        let mut count = 0;
        while let Some(number) = list.next_element()? {
            self.0[count % 2] = number;
            count += 1;
        }
        if count == 2 { Ok(self) } else { Err(A::Error::custom(format!("expected two numbers, but found {count}"))) }
    }
}

/// A whole number that is not negative. `1e5` and `3.0` are whole.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, description = ""))]
pub struct Whole(pub u64);

impl Emit for Whole {
    fn emit(&self, out: &mut Vec<u8>) {
        self.0.emit(out);
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Whole, D::Error> {
        reader.deserialize_u64(Whole(0))
    }
}

impl Visitor<'_> for Whole {
    type Value = Whole;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a whole number, 0 or more")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Whole, E> {
        Ok(Whole(number))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Whole, E> {
        let whole = number < u64::MAX as f64 && number as u64 as f64 == number;
        if whole { Ok(Whole(number as u64)) } else { Err(E::invalid_type(Unexpected::Float(number), &self)) }
    }
}

/// A body's name, or its place in `bodies` counted from 0.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, untagged))]
pub enum Reference {
    Name(String),
    Place(Whole),
}

impl Emit for Reference {
    fn emit(&self, out: &mut Vec<u8>) {
        match self {
            Reference::Name(name) => name.emit(out),
            Reference::Place(place) => place.emit(out),
        }
    }
}

impl<'de> Deserialize<'de> for Reference {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Reference, D::Error> {
        let json = <&RawValue>::deserialize(reader)?.get();
        let body = serde_json::from_str(json)
            .map(Reference::Name)
            .or_else(|_| serde_json::from_str(json).map(Reference::Place));
        body.map_err(|_| D::Error::custom("expected a body's name, or its place in bodies counted from 0"))
    }
}
