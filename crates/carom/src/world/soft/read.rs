//! Reading one soft body.

use crate::soft::{Ring, SoftRecord, ends_of};
use crate::world::body_ref::BodyRef;
use crate::world::state::World;
use crate::{BodyId, JointId, Outline, SoftBodyId, SoftBodyType, Vec2};

/// A soft body in a world, from [`World::soft_body`]. [`SoftBody`](crate::SoftBody) explains each setting.
#[derive(Clone, Copy)]
pub struct SoftBodyRef<'a> {
    pub(super) world: &'a World,
    pub(super) id: SoftBodyId,
    pub(crate) record: &'a SoftRecord,
}

impl std::fmt::Debug for SoftBodyRef<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("SoftBodyRef").field(&self.id).field(&self.record.kind).finish()
    }
}

impl<'a> SoftBodyRef<'a> {
    /// Its handle.
    pub fn id(&self) -> SoftBodyId {
        self.id
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'a str> {
        self.record.name.as_deref()
    }

    /// What it is.
    pub fn soft_body_type(&self) -> SoftBodyType {
        self.record.kind
    }

    /// The beads or the links that it still has: round a skin, along a rope, or row by row of a cloth.
    pub fn parts(&self) -> impl Iterator<Item = BodyId> + Clone + use<'a> {
        self.record.parts.iter().flatten().copied()
    }

    /// The joints that it still has between them, in the same order. A skin has two between each pair of beads.
    pub fn joints(&self) -> impl Iterator<Item = JointId> + use<'a> {
        let (record, joints) = (self.record, &self.world.joints);
        record.neighbours().flat_map(move |places| record.links(joints, places)).map(|slot| joints.id(slot))
    }

    fn bodies(&self) -> impl Iterator<Item = BodyRef<'a>> + use<'a> {
        let world = self.world;
        self.parts().filter_map(|part| world.body(part).ok())
    }

    /// That of all its parts.
    pub fn mass(&self) -> f64 {
        self.bodies().map(|part| part.mass()).sum()
    }

    /// Its centre of mass.
    pub fn position(&self) -> Vec2 {
        self.mean(BodyRef::center_of_mass)
    }

    /// The velocity of its centre of mass.
    pub fn velocity(&self) -> Vec2 {
        self.mean(BodyRef::velocity)
    }

    fn mean(&self, of: fn(&BodyRef<'a>) -> Vec2) -> Vec2 {
        self.bodies().fold(Vec2::ZERO, |sum, part| sum + of(&part) * part.mass()) / self.mass()
    }

    /// The area within the centres of a skin's beads. It is 0 once the skin is cut, and for a rope or a cloth.
    pub fn area(&self) -> f64 {
        if self.is_closed() { Ring(&self.record.centers(&self.world.bodies)).area() } else { 0.0 }
    }

    fn is_closed(&self) -> bool {
        self.record.is_closed(&self.world.bodies, &self.world.joints)
    }

    /// That of a skin's gas, or 0.
    pub fn pressure(&self) -> f64 {
        self.record.firmness.pressure
    }

    /// That of a skin's shape, or 0.
    pub fn stiffness(&self) -> f64 {
        self.record.firmness.stiffness
    }

    /// That of a skin's wobbling, or 0.
    pub fn damping(&self) -> f64 {
        self.record.firmness.damping
    }

    /// How thick its beads or its links are.
    pub fn thickness(&self) -> f64 {
        self.bodies().next().map_or(0.0, |part| 2.0 * self.world.bodies.properties[part.index].size)
    }

    /// Whether a point is inside a skin or on a cloth, as [drawn](Self::outlines). Queries find only the beads.
    pub fn covers(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        self.outlines().iter().any(|outline| outline.closed && Ring(&outline.points).encloses(point))
    }

    /// Its picture, at the [interpolated poses](BodyRef::interpolated_pose) of its parts. Draw each outline with a round pen of its
    /// [`thickness`](Self::thickness), and fill those that are closed.
    ///
    /// A skin is one closed outline, and a rope one open one for each length that it has been cut into. A cloth is an open one for
    /// each loose thread, and then a closed one for each whole square, whose `shape` is its row plus its column.
    pub fn outlines(&self) -> Vec<Outline> {
        let (record, world) = (self.record, self.world);
        let ends_at = |part: &Option<BodyId>| {
            let body = world.body((*part)?).ok().filter(|body| body.enabled() && body.visible())?;
            Some(ends_of(&body.shapes(), body.interpolated_pose()))
        };
        let ends = Vec::from_iter(record.parts.iter().map(ends_at));
        let joins = |places: [usize; 2]| {
            places.iter().all(|&place| ends[place].is_some()) && record.is_joined(&world.joints, places)
        };
        let outline = |shape: usize, closed: bool, places: &[usize]| {
            let mut points = Vec::from_iter(places.iter().flat_map(|&place| ends[place]).map(|[start, _]| start));
            points.extend(ends[places[places.len() - 1]].filter(|_| !closed).map(|[_, end]| end));
            Outline { shape: shape as u32, points, closed }
        };
        let (count, columns) = (ends.len(), record.columns);
        if record.kind == SoftBodyType::Cloth {
            let corners = |place: usize| [place, place + 1, place + 1 + columns, place + columns];
            let is_whole = |place: usize| {
                !(place + 1).is_multiple_of(columns)
                    && place + columns < count
                    && (0..4).all(|side| joins([side, (side + 1) % 4].map(|it| corners(place)[it])))
            };
            let whole = Vec::from_iter((0..count).map(is_whole));
            // A thread is an edge of the square that starts where it does, or of the one before that across it.
            let is_loose = |&[first, second]: &[usize; 2]| {
                let before = first.checked_sub(if second == first + columns { 1 } else { columns });
                !whole[first] && !before.is_some_and(|place| whole[place]) && joins([first, second])
            };
            let threads = record.neighbours().filter(is_loose).map(|places| outline(0, false, &places));
            let squares = (0..count)
                .filter(|&place| whole[place])
                .map(|place| outline(place / columns + place % columns, true, &corners(place)));
            return threads.chain(squares).collect();
        }
        let mut places = Vec::from_iter(0..count);
        let cut = record.neighbours().find(|&places| !joins(places));
        let is_ring = record.kind == SoftBodyType::Skin;
        // A ring that has been cut starts after the cut.
        places.rotate_left(cut.filter(|_| is_ring).map_or(0, |[_, after]| after));
        let lengths =
            places.chunk_by(|&first, &second| joins([first, second])).filter(|length| ends[length[0]].is_some());
        lengths.map(|length| outline(0, is_ring && cut.is_none(), length)).collect()
    }
}
