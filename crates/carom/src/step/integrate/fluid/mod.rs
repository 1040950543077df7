//! Water and wind: buoyancy and drag, on the part of each body that is inside a [`Fluid`](crate::Fluid).
//!
//! Each piece of the body is cut to each piece of the fluid ([`polygon`]), the forces on those parts are added up ([`wetted`]),
//! and the sum becomes a steady acceleration for the step ([`resistance`]). As with any field, the bodies are taken where they
//! would coast to by the middle of the step.

mod polygon;
mod resistance;
mod wetted;

use crate::body::{Ambient, Bodies, Flags};
use crate::environment::Environment;
use crate::joint::{Joints, Motion};
use crate::math::{Aabb, Rotation, Sorter, Transform};
use crate::shape::Kind;
use crate::soft::SoftBodies;
use crate::step::context::Step;
use crate::tolerance::{FLUID_SIDES, QUICKEST_BOBBING, QUICKEST_LOADED_BOBBING};
use crate::{Fluid, SoftBodyId, Vec2};
use polygon::{Beyond, Polygon, Vertex};
use wetted::{Stream, Wetted};

/// A dynamic body, as what takes up room in a fluid.
#[derive(Clone, Copy)]
struct Swimmer {
    index: usize,
    /// A bead of a closed skin stands for a slice of all that the skin holds, with these corners.
    slice: Option<[Vec2; 4]>,
    reach: f64,
}

/// Working memory.
#[derive(Default)]
pub(super) struct Fluids {
    swimmers: Vec<Swimmer>,
    /// The indices of the fluids that are not in the tree of resting sensors, and of those that one body may be in.
    moving: Vec<usize>,
    near: Vec<usize>,
    polygon: Polygon,
    sorter: Sorter,
}

impl Fluids {
    /// Adds buoyancy and drag to each awake body's [`Ambient`].
    pub fn push(&mut self, step: &mut Step, bodies: &mut Bodies, joints: &Joints, soft_bodies: &SoftBodies) {
        let (environment, time) = (step.environment, 0.5 * step.environment.dt);
        self.gather(bodies, joints, soft_bodies, &mut bodies.awake(), time);
        for place in 0..self.swimmers.len() {
            let swimmer @ Swimmer { index, reach, .. } = self.swimmers[place];
            let (path, center) = (bodies.path[index], coasted(bodies, index, time).position);
            let gravity =
                environment.field_at(center, bodies.properties[index].radius) * bodies.forces(index).gravity_scale;
            let (mut wetted, mut flow, mut carried) = (Wetted::default(), Vec2::ZERO, Vec2::ZERO);
            let mut spin = None;
            self.immerse(bodies, &swimmer, time, &mut |holder, fluid, at, polygon| {
                let (own, before) = (&bodies.path[holder], wetted.resistance[0]);
                carried = own.velocity - at.position.perp() * own.spin;
                let velocity = carried + at.rotation.apply(fluid.flow);
                let motion = Motion { linear: path.velocity - velocity, angular: path.spin - own.spin };
                wetted.add(polygon, &Stream { fluid, motion, gravity, reach });
                // Between two fluids, the flow is a mean in which each counts by its hold on the body.
                let [old, new] = [before, wetted.resistance[0]].map(|it| it.linear + it.swept);
                flow += (velocity - flow) * if new > 0.0 { 1.0 - old / new } else { 1.0 };
                spin = Some(motion.angular);
            });
            let Some(spin) = spin else { continue };
            let ambient = settle(bodies, index, &wetted, flow, spin, gravity, environment.dt);
            bodies.forces_mut(index).0.ambient = ambient;
            step.tally
                .iter_mut()
                .for_each(|tally| tally.motors += wetted.buoyancy.linear.dot(carried) * environment.dt);
        }
    }

    /// The work that it took to push the bodies under, if each fluid's top is level.
    pub fn potential(
        &mut self,
        bodies: &Bodies,
        joints: &Joints,
        soft_bodies: &SoftBodies,
        environment: &Environment,
    ) -> f64 {
        let Some(down) = environment.gravity.normalized() else { return 0.0 };
        self.gather(bodies, joints, soft_bodies, &mut bodies.in_order(), 0.0);
        let mut energy = 0.0;
        for swimmer in std::mem::take(&mut self.swimmers) {
            let gravity = environment.gravity.length() * bodies.forces(swimmer.index).gravity_scale;
            self.immerse(bodies, &swimmer, 0.0, &mut |holder, fluid, at, polygon| {
                let (moments, top) =
                    (polygon.moments(), at.position.dot(down) - height(bodies, holder, at.rotation.undo(-down)));
                energy += fluid.density * gravity * (moments.first.dot(down) - moments.area * top);
            });
        }
        energy
    }

