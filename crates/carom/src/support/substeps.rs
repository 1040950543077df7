//! Takes the supported bodies through a step, and gives each the path that it took.

use super::ball_row::Turning;
use super::contacts::Contacts;
use super::passes::{Relax, Solve, WarmStart};
use super::rows::Place;
use super::shape_row::{self, Watch};
use super::solved::{Solved, hangs, quad};
use crate::body::{Activity, Bodies, Flags, Solid};
use crate::crew::Crew;
use crate::joint::{Joints, Substeps};
use crate::lanes::{BLOCK, Lanes, Quad, Simd, SimdBase, SimdFloat, dispatch, squads};
use crate::link::Link;
use crate::room::Room;
use crate::tolerance::SUBSTEPS;
use fearless_simd::f32x4;

/// The solver's view of the bodies, by index.
#[derive(Default)]
pub(crate) struct Substates {
    /// `[vx, vy, spin, sum of the normal impulses so far]`.
    pub(super) velocity: Vec<Quad>,
    /// `[dx, dy, dθ, _]` since the step began.
    pub(super) shift: Vec<Quad>,
    /// The first substep's kick, then the velocity before each kick, and at last the corrections.
    spare: Vec<Quad>,
    solved: bool,
    /// Substeps in this step.
    count: usize,
    flagged: Vec<Place>,
    risky: Vec<Link>,
    order: Vec<u64>,
}

impl Substates {
    /// Forgets the bodies, because their indices changed.
    pub fn reset(&mut self) {
        [&mut self.velocity, &mut self.shift, &mut self.spare].into_iter().for_each(Vec::clear);
    }

    /// What is not awake stays as it is set here: still, and as jammed as can be.
    fn fit(&mut self, bodies: &Bodies) {
        self.velocity.resize(bodies.len(), [0.0; 4]);
        self.shift.resize(bodies.len(), [0.0, 0.0, 0.0, f32::MAX]);
        self.spare.resize(bodies.len(), [0.0; 4]);
    }

    /// What the impact stage needs. First, by index, what a body's true velocity and spin have over its path's, which is
    /// empty if the solver had nothing to do. Second, the contacts that must be swept all the same.
    pub fn handover(&mut self) -> (&mut [Quad], &[Link]) {
        (if self.solved { &mut self.spare } else { &mut [] }, &self.risky)
    }

    /// Notes how the last step moved each body, for the rows to follow.
    pub fn recall(&mut self, bodies: &Bodies, any_edited: bool, crew: &Crew) {
        self.fit(bodies);
        let plain = bodies.all_dynamic() && !any_edited;
        let awake = bodies.awake();
        let own =
            self.velocity[awake.clone()].chunks_mut(Crew::GRAIN).zip(self.shift[awake.clone()].chunks_mut(Crew::GRAIN));
        crew.each(own.zip(awake.step_by(Crew::GRAIN)), |((velocity, shift), start)| {
            let motion = bodies.path[start..].iter().zip(&bodies.previous[start..]);
            let rest = bodies.solid[start..].iter().zip(&bodies.activity[start..]);
            dispatch!(crew.lanes, _simd => for ((velocity, shift), ((path, previous), (solid, activity))) in
                velocity.iter_mut().zip(shift).zip(motion.zip(rest))
            {
                let jam = match plain {
                    false if solid.is(Flags::EDITED) => -1.0,
                    false if !solid.is(Flags::DYNAMIC) => f32::MAX,
                    _ => activity.jam,
                };
                *velocity = quad(path.velocity, path.spin, 0.0);
                *shift = quad(path.position - previous.position, path.angle - previous.angle, jam);
            });
        });
    }

