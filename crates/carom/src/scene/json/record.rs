//! Declares the objects and the keywords of the format, so that one list of fields gives the reader, the writer and
//! the schema.
//!
//! Serde's derives would also take a list for an object, could not suggest a field, and weigh more in WebAssembly.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, Visitor};

use super::suggest;
use super::values::Emit;

/// An object whose fields are all optional. `null` counts as absent.
pub trait Record {
    /// Visits the fields that are present.
    fn each_field(&self, visit: &mut dyn FnMut(&'static str, &dyn Emit));
}

/// Writes a record on one line.
pub fn emit_record(record: &dyn Record, out: &mut Vec<u8>) {
    let mut separator = "";
    out.push(b'{');
    record.each_field(&mut |key, value| {
        for text in [separator, "\"", key, "\": "] {
            out.extend_from_slice(text.as_bytes());
        }
        value.emit(out);
        separator = ", ";
    });
    out.push(b'}');
}

/// Reads a field's name as its place in `keys`, and refuses one that it has read before.
pub struct Keys {
    pub keys: &'static [&'static str],
    pub seen: u64,
}

impl<'de> DeserializeSeed<'de> for &mut Keys {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<usize, D::Error> {
        reader.deserialize_str(self)
    }
}

impl Visitor<'_> for &mut Keys {
    type Value = usize;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a field name")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<usize, E> {
        let Some(place) = self.keys.iter().position(|&known| known == key) else {
            return Err(E::custom(suggest::unknown("field", key, self.keys)));
        };
        if self.seen & 1 << place != 0 {
            return Err(E::custom(format!("the field \"{key}\" is given twice: remove one")));
        }
        self.seen |= 1 << place;
        Ok(place)
    }
}

/// Reads a keyword, in any case, as its place in `words`.
pub struct Words {
    pub kind: &'static str,
    pub words: &'static [&'static str],
}

impl Visitor<'_> for Words {
    type Value = usize;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "one of \"{}\"", self.words.join("\", \""))
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<usize, E> {
        let place = self.words.iter().position(|known| known.eq_ignore_ascii_case(word.trim_ascii()));
        place.ok_or_else(|| E::custom(suggest::unknown(self.kind, word, self.words)))
    }
}

/// A field's name in a file: its name in Rust, unless another is given.
macro_rules! key {
    ($field:ident) => {
        stringify!($field)
    };
    ($field:ident $key:literal) => {
        $key
    };
}

/// Declares a [`Record`]. The text after its name says what it is to someone who wrote something else in its place.
macro_rules! record {
    (
        $(#[$meta:meta])*
        $name:ident $(<$text:lifetime>)?, $expecting:literal {
            $($(#[$field_meta:meta])* $field:ident $(as $key:literal)?: $type:ty,)*
        }
    ) => {
        #[derive(Clone, Debug, Default)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
        $(#[$meta])*
        pub struct $name $(<$text>)? {
            $(
                $(#[$field_meta])*
                $(#[cfg_attr(feature = "schema", schemars(rename = $key))])?
                pub $field: Option<$type>,
            )*
        }

        const _: () = {
            use $crate::scene::json::record::{Keys, Record, emit_record, key};
            use $crate::scene::json::values::Emit;

            impl $(<$text>)? Record for $name $(<$text>)? {
                fn each_field(&self, visit: &mut dyn FnMut(&'static str, &dyn Emit)) {
                    $(if let Some(value) = &self.$field {
                        visit(key!($field $($key)?), value);
                    })*
                }
            }

            impl $(<$text>)? Emit for $name $(<$text>)? {
                fn emit(&self, out: &mut Vec<u8>) {
                    emit_record(self, out);
                }
            }

            struct Fields;

            impl<'de> serde::de::Visitor<'de> for Fields {
                type Value = $name $(<$text>)?;

                fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    out.write_str($expecting)
                }

                fn visit_map<A: serde::de::MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                    let mut record = $name::default();
                    let mut keys = Keys { keys: &[$(key!($field $($key)?)),*], seen: 0 };
                    while let Some(found) = map.next_key_seed(&mut keys)? {
                        let mut places = 0..;
                        $(if places.next() == Some(found) {
                            record.$field = map.next_value()?;
                        })*
                    }
                    Ok(record)
                }
            }

            impl<'de> serde::Deserialize<'de> for $name $(<$text>)? {
                fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                    reader.deserialize_map(Fields)
                }
            }
        };
    };
}

/// Declares a set of keywords. The text after its name says what one of them is.
macro_rules! keywords {
    ($(#[$meta:meta])* $name:ident, $kind:literal { $($variant:ident = $word:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
        $(#[$meta])*
        pub enum $name {
            $(#[cfg_attr(feature = "schema", schemars(rename = $word))] $variant,)*
        }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),*];
            const WORDS: &[&str] = &[$($word),*];

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl $crate::scene::json::values::Emit for $name {
            fn emit(&self, out: &mut Vec<u8>) {
                self.word().emit(out);
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                let words = $crate::scene::json::record::Words { kind: $kind, words: Self::WORDS };
                reader.deserialize_str(words).map(|place| Self::ALL[place])
            }
        }
    };
}

pub(crate) use {key, keywords, record};
