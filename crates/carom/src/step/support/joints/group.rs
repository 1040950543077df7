//! A group: joints that are connected through dynamic bodies, with the solver that they have.

use super::articulated::Articulation;
use super::mesh::Mesh;
use crate::BodyId;
use crate::body::{Activity, Bodies};
use crate::joint::{Joints, LoadedJoint};
use crate::step::support::arrays::Substeps;
use crate::step::support::direct::Assembly;

/// Which solver a group has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Method {
    Articulation,
    Assembly,
    Mesh,
}

/// It keeps the memory of all three solvers, to be used again for another group.
#[derive(Debug)]
pub(super) struct Group {
    /// The slots of its joints.
    pub joints: Vec<usize>,
    /// Its dynamic body of lowest rank.
    pub first: BodyId,
    pub method: Method,
    pub articulation: Articulation,
    pub assembly: Assembly,
    pub mesh: Mesh,
    can_break: bool,
    /// What it has looked up about its bodies and settings is out of date.
    pub is_stale: bool,
}

impl Default for Group {
    fn default() -> Group {
        let (assembly, mesh, first) = (Assembly::default(), Mesh::default(), BodyId::from_bits(0));
        Group {
            joints: Vec::new(),
            first,
            method: Method::Assembly,
            articulation: Articulation::default(),
            assembly,
            mesh,
            can_break: false,
            is_stale: true,
        }
    }
}

impl Group {
    pub fn tier(&self, bodies: &Bodies) -> usize {
        bodies.effort[bodies.index_of(self.first.slot)].tier()
    }

    /// Whether a direct solve of its island will replace all that it could find.
    pub fn is_answered(&self, bodies: &Bodies) -> bool {
        !self.can_break && bodies.activity[bodies.index_of(self.first.slot)].was(Activity::SOLVED_DIRECTLY)
    }

    /// Looks its bodies and settings up again, if that is due.
    pub fn refresh(&mut self, bodies: &Bodies, joints: &Joints) {
        if std::mem::take(&mut self.is_stale) {
            self.can_break = self.joints.iter().any(|&slot| joints.records[slot].can_break());
            match self.method {
                Method::Articulation => self.articulation.refresh(bodies, &joints.records),
                Method::Assembly => self.assembly.refresh(bodies, &joints.records),
                Method::Mesh => self.mesh.refresh(bodies),
            }
        }
    }

    /// An articulation takes this and the next three in a batch, and not here.
    pub fn begin(&mut self, bodies: &Bodies, joints: &Joints, state: &mut Substeps) {
        if self.method == Method::Assembly {
            self.assembly.begin(bodies, &joints.records, &joints.loads, state);
        } else {
            self.mesh.begin(bodies, &joints.records, &joints.loads, state);
        }
    }

    pub fn solve(&mut self, state: &mut Substeps) {
        if self.method == Method::Assembly { self.assembly.solve(state) } else { self.mesh.solve(state) }
    }

    pub fn relax(&mut self, state: &mut Substeps) {
        if self.method == Method::Assembly { self.assembly.relax(state) } else { self.mesh.relax(state) }
    }

    /// Stores the joints' forces, and returns whether it was cut short.
    pub fn finish(&mut self, joints: &mut Joints, state: &mut Substeps) -> bool {
        if self.method == Method::Assembly {
            self.assembly.finish(&mut joints.loads, state);
        } else {
            self.mesh.finish(&mut joints.loads, state.h);
        }
        self.method == Method::Assembly && self.assembly.is_cut_short
    }

    /// Adds to `loaded` the joints that could have broken.
    pub fn list_breakable(&self, bodies: &Bodies, joints: &Joints, state: &Substeps, loaded: &mut Vec<LoadedJoint>) {
        let breakable =
            self.joints.iter().take_while(|_| self.can_break).filter(|&&slot| joints.records[slot].can_break());
        for &slot in breakable {
            let joint = &joints.records[slot];
            let ends = joint.ends(bodies);
            let [a, b] = ends.map(|end| end.frame(bodies, 0.0).moved(state.moved(end.index, end.flight(bodies))));
            let span = joint.centered(&ends[0], &ends[1]).span(&a, &b);
            loaded.push(LoadedJoint { id: joints.id(slot), anchor: a.center + span.arm_a, span });
        }
    }
}
