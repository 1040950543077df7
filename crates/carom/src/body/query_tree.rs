//! A tree of the *loose* bodies, which are those that the static tree doesn't hold, for queries.
//!
//! They may move between any two queries, so a few queries just scan them. Once the scans have cost about as much as a tree
//! would, they get one. So a world that is never asked pays nothing.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::id::BodyId;
use crate::math::{Aabb, Tree};

/// How many scans cost as much as building a tree, and as refitting one.
const SCANS_PER_BUILD: u32 = 48;
const SCANS_PER_REFIT: u32 = 8;

#[derive(Default)]
pub(crate) struct LooseTree {
    pub tree: Tree,
    /// The body, and the number within it, of each piece.
    pub pieces: Vec<(BodyId, u32)>,
    pub boxes: Vec<Aabb>,
    pub cost_when_built: f64,
}

/// A cache: whether the tree is there never changes an answer.
#[derive(Default)]
pub(crate) struct LazyTree {
    current: OnceLock<LooseTree>,
    /// The tree from before the last change.
    outdated: Mutex<LooseTree>,
    can_refit: bool,
    scans: AtomicU32,
}

impl Clone for LazyTree {
    fn clone(&self) -> LazyTree {
        LazyTree::default()
    }

    fn clone_from(&mut self, _: &LazyTree) {
        self.forget();
    }
}

impl LazyTree {
    #[inline]
    pub(super) fn forget(&mut self) {
        *self.scans.get_mut() = 0;
        if let Some(tree) = self.current.take() {
            (self.outdated, self.can_refit) = (Mutex::new(tree), true);
        }
    }

    /// The tree, or `None` if the caller should scan instead. `update` brings an outdated or empty one up to date.
    #[inline]
    pub fn get(&self, update: impl FnOnce(LooseTree) -> LooseTree) -> Option<&LooseTree> {
        let worth_a_tree = if self.can_refit { SCANS_PER_REFIT } else { SCANS_PER_BUILD };
        if self.current.get().is_none() && self.scans.fetch_add(1, Ordering::Relaxed) < worth_a_tree {
            return None;
        }
        let outdated = || std::mem::take(&mut *self.outdated.lock().unwrap_or_else(PoisonError::into_inner));
        Some(self.current.get_or_init(|| update(outdated())))
    }
}
