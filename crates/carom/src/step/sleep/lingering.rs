//! Bodies that keep moving and get nowhere, such as a stone that rocks on top of a heap.
//!
//! Nothing resists rolling, so a stone may rock for ever, and would keep its whole heap awake. One that has stayed in
//! its place for long enough counts as still, if nearly all of its island is.

use crate::body::Bodies;
use crate::math::Path;
use crate::tolerance::LINGERING_REACH;
use crate::{BodyId, Pose};

#[derive(Clone, Copy)]
pub(crate) struct Lingerer {
    pub body: BodyId,
    /// Where its centre of mass has stayed near, for so many checks.
    pub place: Pose,
    pub checks: u32,
}

impl Lingerer {
    /// A body's record after another check. Where it has left its place, that follows it halfway, and half of its wait
    /// is lost. So the place comes to the middle of a swing, and a body that keeps going never gets far with its wait.
    pub(super) fn again(bodies: &Bodies, index: usize, before: Option<&Lingerer>) -> Lingerer {
        let (Path { position, angle, .. }, size) = (bodies.path[index], bodies.properties[index].size);
        let Some(&Lingerer { body, place, checks }) = before else {
            return Lingerer { body: bodies.id(index), place: Pose { position, angle }, checks: 0 };
        };
        let (moved, turned) = (position - place.position, angle - place.angle);
        if (moved.length() / size).max(turned.abs()) < LINGERING_REACH {
            return Lingerer { body, place, checks: checks.saturating_add(1) };
        }
        Lingerer {
            body,
            place: Pose::new(place.position + moved * 0.5, place.angle + turned * 0.5),
            checks: checks / 2,
        }
    }
}
