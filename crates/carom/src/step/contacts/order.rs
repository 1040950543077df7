//! Keeping the rows true to the order of the bodies in memory.

use super::pair::ContactPair;
use super::shape_row;
use super::store::{Contacts, Home};
use crate::body::{Bodies, Flags, Moves};

impl Contacts {
    /// Follows the bodies that are about to move. It visits their rows and no others.
    pub fn renumber(&mut self, bodies: &Bodies, moves: &Moves) {
        let [mut balls, mut shapes] = std::mem::take(&mut *self.moving);
        let mut note = |home: Home| match home {
            Home::Balls(place) => balls.push(place),
            Home::Shapes(place) => shapes.push(place),
            Home::Dormant(_) => {}
        };
        if moves.movers.len() >= bodies.awake().len() {
            self.rows().for_each(note);
        } else {
            // A removed body has no contacts, and its slot may be another's by now.
            for &body in moves.movers.iter().filter(|&&body| !bodies.properties[body as usize].is(Flags::REMOVED)) {
                let homes = self.around(bodies, body as usize).map(|contact| self.home(contact));
                // Of two that move, `a` takes the row.
                let is_own = |a: u32| a == body || moves.new_index(a) == a;
                // Rows are mostly the newest, so a floor's many dormant contacts are seldom walked.
                let rows = homes.filter(|home| !home.is_dormant()).take(self.set.degree(body as usize) as usize);
                rows.filter(|&home| is_own(self.pair(bodies, home).a)).for_each(&mut note);
            }
        }

        let homes = || balls.iter().copied().map(Home::Balls).chain(shapes.iter().copied().map(Home::Shapes));
        homes().for_each(|home| self.set.remove(&self.pair(bodies, home)));
        let is_dynamic = |body: u32| bodies.properties[body as usize].is(Flags::DYNAMIC);
        self.balls.renumber(&balls, |body| moves.new_index(body), is_dynamic, moves.len());
        self.shapes.renumber(&shapes, |body| moves.new_index(body), is_dynamic, moves.len());
        homes().for_each(|home| self.set.insert(&self.pair(bodies, home), bodies.len()));
        balls.clear();
        shapes.clear();
        *self.moving = [balls, shapes];
    }

    /// Sorts the rows where that is due. `order` is working memory.
    pub fn sort_rows(&mut self, bodies: &Bodies, order: &mut Vec<u64>) {
        let homes = &mut self.homes;
        self.balls.sort(
            order,
            |row| ContactPair { a: row.a, b: row.b, piece_a: 0, piece_b: 0 }.key(bodies),
            |contact, place| homes[contact as usize] = Home::Balls(place),
        );
        self.shapes.sort(
            order,
            |row| shape_row::pair([row.a, row.b], |field| row.fields[field]).key(bodies),
            |contact, place| homes[contact as usize] = Home::Shapes(place),
        );
    }
}
