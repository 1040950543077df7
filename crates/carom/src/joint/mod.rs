//! Joints: how users describe them, how a world keeps them, and their share of the support stage.
//!
//! ```text
//! definition → link, store → plan → direct (chains, trees, small loops)
//!                                 → mesh   (nets and cloths)
//! ```
//!
//! Every kind of joint is a few of the [`part`]s, and the solvers know only parts.

#[cfg(feature = "scene")]
mod cache;
mod definition;
mod direct;
mod impact;
mod link;
mod mesh;
mod part;
mod plan;
mod skyline;
mod store;

pub(crate) use definition::Settings;
pub use definition::{Joint, JointType, Motor};
pub use link::JointId;
pub(crate) use link::{Link, Load};

use crate::body::Bodies;
use crate::lanes::{Quad, Width};
use crate::math::Row;
use crate::{BodyId, Result, Vec2};
use impact::Hold;
use link::{Strain, index_of};
use part::{Motion, STALLED};
use plan::Plan;
use store::Store;

/// The support stage's arrays, by body index. Joints use the first three numbers of each quad.
pub(crate) struct Substeps<'a> {
    pub velocity: &'a mut [Quad],
    /// The move and the turn since the step began.
    pub shift: &'a mut [Quad],
    /// The change of velocity that begins a substep.
    pub kick: &'a mut [Quad],
    /// The length of a substep.
    pub h: f64,
    pub count: usize,
    pub lanes: Width,
}

/// How much of the plan is out of date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stale {
    Nothing,
    /// What it has looked up about bodies and settings.
    Details,
    #[default]
    Everything,
}

/// A world's joints, with their solvers.
#[derive(Default)]
pub(crate) struct Joints {
    store: Store,
    plan: Plan,
    stale: Stale,
    /// The length of the latest step.
    step: f64,
    /// The joints that may have broken in this step.
    strained: Vec<Strain>,
    holds: Vec<Hold>,
}

/// A copy makes its own plan when it is first stepped.
impl Clone for Joints {
    fn clone(&self) -> Joints {
        Joints { store: self.store.clone(), ..Joints::default() }
    }

    fn clone_from(&mut self, source: &Joints) {
        self.store.clone_from(&source.store);
        self.stale = Stale::Everything;
        self.strained.clear();
    }
}

impl Joints {
    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    pub fn count(&self) -> usize {
        self.store.count()
    }

    /// In the order that they were added.
    pub fn ids(&self) -> impl Iterator<Item = JointId> + Clone {
        self.store.in_order().map(|slot| self.store.id(slot))
    }

    pub fn find(&self, name: &str) -> Option<JointId> {
        self.store.find(name)
    }

    pub fn get(&self, id: JointId) -> Result<(&Link, &Load)> {
        self.store.slot(id).map(|slot| (&self.store.links[slot], &self.store.loads[slot]))
    }

    pub fn add(&mut self, joint: Joint, bodies: &Bodies) -> Result<JointId> {
        let id = self.store.add(Link::new(joint, bodies)?)?;
        self.stale = Stale::Everything;
        Ok(id)
    }

    /// Returns the bodies that it joined.
    pub fn remove(&mut self, id: JointId) -> Result<(BodyId, Option<BodyId>)> {
        let slot = self.store.slot(id)?;
        self.store.remove(slot);
        self.stale = Stale::Everything;
        Ok((self.store.links[slot].a, self.store.links[slot].b))
    }

    /// Removes a body's joints, and names each body that they held it to.
    pub fn remove_body(&mut self, id: BodyId, mut wake: impl FnMut(BodyId)) {
        loop {
            let Some(slot) = self.store.around(id).next() else { return };
            self.store.links[slot].body_ids().into_iter().flatten().filter(|&other| other != id).for_each(&mut wake);
            self.store.remove(slot);
            self.stale = Stale::Everything;
        }
    }

    pub fn set(&mut self, id: JointId, settings: Settings) -> Result<()> {
        let slot = self.store.slot(id)?;
        let link = &mut self.store.links[slot];
        settings.check(link.kind)?;
        let layout = |link: &Link| (link.parts().map(|part| part.is_some()), link.can_break());
        let before = layout(link);
        link.settings = settings;
        let (present, _) = layout(link);
        self.store.loads[slot].keep_only(present);
        // Assemblies read their settings afresh in each step, but meshes don't.
        if layout(link) != before {
            self.stale = Stale::Everything;
        } else if link.kind.has_length() {
            self.stale = self.stale.max(Stale::Details);
        }
        Ok(())
    }

    /// Bodies have changed their index, their mass, their shape or their type, or have slept or woken.
    pub fn reindex(&mut self, _bodies: &Bodies) {
        self.stale = self.stale.max(Stale::Details);
    }

    /// The indices of the two bodies of every joint. The world is index 0.
    pub fn links(&self, bodies: &Bodies, mut each: impl FnMut(u32, u32)) {
        for slot in self.store.in_order() {
            let [a, b] = self.store.links[slot].body_ids().map(|id| index_of(bodies, id) as u32);
            each(a, b);
        }
    }

