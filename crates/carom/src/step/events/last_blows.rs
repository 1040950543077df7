//! The impulses that the last step's impacts gave, kept for whoever asks about a body between steps.

use crate::BodyId;
use crate::body::{Bodies, FIRST_BODY};
use crate::math::Sorter;
use crate::reuse::reusable;
use crate::step::contacts::{Blow, ContactPair};

reusable! {
    #[derive(Default)]
    pub(crate) struct LastBlows {
        /// The bodies are named by their handles, since the indices in a pair don't last.
        list: Vec<([BodyId; 2], Blow)>,
        /// The slot of each body that took part, and the place of the blow. Sorted.
        by_body: Vec<(u32, u32)>,
    }
}

impl LastBlows {
    pub(super) fn renew(&mut self, bodies: &Bodies, blows: &[Blow], sorter: &mut Sorter) {
        self.list.clear();
        self.by_body.clear();
        for (place, &blow) in (0..).zip(blows) {
            let ids = [blow.pair.a, blow.pair.b].map(|body| bodies.id(body as usize));
            self.by_body.extend(ids.map(|id| (id.slot, place)));
            self.list.push((ids, blow));
        }
        sorter.sort(&mut self.by_body, |&(slot, _)| slot);
    }

    fn places(&self, slot: u32) -> &[(u32, u32)] {
        let rest = &self.by_body[self.by_body.partition_point(|&(other, _)| other < slot)..];
        &rest[..rest.partition_point(|&(other, _)| other == slot)]
    }

    /// Those of a body with others that are still there, in time order.
    pub fn of<'a>(&'a self, bodies: &'a Bodies, index: usize) -> impl Iterator<Item = Blow> {
        let find = |id: BodyId| {
            let index = if (id.slot as usize) < FIRST_BODY { id.slot as usize } else { bodies.index(id).ok()? };
            (!bodies.properties[index].is_absent()).then_some(index as u32)
        };
        self.places(bodies.properties[index].slot).iter().filter_map(move |&(_, place)| {
            let ([a, b], blow) = self.list[place as usize];
            Some(Blow { pair: ContactPair { a: find(a)?, b: find(b)?, ..blow.pair }, ..blow })
        })
    }

    /// For a body whose pieces are no longer those that were hit.
    pub fn forget(&mut self, id: BodyId) {
        for (_, place) in self.places(id.slot).to_vec() {
            self.list[place as usize].0[0] = BodyId::from_bits(u64::MAX);
        }
    }
}
