//! The two small values that the format has beside JSON's own.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::Vec2;
use crate::scene::json::{note, whole};

/// Two numbers: a vector as `[x, y]`, or a range as `[least, most]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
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

/// Not derived, since that would call a third number a mistake of syntax.
impl<'de> Deserialize<'de> for Pair {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Pair, D::Error> {
        value.deserialize_seq(PairVisitor)
    }
}

struct PairVisitor;

impl<'de> Visitor<'de> for PairVisitor {
    type Value = Pair;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(note::PAIR)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Pair, A::Error> {
        let (mut pair, mut count) = (Pair::default(), 0usize);
        while let Some(number) = list.next_element()? {
            pair.0[count % 2] = number;
            count += 1;
        }
        if count == 2 { Ok(pair) } else { Err(note::not_two_numbers(count)) }
    }
}

/// A body's name, or its place in `bodies` counted from 0.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged)]
pub enum Reference {
    Name(String),
    Place(u64),
}

/// Not derived, since an untagged enum's errors lose their place in the text.
impl<'de> Deserialize<'de> for Reference {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Reference, D::Error> {
        value.deserialize_any(ReferenceVisitor)
    }
}

struct ReferenceVisitor;

impl Visitor<'_> for ReferenceVisitor {
    type Value = Reference;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(note::REFERENCE)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Reference, E> {
        Ok(Reference::Name(name.into()))
    }

    fn visit_u64<E: Error>(self, place: u64) -> Result<Reference, E> {
        Ok(Reference::Place(place))
    }

    fn visit_f64<E: Error>(self, place: f64) -> Result<Reference, E> {
        whole(place, &self).map(Reference::Place)
    }
}
