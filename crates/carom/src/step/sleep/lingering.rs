//! Bodies that keep moving and get nowhere, such as a stone that rocks on top of a heap.
//!
//! Nothing resists rolling, so a stone may rock for ever, and would keep its whole heap awake. One that has stayed in its place for
//! long enough counts as still, if nearly all of its island is.

use crate::body::Bodies;
use crate::tolerance::LINGERING_REACH;
use crate::{BodyId, Pose};

#[derive(Clone, Copy)]
pub(crate) struct Lingerer {
    pub body: BodyId,
    /// Where its centre of mass was so many checks ago.
    pub place: Pose,
    pub checks: u32,
}

impl Lingerer {
    /// A body's record after another check.
    pub(super) fn again(bodies: &Bodies, index: usize, before: Option<&Lingerer>) -> Lingerer {
        let (path, properties) = (&bodies.path[index], &bodies.properties[index]);
        let is_near = |Lingerer { place, .. }: &&Lingerer| {
            let turned = (path.angle - place.angle).abs() * properties.size;
            (path.position - place.position).length().max(turned) < LINGERING_REACH * properties.size
        };
        match before.filter(is_near) {
            Some(&before) => Lingerer { checks: before.checks.saturating_add(1), ..before },
            None => Lingerer { body: bodies.id(index), place: Pose::new(path.position, path.angle), checks: 0 },
        }
    }
}
