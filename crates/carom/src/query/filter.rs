//! Which bodies a query sees.

use crate::BodyId;
use crate::body::{Bodies, Flags, Neighbour};

/// Which bodies a query sees. By default, all but sensors.
///
/// ```
/// # use carom::{Body, Filter, World};
/// # let mut world = World::builder().build()?;
/// let player = world.add(Body::circle(1.0))?;
/// assert_eq!(world.bodies_at([0.0, 0.0], Filter::default())?, [player]);
/// assert!(world.bodies_at([0.0, 0.0], Filter::default().exclude(player))?.is_empty());
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    mask: u32,
    excluded: Option<BodyId>,
    pub(super) sensors: bool,
    pub(super) walls: bool,
}

impl Default for Filter {
    fn default() -> Filter {
        Filter { mask: u32::MAX, excluded: None, sensors: false, walls: true }
    }
}

impl Filter {
    /// Sees only bodies that are on one of these layers.
    #[must_use]
    pub fn mask(self, mask: u32) -> Filter {
        Filter { mask, ..self }
    }

    /// Skips one body, such as the one that is asking. A second call replaces the first: to skip many, use layers.
    #[must_use]
    pub fn exclude(self, body: BodyId) -> Filter {
        Filter { excluded: Some(body), ..self }
    }

    /// Whether it sees sensors.
    #[must_use]
    pub fn sensors(self, sensors: bool) -> Filter {
        Filter { sensors, ..self }
    }

    /// Whether casts and characters are stopped by the walls of the bounds, as they are by default.
    #[must_use]
    pub fn walls(self, walls: bool) -> Filter {
        Filter { walls, ..self }
    }

    /// The same as [`admits`](Self::admits), for a body that another is welded to.
    #[inline]
    pub(super) fn sees(&self, neighbour: &Neighbour) -> bool {
        neighbour.layers & self.mask != 0 && self.excluded != Some(neighbour.id)
    }

    #[inline]
    pub(super) fn admits(&self, bodies: &Bodies, index: usize) -> bool {
        let properties = &bodies.properties[index];
        properties.layers & self.mask != 0
            && !properties.is(Flags::REMOVED)
            && (self.sensors || !properties.is(Flags::SENSOR))
            && self.excluded.is_none_or(|excluded| excluded != bodies.id(index))
    }
}
