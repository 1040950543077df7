//! The sieve: of the contact pairs that the mid phase finds, it lets through those whose pieces may meet. It is the first
//! half of the narrow phase, and runs on SIMD lanes.

use fearless_simd::prelude::*;

use super::pair::ShapePair;
use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::collide::{HullPairs, Seats, Sweep, Sweeps, stays_past_hidden_corner};
use crate::math::Transform;
use crate::simd::{BLOCK, F32s, Quad, SimdLevel, Vector, dispatch, in_lanes};
use crate::step::contacts::{ContactPair, Contacts};
use crate::tolerance::F32_ROUNDING;

/// Close pairs in one job. Each is a whole manifold, or a search for a time of impact.
pub(crate) const CLOSE_PAIR_GRAIN: usize = 64;

/// A contact pair that may meet.
#[derive(Clone, Copy, Default)]
pub(crate) struct ClosePair {
    pub pair: ContactPair,
    /// That of its bodies among the neighbours.
    pub place: usize,
}

/// It takes pairs one by one, and looks at a block of them at once.
pub(crate) struct Sieve<'a> {
    level: SimdLevel,
    bodies: &'a Bodies,
    /// The instant that the sweeps start from.
    time: f64,
    seats: Seats<'a>,
    /// `[travel, bend]`
    motions: [Quad; BLOCK],
    waiting: [ClosePair; BLOCK],
    len: usize,
    out: &'a mut Vec<ClosePair>,
}

impl<'a> Sieve<'a> {
    /// Those that pass are added to `out`.
    #[inline]
    pub fn new(level: SimdLevel, bodies: &'a Bodies, time: f64, out: &'a mut Vec<ClosePair>) -> Self {
        Sieve {
            level,
            bodies,
            time,
            seats: Seats::new(),
            motions: [[0.0; 4]; BLOCK],
            waiting: [ClosePair::default(); BLOCK],
            len: 0,
            out,
        }
    }

    /// Sifts the contact pairs of some neighbours that have no row, from the start of the step. The first of them has the
    /// place `first`.
    ///
    /// `sweep_of` is `None` for those that are known not to meet. The others are measured again, for their `clear`.
    #[inline(always)]
    pub fn sift_neighbours(
        mut self,
        contacts: &Contacts,
        pairs: &mut [ShapePair],
        first: usize,
        mut sweep_of: impl FnMut(usize, &ShapePair) -> Option<Sweep>,
    ) {
        let bodies = self.bodies;
        for place in 0..pairs.len() {
            let candidate = pairs[place];
            let Some(sweep) = sweep_of(place, &candidate) else { continue };
            pairs[place].clear = f64::INFINITY;
            let is_whole = candidate.only_contact_pair(bodies).is_some();
            let clear = candidate.contact_pairs(
                bodies,
                0.0,
                sweep.reach().max(0.0),
                #[inline(always)]
                |pair| {
                    let measured = &mut |place: usize, gap: f64| pairs[place - first].note_gap(gap);
                    if is_whole || !contacts.contains(&pair) {
                        self.offer(ClosePair { pair, place: first + place }, &sweep, measured);
                    }
                },
            );
            pairs[place].note_gap(clear);
        }
        self.flush(&mut |place, gap| pairs[place - first].note_gap(gap));
    }

    /// `measured` is told the place of each pair that is looked at, now or later, and a lower bound of its distance.
    #[inline(always)]
    pub fn offer(
        &mut self,
        close @ ClosePair { pair, place }: ClosePair,
        sweep: &Sweep,
        measured: &mut impl FnMut(usize, f64),
    ) {
        let (bodies, (a, b), lane) = (self.bodies, pair.bodies(), self.len % BLOCK);
        let (at_a, at_b) =
            if self.time == 0.0 { (bodies.transform(a), bodies.transform(b)) } else { self.transforms(a, b) };
        let piece = |body: usize, piece: u32| Some(&bodies.form(body)?.pieces[piece as usize]);
        let first = bodies.turned(a, || piece(a, pair.piece_a), || at_a.rotation);
        let (Some((one, arm_a)), Some((other, arm_b))) =
            (first, bodies.turned(b, || piece(b, pair.piece_b), || at_b.rotation))
        else {
            let (gap, may_meet) = measure_alone(bodies, self.time, &pair, sweep);
            measured(place, gap);
            return self.out.extend(may_meet.then_some(close));
        };
        let (between, Sweep { travel, bend, margin }) = ((at_b.position - at_a.position) + (arm_b - arm_a), *sweep);
        self.seats.seat(lane, [one, other], between, [margin as f32, (one.reach() + other.reach()) as f32]);
        (self.motions[lane], self.waiting[lane]) =
            ([travel.x as f32, travel.y as f32, bend.x as f32, bend.y as f32], close);
        self.len += 1;
        if self.len == BLOCK {
            self.flush(measured);
        }
    }

