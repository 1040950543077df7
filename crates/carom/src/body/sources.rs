//! The bodies that act on others without touching them.

use std::sync::Arc;

use super::details::Details;
use crate::limits::MAX_ATTRACTORS;
use crate::{Error, Result};

/// The lists hold slots in order, and are shared with snapshots until they change.
#[derive(Clone, Default)]
pub(crate) struct Sources {
    pub charged: Arc<Vec<u32>>,
    pub attracting: Arc<Vec<u32>>,
    /// How many hold a fluid. They are found as sensors are.
    pub fluids: usize,
    /// Whether any of these, or mutual gravity, has ever acted on a body.
    pub have_acted: bool,
}

impl Sources {
    /// Whether a body's strength as an attractor may change from `old` to `new`.
    pub fn check_room(&self, old: f64, new: f64) -> Result<()> {
        if old == 0.0 && new != 0.0 && self.attracting.len() == MAX_ATTRACTORS {
            return Err(Error::TooMany { field: "attractors", limit: MAX_ATTRACTORS });
        }
        Ok(())
    }

    /// Call when a body's details change.
    pub(super) fn follow(&mut self, slot: u32, old: &Details, new: &Details) {
        for (list, old, new) in [
            (&mut self.charged, old.charge, new.charge),
            (&mut self.attracting, old.attractor_strength, new.attractor_strength),
        ] {
            if (old == 0.0) != (new == 0.0) {
                match list.binary_search(&slot) {
                    Ok(place) => _ = Arc::make_mut(list).remove(place),
                    Err(place) => Arc::make_mut(list).insert(place, slot),
                }
            }
        }
        self.fluids = self.fluids + usize::from(new.fluid.is_some()) - usize::from(old.fluid.is_some());
    }
}
