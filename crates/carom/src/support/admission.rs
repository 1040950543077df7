//! Which pairs become lasting contacts, and which cease to be. The rule itself is in [`crate::handover`].

use super::contacts::{Contacts, Kind};
use super::passes::{Memory, Refresh};
use super::rows::Place;
use super::substeps::Substates;
use super::{ball_row, shape_row};
use crate::Vec2;
use crate::body::{Bodies, Flags, Material};
use crate::crew::{Crew, Harvest};
use crate::handover::{self, Approach, Judge, Verdict};
use crate::joint::Joints;
use crate::lanes::{Select, Simd, SimdBase, Truths, Vectors, dispatch};
use crate::link::{Link, Points};
use crate::neighbours::{
    BallPair, BallPairs, EVERY_PIECE, Pair, Pairs, ShapePair, Sieve, girth, is_machinery, sift, stroke,
};
use crate::pair::relative_speed;
use crate::ride::Ride;
use crate::tolerance::{CONTACT_MARGIN, CROWD, DRIFT, DULL, IDLE_MARGIN, KEEP_MARGIN};

/// Contacts whose bodies are fetched ahead.
const AHEAD: usize = 4;

#[derive(Default)]
pub(crate) struct Admission {
    flagged: Vec<Place>,
    /// Links that last, each with its place among the pairs.
    balls: Harvest<(Link, usize)>,
    shapes: Harvest<(Link, usize)>,
    places: Vec<usize>,
    /// Sleepers that something has come to rest against.
    pub disturbed: Vec<u32>,
    pub cut_short: usize,
}

/// Lets through the pairs that are neither in lasting contact nor kept apart by a joint.
pub(crate) struct Unattached<'a> {
    pub contacts: &'a Contacts,
    pub joints: &'a Joints,
}

impl Sieve for Unattached<'_> {
    #[inline(always)]
    fn pair(&self, bodies: &Bodies, first: u32, second: u32, piece: u32) -> Option<Pair> {
        let pair = Pair::new(&bodies.solid, first, second, piece)?;
        let lasts = pair.only_link(bodies).is_some_and(|link| self.contacts.contains(&link));
        (!lasts && !pair.is_forbidden(bodies, self.joints)).then_some(pair)
    }

    fn thin(&self, bodies: &Bodies, pairs: &mut [[u32; 2]]) -> usize {
        if self.contacts.len() == 0 {
            return pairs.len();
        }
        pairs.iter().for_each(|&[a, b]| self.contacts.directory.warm(a, b));
        let is_compound = |body: u32| bodies.solid[body as usize].is(Flags::COMPOUND);
        let mut kept = 0;
        for place in 0..pairs.len() {
            let [a, b] = pairs[place];
            pairs[kept] = [a, b];
            let free = !self.contacts.directory.lists(a, b);
            kept += usize::from(free | (bodies.has_forms && is_compound(a) | is_compound(b)));
        }
        kept
    }
}

/// The pair's points if it belongs in the solver for this step. `memory` is given for a pair that is there already.
fn lasting_points(bodies: &Bodies, link: &Link, memory: Option<&Memory>, dt: f64) -> Option<Points> {
    let (a, b) = link.bodies();
    let (size, restitution) = (link.size(bodies), Material::between(&bodies.solid[a], &bodies.solid[b]).restitution);
    let judge = Judge {
        liveliness: handover::liveliness(restitution),
        hold: handover::hold(bodies, link, false).max(memory.map_or(0.0, Memory::load)),
        noise: handover::noise(bodies, link, size, dt),
        size,
        dt,
        lasting: memory.is_some(),
    };
    // A point that the row leaves out must not be able to land before the row is next built.
    let margin = if link.is_round(bodies) {
        f64::INFINITY
    } else {
        reach(bodies, link.a, link.b, dt) + (KEEP_MARGIN + 4.0 * DRIFT) * size
    };
    let points = link.points(bodies, 0.0, margin);
    if points.iter().any(|point| Ride::at(bodies, link, point, 0.0, dt).is_some()) {
        return None;
    }
    let (path_a, path_b, falling) = (&bodies.path[a], &bodies.path[b], handover::falling(bodies, link));
    let (mut lasting, mut impact) = (false, false);
    for point in points.iter() {
        let (arm_a, arm_b) = link.arms(bodies, point, 0.0);
        let turning = path_a.spin * arm_a.cross(point.normal) - path_b.spin * arm_b.cross(point.normal);
        let closing_speed = (path_a.velocity - path_b.velocity).dot(point.normal) + turning;
        let verdict = judge.verdict(&Approach { gap: point.gap, closing_speed, pressing: falling.dot(point.normal) });
        lasting |= verdict == Verdict::Lasting;
        impact |= verdict == Verdict::Impact;
    }
    // A dull body that topples about one corner is stopped as well by the solver as by an impact on the other.
    (lasting && (!impact || restitution <= DULL)).then_some(points)
}

