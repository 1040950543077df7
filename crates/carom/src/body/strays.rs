//! The *strays*, for queries: awake bodies that are not where the last step's grid has them, since they were added, moved or
//! woken after it. They are usually few, and are scanned.
//!
//! A world that is being set up, or has just been restored, has many. Once scanning them has cost as much as a tree would,
//! they are put in one. So a world that is never asked pays nothing.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{PoisonError, RwLock};

use crate::math::Aabb;
use crate::reuse::Destination;
use crate::tree::Tree;

/// Putting a body in a tree costs about as much as scanning it this often.
const SCANS_PER_INSERTION: u32 = 48;

/// Some of the strays.
pub(crate) enum StraysIn<'a> {
    /// Its items are indices.
    Tree(&'a Tree),
    Index(usize),
}

/// A cache: what it holds never changes an answer.
#[derive(Default)]
pub(super) struct Strays {
    /// A tree of indices, and how many of the strays have been put in it.
    indexed: RwLock<(Tree, usize)>,
    scans: AtomicU32,
}

impl Strays {
    pub fn forget(&mut self) {
        let (tree, count) = self.indexed.get_mut().unwrap_or_else(PoisonError::into_inner);
        tree.clear();
        (*count, *self.scans.get_mut()) = (0, 0);
    }

    pub fn copy_from(&mut self, _: &Strays, _: Destination) {
        self.forget();
    }

    /// Gives `search` the strays of a list that is `listed` long, and that `from` reads from any place on.
    #[inline]
    pub fn find<Indices: Iterator<Item = usize>>(
        &self,
        listed: usize,
        from: impl Fn(usize) -> Indices,
        aabb: impl Fn(usize) -> Aabb,
        search: &mut dyn FnMut(StraysIn),
    ) {
        if listed == 0 {
            return;
        }
        // Another query may be reading the tree, and then a later one can add to it.
        if self.scans.load(Ordering::Relaxed) >= SCANS_PER_INSERTION
            && let Ok(mut indexed) = self.indexed.try_write()
        {
            from(std::mem::replace(&mut indexed.1, listed))
                .for_each(|index| indexed.0.insert(index as u32, &aabb(index)));
            self.scans.store(0, Ordering::Relaxed);
        }
        let indexed = self.indexed.read().unwrap_or_else(PoisonError::into_inner);
        search(StraysIn::Tree(&indexed.0));
        if indexed.1 < listed {
            self.scans.fetch_add(1, Ordering::Relaxed);
            from(indexed.1).for_each(|index| search(StraysIn::Index(index)));
        }
    }

    pub fn has_tree(&mut self) -> bool {
        self.indexed.get_mut().is_ok_and(|indexed| indexed.1 > 0)
    }

    /// Gives a stray a new box in the tree.
    pub fn shift(&mut self, index: usize, aabb: &Aabb) {
        self.indexed.get_mut().unwrap_or_else(PoisonError::into_inner).0.insert(index as u32, aabb);
    }
}