    pub fn solve(
        &mut self,
        contacts: &mut Contacts,
        joints: &mut Joints,
        bodies: &mut Bodies,
        room: &Room,
        crew: &Crew,
    ) {
        self.risky.clear();
        self.solved = (contacts.len() > 0 || !joints.is_empty()) && !bodies.awake().is_empty();
        if !self.solved {
            let awake = bodies.awake();
            return bodies.activity[awake].iter_mut().for_each(|activity| activity.renew(0.0, false));
        }
        contacts.balls.straighten(&mut self.order);
        contacts.shapes.straighten(&mut self.order);
        self.count = contacts.effort.substeps;
        contacts.share_out(SUBSTEPS.0, self.count);
        let (solve, h) = (Solve::new(room.dt, self.count), room.dt / self.count as f64);
        let q = if room.table.is_some() { 2.5 } else { 2.0 };
        self.load(bodies, h, crew);
        contacts.balls.sweep(crew, &Turning(WarmStart, q), &mut self.spare, &mut self.shift);
        contacts.shapes.sweep(crew, &WarmStart, &mut self.spare, &mut self.shift);
        joints.begin(bodies, &mut self.for_joints(h, crew));
        for substep in 0..self.count {
            self.kick(bodies, substep == 0, crew);
            joints.solve(bodies, &mut self.for_joints(h, crew));
            contacts.balls.sweep(crew, &solve, &mut self.velocity, &mut self.shift);
            contacts.shapes.sweep(crew, &solve, &mut self.velocity, &mut self.shift);
            self.drift(bodies, solve.h, crew);
            joints.relax(bodies, &mut self.for_joints(h, crew));
            contacts.balls.sweep(crew, &Turning(Relax, q), &mut self.velocity, &mut self.shift);
            contacts.shapes.sweep(crew, &Relax, &mut self.velocity, &mut self.shift);
        }
        joints.finish(bodies, &mut self.for_joints(h, crew));
        contacts.share_out(self.count, SUBSTEPS.0);
        contacts.shapes.sweep(crew, &Watch, &mut self.velocity, &mut self.shift);
        contacts.shapes.flagged(shape_row::FLAG, &mut self.flagged);
        self.risky.extend(self.flagged.iter().map(|&place| contacts.link(super::contacts::Kind::Shapes, place)));
        self.store(contacts, bodies, !joints.is_empty(), room.dt, crew);
    }

