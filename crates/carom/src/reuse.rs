//! Reusing memory. Copying into what is already there lets a snapshot that is taken again allocate nothing.

use std::ops::{Deref, DerefMut};

/// Working memory, which is no part of a world's state. A copy starts without it, and gets the same results. A world that
/// is overwritten keeps its own, for the sake of the allocations.
#[derive(Default)]
pub(crate) struct Scratch<T>(T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Scratch::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl<T> Deref for Scratch<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Scratch<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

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