/// The widest gap that could close in this step, even if either body were held against its acceleration.
#[inline]
fn reach(bodies: &Bodies, a: u32, b: u32, dt: f64) -> f64 {
    let accelerations = bodies.path[a as usize].acceleration.taxicab() + bodies.path[b as usize].acceleration.taxicab();
    relative_speed(bodies, a, b, 0.0) * dt + 0.5 * accelerations * dt * dt
}

/// Whether the two bodies' straight flights come near. Any such pair is among the neighbours, whatever their history, so
/// admitting only these keeps that history out of the results.
#[inline]
fn flights_meet(bodies: &Bodies, link: &Link, dt: f64) -> bool {
    match &bodies.solid[link.b as usize] {
        solid if solid.is_static() => flies_near_piece(bodies, link, 0.0, dt),
        solid if is_machinery(solid) => {
            discs_meet(bodies, link, dt) && flies_near_piece(bodies, link, stroke(bodies, link.b as usize, dt), dt)
        }
        _ => discs_meet(bodies, link, dt),
    }
}

fn flies_near_piece(bodies: &Bodies, link: &Link, stroke: f64, dt: f64) -> bool {
    let (a, b) = link.bodies();
    let (path, piece, at) = (&bodies.path[a], bodies.piece(b, link.piece_b), bodies.transform(b));
    let within = girth(&bodies.solid[a], path, dt) + stroke;
    [0.0, dt].into_iter().any(|time| piece.distance(at.undo(path.position + path.velocity * time)) <= within)
}

#[inline]
fn discs_meet(bodies: &Bodies, link: &Link, dt: f64) -> bool {
    let (a, b) = link.bodies();
    let (path_a, path_b) = (&bodies.path[a], &bodies.path[b]);
    let (start, travel) = (path_b.position - path_a.position, (path_b.velocity - path_a.velocity) * dt);
    let nearest = if start.dot(travel) >= 0.0 {
        start
    } else {
        start + travel * (-start.dot(travel) / travel.length_squared()).min(1.0)
    };
    let within = girth(&bodies.solid[a], path_a, dt) + girth(&bodies.solid[b], path_b, dt);
    nearest.length_squared() <= within * within
}

/// A quick test, with no branch, that lets through every pair of balls that could be lasting.
#[inline(always)]
fn may_last<S: Simd>(bodies: &Bodies, BallPairs { a, b, reach }: BallPairs<S>, dt: f64) -> Truths<S> {
    let (paths, activity, zero) = (&bodies.path[..], &bodies.activity[..bodies.len()], a.splat(0.0));
    let load_and_jam = |at: usize| Vec2::new(activity[at].load.into(), activity[at].jam.into());
    let (first, second, none) = (a.vectors(load_and_jam), b.vectors(load_and_jam), Vectors { x: zero, y: zero });
    let (a, b) = (a.paths(paths), b.paths(paths));
    let falling = a.acceleration.when(first.x.simd_le(zero), none) - b.acceleration.when(second.x.simd_le(zero), none);
    let between = b.position - a.position;
    let approach = ((a.velocity - b.velocity) * dt + falling * (0.5 * dt * dt)).dot(between);
    // With nothing to hold them, only a pair that stays touching can last.
    let held = first.y.simd_gt(zero) & second.y.simd_gt(zero) | falling.taxicab().simd_gt(zero);
    let within = held.select(reach * (1.0 + 0.51 * CONTACT_MARGIN), reach * (1.0 + 0.51 * IDLE_MARGIN));
    let square = between.length_squared();
    let least = square - (held | approach.simd_lt(zero)).select(approach, zero);
    (least * least.abs()).simd_le(within * within * square)
}

