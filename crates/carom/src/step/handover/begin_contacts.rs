//! Where a pair is given to the solver: neighbours that have come to rest against each other become lasting contacts.

use super::heaps::join_heap;
use super::prefilter::{Reaches, lasting_sweep, may_last};
use super::rows::{CONTACTS_AHEAD, points_for_row, write_row};
use crate::body::{Bodies, Flags};
use crate::joint::Joints;
use crate::math::Sorter;
use crate::simd::dispatch;
use crate::step::contacts::{ContactPair, ContactPoints, Contacts, Impulses, relative_speed};
use crate::step::context::Step;
use crate::step::neighbours::{
    BallPair, CLOSE_PAIR_GRAIN, ClosePair, Pairs, SHAPE_GRAIN, Sieve, is_certain_neighbour, prefilter_balls,
};
use crate::threads::{Collected, Executor};
use crate::tolerance::{CONTRAST, CROWD, CROWD_DEPTH, CROWD_SIZES};

/// A contact pair that lasts.
struct Lasting {
    pair: ContactPair,
    points: ContactPoints,
    /// Among the neighbours.
    place: usize,
    has_row: bool,
}

#[derive(Default)]
pub(super) struct BeginContacts {
    balls: Collected<Lasting>,
    shapes: Collected<Lasting>,
    close_pairs: Collected<ClosePair>,
    reaches: Reaches,
    places: Vec<usize>,
    sorter: Sorter,
    /// Sleepers that something has come to rest against, and what has.
    pub touched_asleep: Vec<u32>,
    /// Bodies that have joined a heap in this step.
    pub newcomers: Vec<u32>,
}

impl BeginContacts {
    /// Moves the pairs that have come to rest against each other into the rows.
    pub fn run(
        &mut self,
        step: &mut Step,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        joints: &Joints,
        pairs: &mut Pairs,
    ) {
        self.find_lasting(bodies, contacts, pairs, step.environment.dt, step.executor);
        step.stats.cut_short += self.give_rows(bodies, contacts, joints, step.environment.dt);
        self.take_from(pairs, bodies);
    }

    /// Asks the rule about every pair of neighbours that a prefilter lets through.
    fn find_lasting(&mut self, bodies: &Bodies, contacts: &Contacts, pairs: &mut Pairs, dt: f64, executor: &Executor) {
        let lasting = |pair: ContactPair, place: usize| {
            let points = points_for_row(bodies, &pair, None, dt)?;
            is_certain_neighbour(bodies, &pair, &points, dt).then_some(Lasting { pair, points, place, has_row: false })
        };
        executor.collect(pairs.balls.chunks(Executor::GRAIN).enumerate(), &mut self.balls, |(job, pairs), out| {
            let judge = &mut |place: usize, candidate: BallPair| {
                out.extend(lasting(candidate.into(), job * Executor::GRAIN + place))
            };
            dispatch!(executor.simd, simd => prefilter_balls(simd, pairs, bodies, #[inline(always)] |pairs| may_last(bodies, pairs, dt), judge));
        });
        self.reaches.measure(bodies, pairs, dt, executor);
        let jobs = pairs.shapes.chunks_mut(SHAPE_GRAIN).enumerate();
        executor.collect(jobs, &mut self.close_pairs, |(job, pairs), out| {
            Sieve::new(executor.simd, bodies, 0.0, out).sift_neighbours(
                contacts,
                pairs,
                job * SHAPE_GRAIN,
                #[inline(always)]
                |_, candidate| {
                    if self.reaches.fall_short(candidate) { None } else { lasting_sweep(bodies, candidate, dt) }
                },
            );
        });
        executor.collect(self.close_pairs.items.chunks(CLOSE_PAIR_GRAIN), &mut self.shapes, |close_pairs, out| {
            out.extend(close_pairs.iter().filter_map(|close| lasting(close.pair, close.place)));
        });
    }

    /// Returns how many were refused for being in a crowd.
    fn give_rows(&mut self, bodies: &mut Bodies, contacts: &mut Contacts, joints: &Joints, dt: f64) -> usize {
        self.touched_asleep.clear();
        self.newcomers.clear();
        let mut refused = 0;
        // Colours go to whoever comes first, so the order must not be the neighbours'.
        for pairs in [&mut self.balls.items, &mut self.shapes.items] {
            self.sorter.sort(pairs, |lasting| lasting.pair.key(bodies));
            for at in 0..pairs.len() {
                pairs.get(at + CONTACTS_AHEAD).into_iter().for_each(|ahead| contacts.prefetch(bodies, &ahead.pair));
                let Lasting { pair, points, has_row, .. } = &mut pairs[at];
                let (a, b) = pair.bodies();
                if bodies.properties[a].is(Flags::ASLEEP) || bodies.properties[b].is(Flags::ASLEEP) {
                    self.touched_asleep.extend([pair.a, pair.b]);
                } else if is_crowded(contacts, bodies, pair) {
                    refused += 1;
                } else {
                    *has_row = true;
                    join_heap(bodies, pair, &mut self.newcomers);
                    write_row(contacts, bodies, pair, points, &Impulses::default(), None, dt);
                    expect_load(bodies, joints, pair, dt);
                }
            }
        }
        refused
    }

    /// A pair is among the neighbours or in the solver, never both.
    fn take_from(&mut self, pairs: &mut Pairs, bodies: &Bodies) {
        let admitted = |lasting: &Lasting| lasting.has_row.then_some(lasting.place);
        self.places.extend(self.balls.items.iter().filter_map(admitted));
        take_out(&mut pairs.balls, &mut self.places);
        // A pair with a compound may have more contacts to come.
        let whole = |&place: &usize| pairs.shapes[place].only_contact_pair(bodies).is_some();
        self.places.extend(self.shapes.items.iter().filter_map(admitted).filter(whole));
        take_out(&mut pairs.shapes, &mut self.places);
    }
}

/// A new contact may have to bear a far heavier body, which sweeps would take many steps to find out.
#[inline]
fn expect_load(bodies: &mut Bodies, joints: &Joints, pair: &ContactPair, dt: f64) {
    let (a, b) = pair.bodies();
    for (body, other) in [(a, b), (b, a)] {
        let masses = joints.partners(bodies, body).chain([other]).map(|other| bodies.properties[other].inverse_mass);
        let heaviest = masses.filter(|&inverse| inverse > 0.0).fold(f64::INFINITY, f64::min);
        if bodies.properties[body].inverse_mass > CONTRAST * heaviest {
            let speed = relative_speed(bodies, pair.a, pair.b, 0.0) + bodies.path[body].acceleration.length() * dt;
            bodies.expect_to_stop(body, heaviest, speed, dt);
        }
    }
}

/// Removes the items at these places, which it uses up.
fn take_out<T>(items: &mut Vec<T>, places: &mut Vec<usize>) {
    places.sort_unstable();
    places.drain(..).rev().for_each(|place| drop(items.swap_remove(place)));
}

/// Thousands of bodies at one spot would make millions of contacts. A few each are enough to spread them.
fn is_crowded(contacts: &Contacts, bodies: &Bodies, pair: &ContactPair) -> bool {
    let (a, b) = pair.bodies();
    let (first, second) = (&bodies.properties[a], &bodies.properties[b]);
    let full = |body: usize, own: f64, other: f64| own <= CROWD_SIZES * other && contacts.set().degree(body) >= CROWD;
    second.is(Flags::DYNAMIC)
        && (full(a, first.radius, second.radius) || full(b, second.radius, first.radius))
        && pair.points(bodies, 0.0, 0.0).iter().any(|point| point.gap < -CROWD_DEPTH * pair.size(bodies))
}
