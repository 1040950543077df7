//! The small values of the format, and how every value is written.

use super::reader::{Read, Reader, Result};
use crate::{Vec2, decimal};

/// Writes itself as JSON. Numbers get the fewest digits that read back exactly.
pub trait Emit {
    fn emit(&self, out: &mut Vec<u8>);
}

pub fn to_json(value: &dyn Emit) -> String {
    let mut out = Vec::new();
    value.emit(&mut out);
    into_text(out)
}

/// What [`Emit`] wrote, as text.
pub fn into_text(json: Vec<u8>) -> String {
    String::from_utf8(json).unwrap_or_else(|_| unreachable!("JSON is UTF-8"))
}

impl Emit for f64 {
    fn emit(&self, out: &mut Vec<u8>) {
        if self.is_finite() { decimal::write_json(*self, out) } else { out.extend_from_slice(b"null") }
    }
}

impl Read<'_> for f64 {
    fn read(reader: &mut Reader<'_>) -> Result<f64> {
        reader.number("a number")
    }
}

impl Emit for bool {
    fn emit(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(if *self { b"true" } else { b"false" });
    }
}

impl Read<'_> for bool {
    fn read(reader: &mut Reader<'_>) -> Result<bool> {
        match reader.token {
            "true" => Ok(true),
            "false" => Ok(false),
            _ => Err(reader.wrong_kind("true or false")),
        }
    }
}

impl Emit for &str {
    fn emit(&self, out: &mut Vec<u8>) {
        out.push(b'"');
        for byte in self.bytes() {
            match byte {
                b'"' | b'\\' => out.extend_from_slice(&[b'\\', byte]),
                b'\n' => out.extend_from_slice(b"\\n"),
                ..0x20 => out.extend_from_slice(format!("\\u{:04x}", u64::from(byte)).as_bytes()),
                _ => out.push(byte),
            }
        }
        out.push(b'"');
    }
}

impl Emit for String {
    fn emit(&self, out: &mut Vec<u8>) {
        self.as_str().emit(out);
    }
}

impl Read<'_> for String {
    fn read(reader: &mut Reader<'_>) -> Result<String> {
        if reader.is_text() { Ok(reader.unescape()?.into()) } else { Err(reader.wrong_kind("text in double quotes")) }
    }
}

/// The text of a value of which only the syntax has been checked.
#[derive(Clone, Copy, Debug)]
pub struct Unread<'a>(pub &'a str);

impl Emit for Unread<'_> {
    fn emit(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.0.as_bytes());
    }
}

impl<'a> Read<'a> for Unread<'a> {
    fn read(reader: &mut Reader<'a>) -> Result<Unread<'a>> {
        reader.skip().map(Unread)
    }
}

impl<T: Emit> Emit for Vec<T> {
    fn emit(&self, out: &mut Vec<u8>) {
        emit_list(self.len(), &|place| &self[place], out);
    }
}

fn emit_list<'a>(count: usize, item: &dyn Fn(usize) -> &'a dyn Emit, out: &mut Vec<u8>) {
    out.push(b'[');
    for place in 0..count {
        if place > 0 {
            out.extend_from_slice(b", ");
        }
        item(place).emit(out);
    }
    out.push(b']');
}

impl<'a, T: Read<'a>> Read<'a> for Vec<T> {
    fn read(reader: &mut Reader<'a>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        reader.list("a list", &mut |reader| T::read(reader).map(|item| items.push(item)))?;
        Ok(items)
    }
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
        emit_list(2, &|place| &self.0[place], out);
    }
}

impl Read<'_> for Pair {
    fn read(reader: &mut Reader<'_>) -> Result<Pair> {
        let (start, mut pair, mut count) = (reader.start, Pair::default(), 0usize);
        reader.list("a list of two numbers, such as [0, 9.8]", &mut |reader| {
            pair.0[count % 2] = f64::read(reader)?;
            count += 1;
            Ok(())
        })?;
        if count == 2 {
            Ok(pair)
        } else {
            Err(reader.error_at(start, &format!("expected two numbers, but found {count}")))
        }
    }
}

/// A whole number that is not negative. `1e5` and `3.0` are whole.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, description = ""))]
pub struct Whole(pub u64);

impl Whole {
    fn read_as(reader: &Reader<'_>, expected: &str) -> Result<Whole> {
        let number = reader.number(expected)?;
        let is_whole = number < u64::MAX as f64 && number as u64 as f64 == number;
        // Plain digits are read again, since they can say more than an `f64` holds.
        let whole = reader.token.parse().ok().or(is_whole.then_some(number as u64));
        whole.map(Whole).ok_or_else(|| reader.wrong_kind(expected))
    }
}

impl Emit for Whole {
    fn emit(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.0.to_string().as_bytes());
    }
}

impl Read<'_> for Whole {
    fn read(reader: &mut Reader<'_>) -> Result<Whole> {
        Whole::read_as(reader, "a whole number, 0 or more")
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

impl Read<'_> for Reference {
    fn read(reader: &mut Reader<'_>) -> Result<Reference> {
        if reader.is_text() {
            String::read(reader).map(Reference::Name)
        } else {
            Whole::read_as(reader, "a body's name, or its place in bodies counted from 0").map(Reference::Place)
        }
    }
}
