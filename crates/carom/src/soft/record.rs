//! The soft bodies of a world.

use std::sync::Arc;

use super::definition::{Firmness, SoftBodyType};
use super::layout::neighbours;
use super::ring::Ring;
use crate::body::{Bodies, Flags};
use crate::joint::Joints;
use crate::{BodyId, Error, Geometry, Pose, Result, Shape, Vec2};

/// Names one soft body of one world. Once that is removed, or all of its parts are, its handle is dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoftBodyId(pub(crate) u64);

impl SoftBodyId {
    /// The handle as one number, to store or send.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The handle that gave these bits. Any other number makes a handle that is dead or names some other soft body.
    pub fn from_bits(bits: u64) -> SoftBodyId {
        SoftBodyId(bits)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SoftRecord {
    pub kind: SoftBodyType,
    pub name: Option<String>,
    /// Row by row. One that has been removed keeps its place.
    pub parts: Vec<Option<BodyId>>,
    pub columns: usize,
    /// The shape that a skin goes back to. Empty for the other types.
    pub rest: Vec<Vec2>,
    pub firmness: Firmness,
}

impl SoftRecord {
    pub fn indices(&self, bodies: &Bodies) -> impl Iterator<Item = Option<usize>> {
        self.parts.iter().map(|part| bodies.index((*part)?).ok())
    }

    /// The places of each two parts that were joined when it was made.
    pub fn neighbours(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        neighbours(self.kind, self.parts.len(), self.columns)
    }

    /// The slots of the joints between the parts at two places, newest first.
    pub fn links<'a>(&self, joints: &'a Joints, places: [usize; 2]) -> impl Iterator<Item = usize> + use<'a> {
        self.parts[places[0]].zip(self.parts[places[1]]).into_iter().flat_map(move |(first, second)| {
            joints.around(first).filter(move |&slot| joints.records[slot].body_ids().contains(&Some(second)))
        })
    }

    pub fn is_joined(&self, joints: &Joints, places: [usize; 2]) -> bool {
        self.links(joints, places).next().is_some()
    }

    /// Whether it is a skin that holds its gas: one that has not been cut, and has lost no bead.
    pub fn is_closed(&self, bodies: &Bodies, joints: &Joints) -> bool {
        self.kind == SoftBodyType::Skin
            && self.indices(bodies).all(|index| index.is_some_and(|index| bodies.properties[index].is(Flags::DYNAMIC)))
            && self.neighbours().all(|places| self.is_joined(joints, places))
    }

    /// The centres of the parts that it still has.
    pub fn centers(&self, bodies: &Bodies) -> Vec<Vec2> {
        self.indices(bodies).flatten().map(|index| bodies.path[index].position).collect()
    }

    /// What a closed skin holds in its gas and in its shape. Its springs are joints, and count as those.
    pub fn potential(&self, bodies: &Bodies, joints: &Joints, dt: f64) -> f64 {
        if !self.is_closed(bodies, joints) {
            return 0.0;
        }
        let (centers, rest_area) = (self.centers(bodies), Ring(&self.rest).area());
        let share = (Ring(&centers).area() / rest_area).max(f64::EPSILON);
        let bending = self.firmness.bending(centers.len(), self.lightest(bodies), dt);
        let strain = Ring(&centers).strain(Ring(&self.rest), bending, &mut Vec::new());
        self.firmness.pressure * rest_area * (share - 1.0 - libm::log(share))
            + self.firmness.stiffness * strain / centers.len() as f64
    }

    /// The greatest inverse mass of its parts.
    pub fn lightest(&self, bodies: &Bodies) -> f64 {
        self.indices(bodies).flatten().fold(0.0, |most, index| bodies.properties[index].inverse_mass.max(most))
    }
}

/// The two ends of a rope's link, or a bead's centre twice.
pub(crate) fn ends_of(shapes: &[Shape], pose: Pose) -> [Vec2; 2] {
    match *shapes[0].geometry() {
        Geometry::Capsule { a, b, .. } => [a, b].map(|end| pose.transform(shapes[0].pose().transform(end))),
        _ => [pose.position; 2],
    }
}

/// They are numbered from 1 as they are added, and shared with snapshots until they change.
#[derive(Clone, Default)]
pub(crate) struct SoftBodies {
    records: Arc<Vec<(SoftBodyId, Arc<SoftRecord>)>>,
    added: u64,
}

impl SoftBodies {
    pub fn all(&self) -> impl Iterator<Item = (SoftBodyId, &SoftRecord)> + Clone {
        self.records.iter().map(|(id, record)| (*id, &**record))
    }

    fn place(&self, id: SoftBodyId) -> Result<usize> {
        self.records.binary_search_by_key(&id, |&(id, _)| id).or(Err(Error::DeadSoftBody))
    }

    pub fn get(&self, id: SoftBodyId) -> Result<&SoftRecord> {
        Ok(&self.records[self.place(id)?].1)
    }

    pub fn get_mut(&mut self, id: SoftBodyId) -> Result<&mut SoftRecord> {
        let place = self.place(id)?;
        Ok(Arc::make_mut(&mut Arc::make_mut(&mut self.records)[place].1))
    }

    /// Its parts must be in no other.
    pub fn insert(&mut self, record: SoftRecord, bodies: &mut Bodies) -> SoftBodyId {
        self.added += 1;
        for index in Vec::from_iter(record.indices(bodies).flatten()) {
            bodies.edit_details(index, &mut |details| details.soft_body = self.added);
            bodies.properties[index].flags.set(Flags::SKIN, record.kind == SoftBodyType::Skin);
            bodies.set_heaped(index, record.kind == SoftBodyType::Skin && bodies.properties[index].is(Flags::DYNAMIC));
        }
        Arc::make_mut(&mut self.records).push((SoftBodyId(self.added), Arc::new(record)));
        SoftBodyId(self.added)
    }

    /// Takes a soft body out of the list, and leaves its parts.
    pub fn remove(&mut self, id: SoftBodyId) -> Result<Arc<SoftRecord>> {
        let place = self.place(id)?;
        Ok(Arc::make_mut(&mut self.records).remove(place).1)
    }

    /// Call when one of its parts is removed.
    pub fn lose(&mut self, id: SoftBodyId, part: BodyId) {
        if let Ok(SoftRecord { parts, .. }) = self.get_mut(id) {
            parts.iter_mut().for_each(|own| _ = own.take_if(|own| *own == part));
            if parts.iter().all(Option::is_none) {
                _ = self.remove(id);
            }
        }
    }
}
