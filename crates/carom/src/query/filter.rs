//! Which bodies a query sees.

use crate::BodyId;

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
    pub(super) mask: u32,
    /// Those of whoever asks, if that is a body. What it sees must have one of them in its mask.
    pub(super) layers: Option<u32>,
    pub(super) excluded: Option<BodyId>,
    pub(super) group: u32,
    pub(super) one_way: bool,
    pub(super) sensors: bool,
    pub(super) walls: bool,
}

impl Default for Filter {
    fn default() -> Filter {
        Filter { mask: u32::MAX, layers: None, excluded: None, group: 0, one_way: false, sensors: false, walls: true }
    }
}

impl Filter {
    /// Sees only shapes that are on one of these layers.
    #[must_use]
    pub fn mask(self, mask: u32) -> Filter {
        Filter { mask, ..self }
    }

    /// Skips one body, such as the one that is asking. A second call replaces the first: to skip several, see
    /// [`Query::except`](crate::Query::except).
    #[must_use]
    pub fn exclude(self, body: BodyId) -> Filter {
        Filter { excluded: Some(body), ..self }
    }

    /// Skips the bodies of a [group](crate::Body::group).
    #[must_use]
    pub fn exclude_group(self, group: u32) -> Filter {
        Filter { group, ..self }
    }

    /// Whether rays and moving shapes pass through one-way shapes as a body would. By default those stop them from every side.
    #[must_use]
    pub fn one_way(self, one_way: bool) -> Filter {
        Filter { one_way, ..self }
    }

    pub(crate) fn seen_as(self, layers: u32) -> Filter {
        Filter { layers: Some(layers), ..self }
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
}