    /// The indices of the bodies that a motor is keeping in motion, however slowly. A stalled motor doesn't count.
    pub fn driven(&self, bodies: &Bodies, mut each: impl FnMut(usize)) {
        for slot in self.store.in_order() {
            let (link, force) = (&self.store.links[slot], self.store.loads[slot].motor_force());
            if link.settings.motor.is_some_and(|motor| motor.speed != 0.0 && force.abs() < STALLED * motor.max_force) {
                link.body_ids().into_iter().for_each(|id| each(index_of(bodies, id)));
            }
        }
    }

    /// The potential energy of all the springs.
    pub fn spring_energy(&self, bodies: &Bodies) -> f64 {
        self.store.in_order().map(|slot| self.store.links[slot].spring_energy(bodies)).sum()
    }

    pub fn forbids_collision(&self, a: BodyId, b: BodyId) -> bool {
        self.store.forbids_collision(a, b)
    }

    pub fn begin(&mut self, bodies: &Bodies, state: &mut Substeps) {
        let Joints { store, plan, .. } = self;
        let stale = std::mem::replace(&mut self.stale, Stale::Nothing);
        if stale == Stale::Everything || (stale == Stale::Details && !plan.fits(bodies)) {
            plan.rebuild(bodies, store);
        }
        if stale != Stale::Nothing {
            plan.refresh(bodies, store);
        }
        self.step = state.h * state.count as f64;
        plan.assemblies.each_awake(|assembly| assembly.begin(bodies, &store.links, &store.loads, state));
        plan.meshes.each_awake(|mesh| mesh.begin(bodies, store, state));
    }

    pub fn solve(&mut self, _bodies: &Bodies, state: &mut Substeps) {
        self.plan.assemblies.each_awake(|assembly| assembly.solve(state));
        self.plan.meshes.each_awake(|mesh| mesh.solve(state));
    }

    pub fn relax(&mut self, _bodies: &Bodies, state: &mut Substeps) {
        self.plan.assemblies.each_awake(|assembly| assembly.relax(state));
        self.plan.meshes.each_awake(|mesh| mesh.relax(state));
    }

    pub fn finish(&mut self, bodies: &Bodies, state: &mut Substeps) {
        let Joints { store, plan, .. } = self;
        plan.assemblies.each_awake(|assembly| assembly.finish(&mut store.loads, state));
        plan.meshes.each_awake(|mesh| mesh.finish(&mut store.loads, state.h));
        self.strained.clear();
        for &slot in &plan.breakable {
            let link = &store.links[slot];
            let ends = link.ends(bodies);
            if ends[0].moves || ends[1].moves {
                let [a, b] = ends.map(|end| end.frame(bodies, 0.0).moved(Motion::read(state.shift[end.index])));
                let span = link.centered(&ends[0], &ends[1]).span(&a, &b);
                self.strained.push(Strain { id: store.id(slot), anchor: a.center + span.arm_a, span });
            }
        }
    }

    /// Appends the rigid rows of the joints around `body`, at `time` into the step. `out` must hold only the rows that
    /// this gave for the same impact. A row's tag is its place in `out`.
    pub fn impact_rows(&mut self, bodies: &Bodies, body: u32, time: f64, out: &mut Vec<Row>) {
        impact::rows(&self.store, bodies, body, time, out, &mut self.holds);
    }

    /// Whether these impulses, by tag, break a joint. If so it gives no more rows, and the impact must be solved again.
    pub fn gives_way(&mut self, impulse: &dyn Fn(usize) -> f64) -> bool {
        let Some((strain, load)) = impact::weakest(&self.store, &self.holds, &|tag| impulse(tag) / self.step) else {
            return false;
        };
        self.store.loads[strain.id.slot as usize] = load;
        self.strained.push(strain);
        true
    }

    /// Counts an impact's impulse along one of [`impact_rows`](Self::impact_rows) toward its joint's reaction.
    pub fn absorb(&mut self, tag: u32, impulse: f64) {
        let Hold { strain, effect } = self.holds[tag as usize];
        let load = &mut self.store.loads[strain.id.slot as usize];
        load.jolt = load.jolt.plus(effect, impulse / self.step);
    }

    /// Removes the joints that this step overloaded, and gives each one's bodies, its anchor and its impulse.
    pub fn take_broken(&mut self, mut each: impl FnMut(JointId, BodyId, Option<BodyId>, Vec2, f64)) {
        for Strain { id, anchor, span } in self.strained.drain(..) {
            let Ok(slot) = self.store.slot(id) else { continue };
            let (link, load) = (&self.store.links[slot], &self.store.loads[slot]);
            if link.overload(&span, load) > 1.0 {
                each(id, link.a, link.b, anchor, link.reaction_along(&span, load).0.length() * self.step);
                self.store.remove(slot);
                self.stale = Stale::Everything;
            }
        }
    }

    #[cfg(feature = "scene")]
    pub fn save_cache(&self, out: &mut Vec<u8>) {
        cache::save(&self.store, out);
    }

    /// Changes nothing, and returns `false`, if `bytes` don't fit the joints.
    #[cfg(feature = "scene")]
    pub fn load_cache(&mut self, bytes: &[u8]) -> bool {
        self.stale = Stale::Everything;
        cache::load(&mut self.store, bytes)
    }
}
