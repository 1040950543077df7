//! The loop over impacts in miniature, for one group of them, on copies of its bodies.
//!
//! It knows only the plain [`Bounce`] of two balls in free flight, and gives up on anything else.

use super::script::Stretch;
use super::setting::Setting;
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
const MOST_FORECASTS: usize = 16;

/// A world of a few balls, and nothing else.
#[derive(Default)]
pub(super) struct Stage {
    bodies: Bodies,
    /// The true index of each of them.
    cast: Vec<u32>,
    forecasts: Vec<Predicted>,
    met: Vec<u32>,
    histories: Vec<ImpactHistory>,
    bent: Vec<u32>,
    contacts: Contacts,
    joints: Joints,
    outcome: Outcome,
}

impl Stage {
    /// Adds the group's bounces to a list, and returns a disc that holds them, unless it gives up.
    pub fn play(&mut self, setting: &Setting, group: usize, bounces: &mut Vec<Bounce>) -> Option<Disc> {
        let Setting { groups, world, .. } = *setting;
        self.bodies.truncate(FIRST_BODY);
        self.cast.clear();
        self.forecasts.clear();
        for known in groups.members(group).take(MOST_FORECASTS + 1) {
            let (a, b) = (self.copy(setting, known.pair.a)?, self.copy(setting, known.pair.b)?);
            self.forecasts.push(known.of(ContactPair { a, b, ..known.pair }));
        }
        let (mut disc, mut last) = (None, f64::NEG_INFINITY);
        while let Some(Predicted { time, pair, .. }) = self.next_impact(world.dt)? {
            let (true_pair, (a, b)) = (self.true_pair(pair), pair.bodies());
            let is_own = |body: u32| groups.of(body, world.histories).is_none_or(|its| its == group);
            if !(is_own(true_pair.a) && is_own(true_pair.b)) || time <= last + INSTANT * world.dt {
                return None;
            }
            let mut state = self.state(setting);
            let mut bounce = state.predictor().bounce(pair, time)?;
            state.apply_bounce(&bounce);
            bounce.hit.pair = true_pair;
            bounces.push(bounce);
            last = time;

            let disc = disc.get_or_insert(Disc { center: bounce.hit.point, radius: 0.0 });
            setting.widen(disc, true_pair.a, &self.bodies.path[a], time);
            setting.widen(disc, true_pair.b, &self.bodies.path[b], time);
            self.predict_again(setting, pair.a, &[pair.a], time)?;
            self.predict_again(setting, pair.b, &[pair.a, pair.b], time)?;
        }
        disc
    }

    /// All that the last play predicted, of the true bodies.
    pub fn forecasts(&self) -> impl Iterator<Item = Predicted> {
        self.forecasts.iter().map(|predicted| predicted.of(self.true_pair(predicted.pair)))
    }

    /// The earliest impact that still stands. It gives up on two at one instant, and on too many.
    #[inline]
    fn next_impact(&self, dt: f64) -> Option<Option<Predicted>> {
        let standing = self.forecasts.iter().filter(|predicted| predicted.stands(&self.bodies));
        let Some(&first) = standing.clone().max() else { return Some(None) };
        let at_once = standing.filter(|predicted| predicted.time <= first.time + INSTANT * dt).count();
        (at_once == 1 && self.forecasts.len() <= MOST_FORECASTS).then_some(Some(first))
    }

    /// Predicts a body against all that is near it, but for itself and any other in `pair`.
    #[inline]
    fn predict_again(&mut self, setting: &Setting, body: u32, pair: &[u32], now: f64) -> Option<()> {
        let (world, properties) = (setting.world, &self.bodies.properties[body as usize]);
        let sweep = swept_disc(properties, &self.bodies.path[body as usize], now, world.dt);
        self.met.clear();
        setting.search(self.cast[body as usize - FIRST_BODY], &sweep, &mut self.met).then_some(())?;
        let stretch = Stretch::of(&self.bodies, body as usize, now);
        while let Some(other) = self.met.pop() {
            if !self.cast.contains(&other)
                && stretch.may_meet(&Stretch::of(world.bodies, other as usize, now), world.dt)
            {
                self.copy(setting, other)?;
            }
        }
        let (bodies, contacts, histories) = (&self.bodies, &self.contacts, &self.histories);
        let predictor = Predictor { bodies, contacts, corrections: &[], histories, ..world };
        for other in (FIRST_BODY as u32..bodies.len() as u32).filter(|other| !pair.contains(other)) {
            if let Some(candidate @ NeighbourPair::Balls(balls)) = NeighbourPair::new(bodies, body, other, EVERY_PIECE)
                && predictor.may_meet(&candidate, now)
            {
                self.forecasts.extend(predictor.next_impact(balls.into(), now));
            }
        }
        Some(())
    }

    /// The index of a true body's copy. It gives up on any that is not [free](Setting::is_free).
    #[inline]
    fn copy(&mut self, setting: &Setting, body: u32) -> Option<u32> {
        if let Some(place) = self.cast.iter().position(|&known| known == body) {
            return Some((FIRST_BODY + place) as u32);
        }
        setting.is_free(body).then_some(())?;
        self.cast.push(body);
        self.bodies.push_stand_in(setting.world.bodies, body as usize);
        self.histories.resize(self.histories.len().max(self.bodies.len()), ImpactHistory::default());
        Some(self.bodies.len() as u32 - 1)
    }

    #[inline]
    fn true_pair(&self, pair: ContactPair) -> ContactPair {
        ContactPair { a: self.cast[pair.a as usize - FIRST_BODY], b: self.cast[pair.b as usize - FIRST_BODY], ..pair }
    }

    #[inline]
    fn state<'a>(&'a mut self, setting: &'a Setting) -> ImpactState<'a> {
        let Stage { bodies, contacts, joints, histories, bent, outcome, .. } = self;
        bent.clear();
        let (environment, simd) = (setting.world.environment, setting.simd);
        ImpactState {
            bodies,
            contacts,
            joints,
            corrections: &mut [],
            courses: setting.world.courses,
            environment,
            simd,
            histories,
            bent,
            outcome,
            exhausted: false,
        }
    }
}