/// The widest gap at which a pair could become lasting. It closes no faster than what holds it can stop.
#[inline]
fn lasting_reach(bodies: &Bodies, pair: &ShapePair, dt: f64) -> f64 {
    let link = Link { a: pair.a, b: pair.b, piece_a: 0, piece_b: 0 };
    let (size, falling) = (bodies.solid[pair.a as usize].size, handover::falling(bodies, &link).taxicab() * dt);
    let hold = handover::hold(bodies, &link, false).max(falling);
    if hold == 0.0 {
        return 2.0 * IDLE_MARGIN * size + handover::noise(bodies, &link, size, dt) * dt;
    }
    (relative_speed(bodies, pair.a, pair.b, 0.0).min(hold / DULL) + falling) * dt + 1.01 * CONTACT_MARGIN * size
}

impl Admission {
    /// Brings the rows up to date. Those that end become pairs again. `all_shapes` looks at every general row, as after
    /// a change to walls or static bodies.
    #[expect(clippy::too_many_arguments, reason = "a stage takes the arrays that it reads and writes")]
    pub fn review(
        &mut self,
        contacts: &mut Contacts,
        states: &mut Substates,
        pairs: &mut Pairs,
        bodies: &Bodies,
        joints: &Joints,
        all_shapes: bool,
        dt: f64,
        crew: &Crew,
    ) {
        let refresh = Refresh { dt: dt as f32 };
        for kind in Kind::BOTH {
            if kind == Kind::Balls {
                contacts.balls.sweep(crew, &refresh, &mut states.velocity, &mut states.shift);
                contacts.balls.flagged(ball_row::ALLOWANCE, &mut self.flagged);
            } else if all_shapes {
                self.flagged.clear();
                self.flagged.extend(contacts.shapes.places());
            } else {
                contacts.shapes.sweep(crew, &refresh, &mut states.velocity, &mut states.shift);
                contacts.shapes.flagged(shape_row::FLAG, &mut self.flagged);
            }
            while let Some(place) = self.flagged.pop() {
                if let Some(&ahead) = self.flagged.iter().nth_back(AHEAD) {
                    contacts.warm(bodies, &contacts.link(kind, ahead));
                }
                let (link, memory) = (contacts.link(kind, place), contacts.memory(kind, place));
                let pair = pair_of(bodies, joints, &link);
                let suits = pair.is_some() && Kind::of(bodies, &link) == kind;
                match suits.then(|| lasting_points(bodies, &link, Some(&memory), dt)).flatten() {
                    Some(points) => contacts.put(bodies, &link, &points, &memory, Some(place)),
                    None => {
                        contacts.remove(kind, place);
                        // A pair with a compound stays among the neighbours all along.
                        pair.filter(|pair| pair.only_link(bodies).is_some())
                            .into_iter()
                            .for_each(|pair| pairs.push(pair));
                    }
                }
            }
        }
    }

    /// Gives rows to the dormant contacts of bodies that are awake, where they still hold.
    pub fn rouse(contacts: &mut Contacts, bodies: &Bodies, joints: &Joints, dt: f64) {
        let mut dormant = std::mem::take(&mut contacts.dormant);
        dormant.retain(|(link, memory)| {
            let asleep = [link.a, link.b].iter().any(|&body| bodies.solid[body as usize].is(Flags::ASLEEP));
            if !asleep
                && pair_of(bodies, joints, link).is_some()
                && let Some(points) = lasting_points(bodies, link, Some(memory), dt)
            {
                contacts.put(bodies, link, &points, memory, None);
            }
            asleep
        });
        contacts.dormant = dormant;
    }