    /// Lists the swimmers and the moving fluids among some bodies.
    fn gather(
        &mut self,
        bodies: &Bodies,
        joints: &Joints,
        soft_bodies: &SoftBodies,
        all: &mut dyn Iterator<Item = usize>,
        time: f64,
    ) {
        self.swimmers.clear();
        self.moving.clear();
        let mut skins = Vec::new();
        for index in all {
            let properties = &bodies.properties[index];
            if properties.is(Flags::FLUID) && !properties.is_resting() {
                self.moving.push(index);
            }
            if properties.is(Flags::SKIN) {
                skins.push(bodies.details(index).soft_body);
            } else if properties.is(Flags::DYNAMIC) {
                self.swimmers.push(Swimmer { index, slice: None, reach: properties.radius });
            }
        }
        self.sorter.sort(&mut skins, |&number| number);
        skins.dedup();
        for skin in skins.into_iter().filter_map(|number| soft_bodies.get(SoftBodyId(number)).ok()) {
            let beads = Vec::from_iter(
                skin.indices(bodies).flatten().filter(|&index| bodies.properties[index].is(Flags::DYNAMIC)),
            );
            let ring = Vec::from_iter(beads.iter().map(|&index| coasted(bodies, index, time).position));
            let (middle, is_closed) = (Vec2::mean(&ring), skin.is_closed(bodies, joints));
            for (place, &index) in beads.iter().enumerate() {
                let radius = bodies.properties[index].radius;
                let slice = is_closed.then(|| slice_of(&ring, place, middle, radius));
                let reach = slice.iter().flatten().fold(radius, |most, corner| corner.length().max(most));
                self.swimmers.push(Swimmer { index, slice, reach });
            }
        }
    }

    /// Visits each part of a body that is in a fluid, with the body that holds that fluid and where it is. Places are from the
    /// swimmer's centre of mass.
    fn immerse(
        &mut self,
        bodies: &Bodies,
        swimmer: &Swimmer,
        time: f64,
        visit: &mut dyn FnMut(usize, &Fluid, &Transform, &Polygon),
    ) {
        let (&Swimmer { index, slice, reach }, Fluids { moving, near, polygon, sorter, .. }) = (swimmer, self);
        let Transform { position: center, rotation } = coasted(bodies, index, time);
        near.clone_from(moving);
        bodies.trees.sensors.query(&Aabb::around(center, reach), |slot| near.push(bodies.index_of(slot)));
        near.retain(|&other| {
            bodies.properties[other].is(Flags::FLUID) && other != index && !bodies.ignores(index, other)
        });
        sorter.sort(near, |&other| bodies.rank[other]);
        for &holder in &*near {
            let Some(fluid) = &bodies.details(holder).fluid else { continue };
            let at = coasted(bodies, holder, time);
            let at = Transform { position: at.position - center, ..at };
            let mut pieces = Vec::new();
            pieces_around(bodies, holder, at.undo(Vec2::ZERO), reach, &mut pieces);
            sorter.sort(&mut pieces, |&piece| piece);
            for (filled, own) in
                pieces.into_iter().flat_map(|filled| (0..bodies.piece_count(index)).map(move |own| (filled, own)))
            {
                let (water, solid) = (bodies.surface(holder, filled), bodies.surface(index, own));
                if !water.sensor || solid.sensor || water.layers & solid.mask == 0 || solid.layers & water.mask == 0 {
                    continue;
                }
                match slice {
                    Some(corners) => {
                        let beyond = [Beyond::Body, Beyond::Fluid, Beyond::Fluid, Beyond::Body];
                        polygon.vertices.clear();
                        polygon
                            .vertices
                            .extend(corners.into_iter().zip(beyond).map(|(point, beyond)| Vertex { point, beyond }));
                    }
                    None => polygon
                        .trace(bodies.piece(index, own, &mut None), &Transform { position: Vec2::ZERO, rotation }),
                }
                // A round outline's corners stand a little proud.
                polygon.clip(bodies.piece(holder, filled, &mut None).hull(), &at, reach + reach / FLUID_SIDES);
                if !polygon.vertices.is_empty() {
                    visit(holder, fluid, &at, polygon);
                }
            }
        }
    }
}