    fn for_joints(&mut self, h: f64, crew: &Crew) -> Substeps<'_> {
        Substeps {
            velocity: &mut self.velocity,
            shift: &mut self.shift,
            kick: &mut self.spare,
            h,
            count: self.count,
            lanes: crew.lanes,
        }
    }

    fn load(&mut self, bodies: &Bodies, h: f64, crew: &Crew) {
        self.fit(bodies);
        let awake = bodies.awake();
        let own =
            self.velocity[awake.clone()].chunks_mut(Crew::GRAIN).zip(self.spare[awake.clone()].chunks_mut(Crew::GRAIN));
        crew.each(own.zip(bodies.path[awake.clone()].chunks(Crew::GRAIN)), |((velocity, kick), paths)| {
            dispatch!(crew.lanes, _simd => for ((velocity, kick), path) in velocity.iter_mut().zip(kick).zip(paths) {
                (*velocity, *kick) = (quad(path.velocity, path.spin, 0.0), quad(path.acceleration * h, 0.0, 0.0));
            });
        });
        self.shift[awake.clone()].fill([0.0; 4]);
        // A path takes its change of spin in two halves, and the solver spreads it over the substeps instead.
        for index in awake.filter(|&index| bodies.solid[index].is(Flags::DRIVEN)).take(if bodies.has_drives() {
            usize::MAX
        } else {
            0
        }) {
            let due = bodies.drive(index).spin_due;
            self.velocity[index][2] = (bodies.path[index].spin - due) as f32;
            self.spare[index][2] = (2.0 * due / self.count as f64) as f32;
        }
    }

    /// Applies gravity and the warm start. After the first substep their sum is exactly the change that the last substep
    /// made to the body, so warm starting takes no pass over the rows.
    fn kick(&mut self, bodies: &Bodies, first: bool, crew: &Crew) {
        let (velocity, spare) =
            (self.velocity[bodies.awake()].as_flattened_mut(), self.spare[bodies.awake()].as_flattened_mut());
        crew.each(
            velocity.chunks_mut(16 * Crew::GRAIN).zip(spare.chunks_mut(16 * Crew::GRAIN)),
            |(velocity, spare)| {
                dispatch!(crew.lanes, simd => {
                    kick(simd, velocity, spare, first)
                });
            },
        );
    }

    fn drift(&mut self, bodies: &Bodies, h: f32, crew: &Crew) {
        let (shift, velocity) =
            (self.shift[bodies.awake()].as_flattened_mut(), self.velocity[bodies.awake()].as_flattened());
        crew.each(shift.chunks_mut(16 * Crew::GRAIN).zip(velocity.chunks(16 * Crew::GRAIN)), |(shift, velocity)| {
            dispatch!(crew.lanes, _simd => shift.iter_mut().zip(velocity).for_each(|(shift, velocity)| *shift += h * velocity));
        });
    }

    /// A body that nothing pushed keeps its exact parabola.
    fn store(&mut self, contacts: &mut Contacts, bodies: &mut Bodies, any_joints: bool, dt: f64, crew: &Crew) {
        let (awake, per_dt) = (bodies.awake(), 1.0 / dt);
        contacts.directory.cover(bodies.len());
        let degrees = contacts.directory.degrees();
        let supported = |index: usize, solid: &Solid| self.velocity[index][3] > 0.0 || any_joints && hangs(solid);
        for index in awake.clone().take(if bodies.has_drives() { usize::MAX } else { 0 }) {
            if bodies.solid[index].is(Flags::DRIVEN) && supported(index, &bodies.solid[index]) {
                bodies.drive_mut(index).0.spin_due = 0.0;
            }
        }
        let own = bodies.path[awake.clone()]
            .chunks_mut(Crew::GRAIN)
            .zip(bodies.activity[awake.clone()].chunks_mut(Crew::GRAIN));
        let corrections = self.spare[awake.clone()].chunks_mut(Crew::GRAIN);
        crew.each(own.zip(corrections).zip(awake.step_by(Crew::GRAIN)), |(((paths, activity), corrections), start)| {
            let len = paths.len();
            let (velocity, shift) = (&self.velocity[start..][..len], &self.shift[start..][..len]);
            for ((activity, velocity), &degree) in activity.iter_mut().zip(velocity).zip(&degrees[start..]) {
                // Each substep adds its impulses twice: once solved and once relaxed.
                activity.renew(0.5 * velocity[3], degree > 1);
            }
            let solid = &bodies.solid[start..][..len];
            dispatch!(crew.lanes, simd => {
                let solved = Solved { velocity: &velocity[..len], shift: &shift[..len], per_dt };
                let (paths, corrections) = (&mut paths[..len], &mut corrections[..len]);
                squads(simd, len, #[inline(always)] |squad| {
                    solved.follow(squad, paths, corrections, any_joints.then_some(solid));
                });
            });
        });
    }
}

/// See [`Substates::kick`]. The arrays are flattened quads, whose loads it leaves alone.
#[inline(always)]
fn kick<S: Simd>(simd: S, velocity: &mut [f32], spare: &mut [f32], first: bool) {
    let (share, whole) = (f32x4::from_slice(simd, &[1.0, 1.0, 1.0, 0.0]), velocity.len() / BLOCK * BLOCK);
    kick_by(Lanes::<S>::block_splat(share), &mut velocity[..whole], &mut spare[..whole], first);
    kick_by(share, &mut velocity[whole..], &mut spare[whole..], first);
}

#[inline(always)]
fn kick_by<S: Simd, V: SimdFloat<S, Element = f32>>(share: V, velocity: &mut [f32], spare: &mut [f32], first: bool) {
    for (velocity, spare) in velocity.chunks_exact_mut(V::LEN).zip(spare.chunks_exact_mut(V::LEN)) {
        let (now, other) = (V::from_slice(share.token(), velocity), V::from_slice(share.token(), spare));
        now.store_slice(spare);
        (now + share * if first { other } else { now - other }).store_slice(velocity);
    }
}

impl Activity {
    /// Starts the record of this step. A body that leans on one thing and keeps hitting another is as good as squeezed
    /// between them. Were it not, it could tick against the second for ever on the solver's small errors.
    #[inline(always)]
    fn renew(&mut self, load: f32, surrounded: bool) {
        let history = self.history << 1 | u8::from(self.hits > 0);
        let jam = f32::from_bits(load.to_bits() * u32::from(surrounded | (history != 0)));
        *self = Activity { load, jam, hits: 0, rattle: self.rattle / 2, history, quiet: self.quiet };
    }
}
