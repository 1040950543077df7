//! Reusing memory. Copying into what is already there lets a warm snapshot allocate nothing.

/// Declares a struct whose `clone_from` goes field by field. The derived one would drop and reallocate every array.
///
/// The struct must have a `Default`, which `clone` copies into.
macro_rules! reusable {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident {
        $($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $kind:ty,)*
    }) => {
        $(#[$attribute])*
        $visibility struct $name {
            $($(#[$field_attribute])* $field_visibility $field: $kind,)*
        }

        impl Clone for $name {
            fn clone(&self) -> Self {
                let mut copy = Self::default();
                copy.clone_from(self);
                copy
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use reusable;

/// Makes room for `len` items. A list that is much of a large world's memory grows by an eighth, where a vector would double.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, len: usize) {
    if items.capacity() < len {
        items.reserve_exact(len.max(items.capacity() + items.capacity() / 8 + 4) - items.len());
    }
}