/// Where a body would be after `time` if nothing acted on it.
fn coasted(bodies: &Bodies, index: usize, time: f64) -> Transform {
    let path = &bodies.path[index];
    Transform { position: path.position + path.velocity * time, rotation: Rotation::new(path.angle_at(time)) }
}

/// Adds to `out` the pieces of a body that have an area, and come within `reach` of a point in its frame.
fn pieces_around(bodies: &Bodies, index: usize, point: Vec2, reach: f64, out: &mut Vec<u32>) {
    let mut consider = |number: u32| {
        let spare = &mut None;
        let piece = bodies.piece(index, number, spare);
        if piece.kind == Kind::Convex && !piece.hull().is_line() && piece.distance(point) < reach {
            out.push(number);
        }
        false
    };
    match bodies.form(index) {
        Some(form) => form.any_piece_in(&Aabb::around(point, reach), consider),
        None => consider(0),
    };
}

/// How far a body's sensors reach from its centre, along a unit direction in its frame.
fn height(bodies: &Bodies, index: usize, up: Vec2) -> f64 {
    let of_piece = |number: u32| {
        let spare = &mut None;
        let hull = bodies.piece(index, number, spare).hull();
        hull.corners.iter().fold(f64::NEG_INFINITY, |most, corner| corner.point.dot(up).max(most)) + hull.radius
    };
    (0..bodies.piece_count(index))
        .filter(|&piece| bodies.surface(index, piece).sensor)
        .map(of_piece)
        .fold(f64::NEG_INFINITY, f64::max)
}

/// The slice of a closed skin from its middle out to one bead's share of its outer edge, as seen from that bead.
fn slice_of(ring: &[Vec2], place: usize, middle: Vec2, radius: f64) -> [Vec2; 4] {
    let [before, own, after] = [ring.len() - 1, 0, 1].map(|by| ring[(place + by) % ring.len()]);
    let outward = |along: Vec2| -along.perp().normalized().unwrap_or_default() * radius;
    [
        middle - own,
        (before - own) * 0.5 + outward(own - before),
        outward(after - before),
        (after - own) * 0.5 + outward(after - own),
    ]
}

/// Turns the forces on a body into the accelerations of a step. `spin` is the body's through the fluid.
fn settle(bodies: &Bodies, index: usize, wetted: &Wetted, flow: Vec2, spin: f64, gravity: Vec2, dt: f64) -> Ambient {
    let (properties, forces) = (&bodies.properties[index], bodies.forces(index));
    let (applied, inverses) = (forces.applied(properties), [properties.inverse_mass, properties.inverse_inertia]);
    let quickness = [0, 1].map(|way| wetted.stiffness[way].max(0.0) * inverses[way] * dt * dt);
    // What holds the body is known from the step before. Were that trusted where buoyancy is stiff, the delay would pump a raft up.
    let trust = (QUICKEST_LOADED_BOBBING / quickness[0].max(quickness[1])).min(1.0);

    // The drag that turns the acceleration from `all_else` into what the resistance leaves. `along` is the way that it bobs.
    let drag = |way: usize, velocity: Vec2, all_else: Vec2, now: Vec2, along: Vec2| {
        let (mean, heaviness) =
            wetted.resistance[way].slow(inverses[way], velocity, all_else + now * inverses[way], dt);
        let excess = (quickness[way] - QUICKEST_BOBBING).max(0.0);
        let calming = along * (along.dot(mean + velocity / dt) * excess / (heaviness + excess));
        (mean - calming - all_else).capped()
    };
    let field = (forces.ambient.field + wetted.buoyancy.linear * inverses[0]).capped();
    let all_else = gravity + forces.acceleration + field + applied.0 + forces.support.0 * trust;
    let down = gravity.normalized().unwrap_or_default();
    let linear = drag(0, bodies.path[index].velocity - flow, all_else, wetted.drag.linear, down);

    // Turning is the same, along one axis.
    let (axis, righting) = (Vec2::new(1.0, 0.0), wetted.buoyancy.angular * inverses[1]);
    let all_else = righting + applied.1 + forces.support.1 * trust;
    let drag_twist = drag(1, axis * spin, axis * all_else, axis * wetted.drag.angular, axis).x;

    let is_slowed = wetted.resistance[0].linear + wetted.resistance[0].most > 0.0;
    Ambient { field, drag: linear, twist: righting + drag_twist, drag_twist, flow, is_slowed }
}