    #[inline(never)]
    fn transforms(&self, a: usize, b: usize) -> (Transform, Transform) {
        (self.bodies.transform_at(a, self.time), self.bodies.transform_at(b, self.time))
    }

    /// Looks at the pairs that are waiting. Call it after the last.
    #[inline(always)]
    pub fn flush(&mut self, measured: &mut impl FnMut(usize, f64)) {
        if self.len > 0 {
            let (len, gaps) = (self.len, self.look());
            self.waiting.iter().zip(gaps).take(len).for_each(|(close, gap)| measured(close.place, gap.into()));
        }
    }

    #[inline(never)]
    fn look(&mut self) -> [f32; BLOCK] {
        let (mut gaps, len) = ([0.0; BLOCK], std::mem::take(&mut self.len));
        let mut meet = !dispatch!(self.level, simd => self.separate(simd, len, &mut gaps)) & !(u64::MAX << len);
        while meet != 0 {
            let lane = meet.trailing_zeros() as usize % BLOCK;
            let (close, [x, y, bend_x, bend_y]) = (self.waiting[lane], self.motions[lane]);
            let sweep = Sweep {
                travel: Vec2::from_f32([x, y]),
                bend: Vec2::from_f32([bend_x, bend_y]),
                margin: self.seats.rider(lane).into(),
            };
            self.out.extend((!rolls_past_a_seam(self.bodies, self.time, &close.pair, &sweep)).then_some(close));
            meet &= meet - 1;
        }
        self.seats.corners = 1;
        gaps
    }

    /// Finds the gaps of the first so many, and returns a bit for each that is sure to stay apart.
    #[inline(always)]
    fn separate<S: Simd>(&self, simd: S, len: usize, gaps: &mut [f32; BLOCK]) -> u64 {
        let (mut hulls, mut apart) = (HullPairs::new(simd), 0);
        for first in (0..BLOCK).step_by(F32s::<S>::LEN).take_while(|&first| first < len) {
            let ([margin, reach], motions) =
                (hulls.load(simd, &self.seats, first), &self.motions[first..][..F32s::<S>::LEN]);
            let [x, y, bend_x, bend_y] = in_lanes(
                simd,
                #[inline(always)]
                |lane| motions[lane],
            );
            let (travel, bend) = (Vector { x, y }, Vector { x: bend_x, y: bend_y });
            let rounding = (hulls.between.taxicab() + reach) * F32_ROUNDING as f32;
            let margin = margin + rounding + (travel.taxicab() + bend.taxicab() + margin.abs()) * F32_ROUNDING as f32;
            let separation = hulls.separation(simd, &Sweeps { travel, bend, margin });
            (separation.gap - rounding).store_slice(&mut gaps[first..][..F32s::<S>::LEN]);
            apart |= separation.stays_apart.to_bitmask() << first;
        }
        apart
    }
}

/// For arcs and walls: a lower bound of the distance, and whether the sweep could close it.
#[inline(never)]
fn measure_alone(bodies: &Bodies, time: f64, pair: &ContactPair, sweep: &Sweep) -> (f64, bool) {
    let reach = sweep.reach().max(0.0);
    let gap = pair.clearance(bodies, time, reach);
    (gap, gap <= reach)
}

/// A ball on a tiled floor all but touches the corners of the tiles around it, for many steps, and can't hit them.
#[inline]
fn rolls_past_a_seam(bodies: &Bodies, time: f64, pair: &ContactPair, sweep: &Sweep) -> bool {
    let (a, b) = pair.bodies();
    bodies.properties[a].is(Flags::BALL) && bodies.properties[b].is_static() && {
        let (center, at_b): (Vec2, _) = (bodies.path[a].position_at(time), bodies.transform(b));
        let [travel, bend] = [sweep.travel, sweep.bend].map(|motion| at_b.rotation.undo(-motion));
        let sweep = Sweep {
            travel,
            bend,
            margin: sweep.margin.max(0.0) + F32_ROUNDING * (sweep.margin.abs() + travel.taxicab() + bend.taxicab()),
        };
        stays_past_hidden_corner(
            pair.welded_b(bodies, &mut None),
            at_b.undo(center),
            bodies.properties[a].radius,
            &sweep,
        )
    }
}