    /// Moves the pairs that have come to rest against each other into the rows.
    pub fn admit(&mut self, contacts: &mut Contacts, pairs: &mut Pairs, bodies: &Bodies, dt: f64, crew: &Crew) {
        let lasts = |link: &Link| lasting_points(bodies, link, None, dt).is_some() && flights_meet(bodies, link, dt);
        crew.collect(pairs.balls.chunks(Crew::GRAIN).enumerate(), &mut self.balls, |(job, pairs), out| {
            let judge = &mut |place: usize, pair: BallPair| {
                out.extend(lasts(&pair.into()).then_some((pair.into(), job * Crew::GRAIN + place)))
            };
            dispatch!(crew.lanes, simd => sift(simd, pairs, bodies, #[inline(always)] |pairs| may_last(bodies, pairs, dt), judge));
        });
        let jobs = pairs.shapes.chunks_mut(Crew::GRAIN / 8).enumerate();
        crew.collect(jobs, &mut self.shapes, |(job, pairs), out| {
            for (place, pair) in (job * (Crew::GRAIN / 8)..).zip(pairs) {
                let reach = lasting_reach(bodies, pair, dt);
                pair.links_from_start(bodies, reach, |link| {
                    out.extend((!contacts.contains(&link) && lasts(&link)).then_some((link, place)))
                });
            }
        });

        if !self.balls.items.is_empty() || !self.shapes.items.is_empty() {
            contacts.directory.cover(bodies.len());
        }
        self.disturbed.clear();
        self.cut_short = 0;
        // Colours go to whoever comes first, so the order must not be the neighbours'.
        for links in [&mut self.balls.items, &mut self.shapes.items] {
            links.sort_unstable();
            for (at, (link, _)) in links.iter().enumerate() {
                links.get(at + AHEAD).into_iter().for_each(|(ahead, _)| contacts.warm(bodies, ahead));
                let (a, b) = link.bodies();
                if bodies.solid[a].is(Flags::ASLEEP) || bodies.solid[b].is(Flags::ASLEEP) {
                    let (sleeper, other) = if bodies.solid[a].is(Flags::ASLEEP) { (a, b) } else { (b, a) };
                    if bodies.solid[other].is(Flags::DYNAMIC | Flags::EDITED) || bodies.is_moving(other) {
                        self.disturbed.push(sleeper as u32);
                    }
                } else if is_crowded(contacts, bodies, link) {
                    self.cut_short += 1;
                } else if let Some(points) = lasting_points(bodies, link, None, dt) {
                    contacts.put(bodies, link, &points, &Memory::default(), None);
                }
            }
        }
        let admitted = |&(link, place): &(Link, usize)| contacts.contains(&link).then_some(place);
        self.places.extend(self.balls.items.iter().filter_map(admitted));
        take_out(&mut pairs.balls, &mut self.places);
        // A pair with a compound may have more links to come.
        let whole = |&place: &usize| pairs.shapes[place].only_link(bodies).is_some();
        self.places.extend(self.shapes.items.iter().filter_map(admitted).filter(whole));
        take_out(&mut pairs.shapes, &mut self.places);
    }
}

/// Removes the items at these places, which it uses up.
fn take_out<T>(items: &mut Vec<T>, places: &mut Vec<usize>) {
    places.sort_unstable();
    places.drain(..).rev().for_each(|place| drop(items.swap_remove(place)));
}

/// The pair that a contact belongs to, or `None` if an edit has made the contact meaningless.
fn pair_of(bodies: &Bodies, joints: &Joints, link: &Link) -> Option<Pair> {
    let (a, b) = link.bodies();
    let piece = if bodies.solid[b].is_static() { link.piece_b } else { EVERY_PIECE };
    let exists = |body: usize, piece: u32| piece == 0 || piece < bodies.piece_count(body);
    let alive = bodies.solid[a].is(Flags::DYNAMIC) && !bodies.solid[b].is(Flags::DEAD);
    let pair = Pair::new(&bodies.solid, link.a, link.b, piece)?;
    (alive && exists(a, link.piece_a) && exists(b, link.piece_b) && !pair.is_forbidden(bodies, joints)).then_some(pair)
}

/// Thousands of bodies at one spot would make millions of contacts. A few each are enough to spread them.
fn is_crowded(contacts: &Contacts, bodies: &Bodies, link: &Link) -> bool {
    let (a, b) = link.bodies();
    let (solid_a, solid_b) = (&bodies.solid[a], &bodies.solid[b]);
    let full = |body: usize, own: f64, other: f64| own <= 2.0 * other && contacts.directory.degrees()[body] >= CROWD;
    solid_b.is(Flags::DYNAMIC)
        && (full(a, solid_a.radius, solid_b.radius) || full(b, solid_b.radius, solid_a.radius))
        && link.points(bodies, 0.0, 0.0).iter().any(|point| point.gap < -0.25 * link.size(bodies))
}
