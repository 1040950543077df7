//! The impacts that are known as a step starts, in groups that share no body.

use crate::math::UnionFind;
use crate::simd::prefetch;
use crate::step::impacts::queue::{Predicted, Queue};
use crate::step::impacts::state::{ImpactHistory, ImpactState};

/// Impacts whose bodies are fetched ahead.
pub(super) const AHEAD: usize = 8;

/// Working memory. A group is known by the place of its first impact.
#[derive(Default)]
pub(super) struct Groups {
    impacts: Vec<Predicted>,
    joined: UnionFind,
    /// By place: the impact's group, and the next impact of that, or 0.
    links: Vec<[u32; 2]>,
}

impl Groups {
    /// Takes all that a queue has.
    pub fn sort_out(&mut self, state: &mut ImpactState, queue: &mut Queue) {
        queue.hand_over(&mut self.impacts);
        self.joined.reset(self.impacts.len());
        for (place, Predicted { pair, .. }) in self.impacts.iter().enumerate() {
            if let Some(Predicted { pair, .. }) = self.impacts.get(place + 2 * AHEAD) {
                [pair.a, pair.b].into_iter().for_each(|body| prefetch(state.histories, body as usize));
            }
            for body in [pair.a, pair.b].into_iter().filter(|&body| body as usize >= state.bodies.first_awake) {
                if let Some(earlier) = self.place_of(body, state.histories).filter(|&earlier| earlier < place) {
                    self.joined.join(earlier, place);
                }
                state.histories[body as usize].place = place as u32;
            }
        }
        self.links.clear();
        self.links.extend(self.joined.roots().iter().map(|&group| [group, 0]));
        for place in 0..self.links.len() {
            let group = self.links[place][0] as usize;
            if group != place {
                self.links[place][1] = std::mem::replace(&mut self.links[group][1], place as u32);
            }
        }
    }

    /// How many impacts there are.
    pub fn len(&self) -> usize {
        self.impacts.len()
    }

    #[inline]
    pub fn get(&self, place: usize) -> Option<&Predicted> {
        self.impacts.get(place)
    }

    #[inline]
    fn place_of(&self, body: u32, histories: &[ImpactHistory]) -> Option<usize> {
        let place = histories[body as usize].place as usize;
        self.impacts.get(place).filter(|it| it.pair.a == body || it.pair.b == body).map(|_| place)
    }

    /// The group that has an awake body, if any does.
    #[inline]
    pub fn of(&self, body: u32, histories: &[ImpactHistory]) -> Option<usize> {
        self.place_of(body, histories).map(|place| self.links[place][0] as usize)
    }

    /// The impacts of the group that starts at a place. They are none if none does.
    #[inline]
    pub fn members(&self, first: usize) -> impl Iterator<Item = &Predicted> + Clone {
        let next = |&place: &usize| Some(self.links[place][1] as usize).filter(|&next| next != 0);
        let first = Some(first).filter(|&first| self.links[first][0] as usize == first);
        std::iter::successors(first, next).map(|place| &self.impacts[place])
    }
}
