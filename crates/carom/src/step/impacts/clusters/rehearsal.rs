//! Working out what would come of each group of impacts, were it alone.
//!
//! Most are one bounce, after which neither ball comes near anything. Those are taken together, one part of the work at a time,
//! since one bounce and its search are a long chain of steps that each wait for the last. The rest go in a [`Sandbox`].

use std::ops::Range;

use super::groups::AHEAD;
use super::plan::{Plans, Stretch};
use super::sandbox::Sandbox;
use super::world_view::WorldView;
use crate::step::impacts::bounce::Bounce;
use crate::step::impacts::queue::Predicted;
use crate::step::neighbours::Disc;
use crate::threads::Append;

/// A group of one bounce.
struct Lone {
    group: usize,
    bounce: Bounce,
    disc: Disc,
    /// For each ball: its new path, and the disc that it sweeps on that.
    stretches: [Stretch; 2],
    sweeps: [Disc; 2],
    /// It may lead to more.
    has_sequel: bool,
}

/// One job's share of the groups.
#[derive(Default)]
pub(super) struct Rehearsal {
    pub plans: Plans,
    /// The impacts of the groups that it gave up on.
    pub left: Vec<Predicted>,
    bounced: Vec<(usize, Bounce)>,
    lone: Vec<Lone>,
    involved: Vec<usize>,
    /// Bodies that the lone bounces' balls come near, and for each, twice the place of the bounce, and 1 more for its `b`.
    met: Vec<u32>,
    met_by: Vec<u32>,
    /// Where each search's part of those begins.
    starts: Vec<usize>,
    sandbox: Option<Box<Sandbox>>,
}

impl Append for Rehearsal {
    fn append(&mut self, later: &mut Rehearsal) {
        self.plans.append(&mut later.plans);
        self.left.append(&mut later.left);
    }
}

impl Rehearsal {
    /// Rehearses the groups that start in a run of places.
    pub fn take_groups(&mut self, view: &WorldView, run: Range<usize>) {
        self.bounce_the_lone(view, run);
        self.follow_the_bounced(view);
        self.look_for_sequels(view);
        for Lone { group, bounce, disc, has_sequel, .. } in self.lone.drain(..) {
            if has_sequel {
                self.involved.push(group);
            } else {
                self.plans.bounces.push(bounce);
                self.plans.predictions.extend(view.groups.get(group));
                self.plans.close(disc);
            }
        }
        for group in self.involved.drain(..) {
            let sandbox = self.sandbox.get_or_insert_default();
            if let Some(disc) = sandbox.run(view, group, &mut self.plans.bounces) {
                self.plans.predictions.extend(sandbox.predictions());
                self.plans.close(disc);
            } else {
                self.plans.abandon();
                self.left.extend(view.groups.members(group));
            }
        }
    }

    fn bounce_the_lone(&mut self, view: &WorldView, run: Range<usize>) {
        let (WorldView { groups, world, .. }, bodies) = (view, view.world.bodies);
        for group in run {
            if let Some(Predicted { pair, .. }) = groups.get(group + AHEAD) {
                [pair.a, pair.b].into_iter().for_each(|body| bodies.prefetch(body as usize));
            }
            let mut members = groups.members(group);
            let Some(&Predicted { pair, time, .. }) = members.next() else { continue };
            let is_lone = members.next().is_none() && view.is_free(pair.a) && view.is_free(pair.b);
            match if is_lone { world.bounce(pair, time) } else { None } {
                Some(bounce) => self.bounced.push((group, bounce)),
                None => self.involved.push(group),
            }
        }
    }

    fn follow_the_bounced(&mut self, view: &WorldView) {
        for (group, bounce) in self.bounced.drain(..) {
            let (pair, mut disc) = (bounce.hit.pair, Disc { center: bounce.hit.point, radius: 0.0 });
            let (a, b) = (view.follow(&bounce, pair.a, &mut disc), view.follow(&bounce, pair.b, &mut disc));
            self.lone.push(Lone { group, bounce, disc, stretches: [a.1, b.1], sweeps: [a.0, b.0], has_sequel: false });
        }
    }

    fn look_for_sequels(&mut self, view: &WorldView) {
        let (bodies, dt) = (view.world.bodies, view.world.dt);
        for lone in &mut self.lone {
            for (ball, sweep) in [lone.bounce.hit.pair.a, lone.bounce.hit.pair.b].into_iter().zip(&lone.sweeps) {
                self.starts.push(self.met.len());
                lone.has_sequel |= !view.search(ball, sweep, &mut self.met);
            }
        }
        // Nothing branches on how many a search found, so that the next need not wait for it.
        self.met_by.resize(self.met.len() + 1, 0);
        (0..).zip(self.starts.drain(..)).for_each(|(by, start)| self.met_by[start] = by);
        let (mut kept, mut by) = (0, 0);
        for at in 0..self.met.len() {
            let other = self.met[at];
            by = self.met_by[at].max(by);
            let pair = &self.lone[by as usize / 2].bounce.hit.pair;
            (self.met[kept], self.met_by[kept]) = (other, by);
            kept += usize::from((other != pair.a) & (other != pair.b));
        }
        for (other, by) in self.met.drain(..).zip(self.met_by.drain(..)).take(kept) {
            let lone = &mut self.lone[by as usize / 2];
            lone.has_sequel |= lone.stretches[by as usize % 2].may_meet(&Stretch::of(bodies, other as usize, 0.0), dt);
        }
    }
}
