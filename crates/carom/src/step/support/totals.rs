//! Adds up each row's impulses over the substeps, for a world that measures them.
//!
//! A row itself keeps only those of the latest substep. The sums lie beside the rows, so that no other world streams through
//! them.

use crate::Vec2;
use crate::body::Bodies;
use crate::simd::BLOCK;
use crate::step::contacts::{Carried, Contacts, Home, ball_row, shape_row};

/// Of each point: along its normal, and its tangent.
const SHAPE_IMPULSES: &[usize] = shape_row::IMPULSES.split_at(1).1;

/// Working memory.
#[derive(Default)]
pub(super) struct Totals {
    balls: Vec<[f32; BLOCK]>,
    shapes: Vec<[f32; BLOCK]>,
    carried: Vec<(Home, Carried)>,
}

impl Totals {
    /// Call at the end of each of a tier's substeps.
    #[inline(never)]
    pub fn add(&mut self, contacts: &Contacts, tier: usize) {
        contacts.balls.add_up(tier, &ball_row::IMPULSES, &mut self.balls);
        contacts.shapes.add_up(tier, SHAPE_IMPULSES, &mut self.shapes);
    }

    /// Gives each contact of the tier its sum, as a true impulse.
    #[inline(never)]
    pub fn finish(&mut self, bodies: &Bodies, contacts: &mut Contacts, tier: usize) {
        let along = |x: f32, y: f32, sums: &[[f32; BLOCK]], lane: usize| {
            Carried::along(Vec2::new(x.into(), y.into()), [sums[0][lane].into(), sums[1][lane].into()])
        };
        for (place, block, lane) in contacts.balls.seats(tier) {
            let (field, sums) = (contacts.balls.fields(place), &self.balls[ball_row::IMPULSES.len() * block..]);
            self.carried
                .push((Home::Balls(place), along(field(ball_row::NORMAL_X), field(ball_row::NORMAL_Y), sums, lane)));
        }
        for (place, block, lane) in contacts.shapes.seats(tier) {
            let (field, sums) = (contacts.shapes.fields(place), &self.shapes[SHAPE_IMPULSES.len() * block..]);
            let of =
                |at: usize, sums| along(field(at + shape_row::NORMAL_X), field(at + shape_row::NORMAL_Y), sums, lane);
            let [first, second] = shape_row::POINTS;
            self.carried.push((Home::Shapes(place), of(first, sums).plus(of(second, &sums[2..]))));
        }
        for (home, carried) in self.carried.drain(..) {
            contacts.set_carried(home, carried.times(contacts.pair(bodies, home).reduced_mass(bodies)));
        }
        self.balls.clear();
        self.shapes.clear();
    }
}
