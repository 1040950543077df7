//! The loop over impacts in miniature, for one group of them, on copies of its bodies.
//!
//! It knows only the plain [`Bounce`] of two balls in free flight, and gives up on anything else.

use super::plan::Stretch;
use super::world_view::WorldView;
use crate::body::{Bodies, FIRST_BODY};
use crate::joint::Joints;
use crate::step::contacts::{ContactPair, Contacts};
use crate::step::impacts::bounce::Bounce;
use crate::step::impacts::outcome::Outcome;
use crate::step::impacts::predict::Predictor;
use crate::step::impacts::queue::Predicted;
use crate::step::impacts::state::{ImpactHistory, ImpactState};
use crate::step::neighbours::{Disc, EVERY_PIECE, NeighbourPair, swept_disc};
use crate::tolerance::INSTANT;

/// A cluster with more predictions than this is a chain reaction, which is sure to run into another.
const MOST_PREDICTIONS: usize = 16;

/// A world of a few balls, and nothing else.
#[derive(Default)]
pub(super) struct Sandbox {
    bodies: Bodies,
    /// The index that each of them has in the world.
    true_indices: Vec<u32>,
    predictions: Vec<Predicted>,
    met: Vec<u32>,
    histories: Vec<ImpactHistory>,
    bent: Vec<u32>,
    contacts: Contacts,
    joints: Joints,
    outcome: Outcome,
}

impl Sandbox {
    /// Adds the group's bounces to a list, and returns a disc that holds them, unless it gives up.
    pub fn run(&mut self, view: &WorldView, group: usize, bounces: &mut Vec<Bounce>) -> Option<Disc> {
        let WorldView { groups, world, .. } = *view;
        self.bodies.truncate(FIRST_BODY);
        self.true_indices.clear();
        self.predictions.clear();
        for known in groups.members(group).take(MOST_PREDICTIONS + 1) {
            let (a, b) = (self.copy(view, known.pair.a)?, self.copy(view, known.pair.b)?);
            self.predictions.push(known.of(ContactPair { a, b, ..known.pair }));
        }
        let (mut disc, mut last) = (None, f64::NEG_INFINITY);
        while let Some(Predicted { time, pair, .. }) = self.next_impact(world.dt)? {
            let (true_pair, (a, b)) = (self.true_pair(pair), pair.bodies());
            let is_own = |body: u32| groups.of(body, world.histories).is_none_or(|its| its == group);
            if !(is_own(true_pair.a) && is_own(true_pair.b)) || time <= last + INSTANT * world.dt {
                return None;
            }
            let mut state = self.state(view);
            let mut bounce = state.predictor().bounce(pair, time)?;
            state.apply_bounce(&bounce);
            bounce.hit.pair = true_pair;
            bounces.push(bounce);
            last = time;

            let disc = disc.get_or_insert(Disc { center: bounce.hit.point, radius: 0.0 });
            view.widen(disc, true_pair.a, &self.bodies.path[a], time);
            view.widen(disc, true_pair.b, &self.bodies.path[b], time);
            self.predict_again(view, pair.a, &[pair.a], time)?;
            self.predict_again(view, pair.b, &[pair.a, pair.b], time)?;
        }
        disc
    }

    /// All that the last run predicted, of the true bodies.
    pub fn predictions(&self) -> impl Iterator<Item = Predicted> {
        self.predictions.iter().map(|predicted| predicted.of(self.true_pair(predicted.pair)))
    }

    /// The earliest impact that still stands. It gives up on two at one instant, and on too many.
    #[inline]
    fn next_impact(&self, dt: f64) -> Option<Option<Predicted>> {
        let standing = self.predictions.iter().filter(|predicted| predicted.stands(&self.bodies));
        let Some(&first) = standing.clone().max() else { return Some(None) };
        let at_once = standing.filter(|predicted| predicted.time <= first.time + INSTANT * dt).count();
        (at_once == 1 && self.predictions.len() <= MOST_PREDICTIONS).then_some(Some(first))
    }

    /// Predicts a body against all that is near it, but for itself and any other in `pair`.
    #[inline]
    fn predict_again(&mut self, view: &WorldView, body: u32, pair: &[u32], now: f64) -> Option<()> {
        let (world, properties) = (view.world, &self.bodies.properties[body as usize]);
        let sweep = swept_disc(properties, &self.bodies.path[body as usize], now, world.dt);
        self.met.clear();
        view.search(self.true_indices[body as usize - FIRST_BODY], &sweep, &mut self.met).then_some(())?;
        let stretch = Stretch::of(&self.bodies, body as usize, now);
        while let Some(other) = self.met.pop() {
            if !self.true_indices.contains(&other)
                && stretch.may_meet(&Stretch::of(world.bodies, other as usize, now), world.dt)
            {
                self.copy(view, other)?;
            }
        }
        let (bodies, contacts, histories) = (&self.bodies, &self.contacts, &self.histories);
        let predictor = Predictor { bodies, contacts, corrections: &[], histories, ..world };
        for other in (FIRST_BODY as u32..bodies.len() as u32).filter(|other| !pair.contains(other)) {
            if let Some(candidate @ NeighbourPair::Balls(balls)) = NeighbourPair::new(bodies, body, other, EVERY_PIECE)
                && predictor.may_meet(&candidate, now)
            {
                self.predictions.extend(predictor.next_impact(balls.into(), now));
            }
        }
        Some(())
    }

    /// The index of a true body's copy. It gives up on any that is not [free](WorldView::is_free).
    #[inline]
    fn copy(&mut self, view: &WorldView, body: u32) -> Option<u32> {
        if let Some(place) = self.true_indices.iter().position(|&known| known == body) {
            return Some((FIRST_BODY + place) as u32);
        }
        view.is_free(body).then_some(())?;
        self.true_indices.push(body);
        self.bodies.push_stand_in(view.world.bodies, body as usize);
        self.histories.resize(self.histories.len().max(self.bodies.len()), ImpactHistory::default());
        Some(self.bodies.len() as u32 - 1)
    }

    #[inline]
    fn true_pair(&self, pair: ContactPair) -> ContactPair {
        ContactPair {
            a: self.true_indices[pair.a as usize - FIRST_BODY],
            b: self.true_indices[pair.b as usize - FIRST_BODY],
            ..pair
        }
    }

    #[inline]
    fn state<'a>(&'a mut self, view: &'a WorldView) -> ImpactState<'a> {
        let Sandbox { bodies, contacts, joints, histories, bent, outcome, .. } = self;
        bent.clear();
        let (environment, simd) = (view.world.environment, view.simd);
        ImpactState {
            bodies,
            contacts,
            joints,
            corrections: &mut [],
            courses: view.world.courses,
            environment,
            simd,
            histories,
            bent,
            outcome,
            tally: None,
            exhausted: false,
        }
    }
}
