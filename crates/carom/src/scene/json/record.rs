//! Declares the objects and the keywords of the format, so that one list of fields gives the reader, the writer and
//! the schema.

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
            use $crate::scene::json::reader::{Read, Reader, Result};
            use $crate::scene::json::record::{Record, emit_record, key};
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

            impl<'a> Read<'a> for $name $(<$text>)? {
                fn read(reader: &mut Reader<'a>) -> Result<Self> {
                    let mut record = Self::default();
                    reader.object($expecting, &[$(key!($field $($key)?)),*], &mut [$(&mut record.$field),*])?;
                    Ok(record)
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

        impl $crate::scene::json::reader::Read<'_> for $name {
            fn read(reader: &mut $crate::scene::json::reader::Reader<'_>) -> Result<Self, $crate::scene::SceneError> {
                reader.keyword($kind, Self::WORDS).map(|place| Self::ALL[place])
            }
        }
    };
}

pub(crate) use {key, keywords, record};
