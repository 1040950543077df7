//! Copying a world's state field by field, into memory that is already there.

/// What a copy is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    /// It will be read and stepped.
    World,
    /// It will only be copied from, so it may share its memory.
    Snapshot,
}

/// How a plain field is copied. A type with a `copy_from` of its own is copied by that instead.
pub(crate) trait CopyFrom: Clone {
    fn copy_from(&mut self, source: &Self, _: Destination) {
        self.clone_from(source);
    }
}

impl<T: Clone> CopyFrom for T {}

/// Declares a struct with a `copy_from` that goes field by field. A derived `Clone` would drop and reallocate every array.
macro_rules! reusable {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident {
        $($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $kind:ty,)*
    }) => {
        $(#[$attribute])*
        $visibility struct $name {
            $($(#[$field_attribute])* $field_visibility $field: $kind,)*
        }

        impl $name {
            pub(crate) fn copy_from(&mut self, source: &Self, destination: $crate::reuse::Destination) {
                #[allow(unused_imports)]
                use $crate::reuse::CopyFrom;
                $(self.$field.copy_from(&source.$field, destination);)*
            }
        }
    };
}
pub(crate) use reusable;
