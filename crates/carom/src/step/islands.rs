//! Islands: the groups of dynamic bodies that touch or are joined. A static or kinematic body joins nothing, so two stacks on
//! one floor are two islands. An island sleeps and wakes as a whole, and has its own number of substeps.
//!
//! What lasts between steps is each body's list of contacts and of joints, and the islands follow from those. So a contact that
//! begins or ends merges or splits nothing, an island is never out of date, and a snapshot has nothing more to hold.
//!
//! - [`Flood`] edits one island from one of its bodies, at the cost of that island.
//! - [`Survey`] lists one, and gives up as soon as it proves to be of no interest.
//! - [`Islands`] numbers all the awake ones in one pass over the rows, for the checks that are made every few steps.

use super::contacts::Contacts;
use crate::body::{Bodies, Flags};
use crate::joint::Joints;
use crate::math::UnionFind;

/// Each leaves about a fifth as many groups to be joined.
const HINT_ROUNDS: usize = 2;

/// The indices of the bodies that a body touches or is joined to.
pub(crate) fn attached<'a>(
    bodies: &'a Bodies,
    contacts: &'a Contacts,
    joints: &'a Joints,
    index: usize,
) -> impl Iterator<Item = usize> {
    contacts.partners(bodies, index).chain(joints.partners(bodies, index))
}

/// A flood fill. Working memory.
#[derive(Default)]
pub(crate) struct Flood {
    waiting: Vec<usize>,
    /// The bodies that the last one entered.
    pub entered: Vec<usize>,
}

impl Flood {
    /// Spreads from a body through the dynamic ones that `enter` lets in. It must let each in only once.
    pub fn fill(
        &mut self,
        bodies: &mut Bodies,
        contacts: &Contacts,
        joints: &Joints,
        from: usize,
        mut enter: impl FnMut(&mut Bodies, usize) -> bool,
    ) {
        self.entered.clear();
        self.waiting.push(from);
        while let Some(index) = self.waiting.pop() {
            if bodies.properties[index].is(Flags::DYNAMIC) && enter(bodies, index) {
                self.entered.push(index);
                self.waiting.extend(attached(bodies, contacts, joints, index));
            }
        }
    }
}

/// A round of breadth-first searches, which between them visit no body twice. Working memory.
#[derive(Default)]
pub(crate) struct Survey {
    found: Vec<usize>,
    /// By index: its place in `found`.
    places: Vec<Option<u32>>,
}

impl Survey {
    /// Lists the island of a dynamic body, nearest first. `goes_on` is asked about each body that it comes to, of any
    /// type, with the number so far. It is `None` if that refuses one, or if this round has been on the island before.
    pub fn island(
        &mut self,
        bodies: &Bodies,
        contacts: &Contacts,
        joints: &Joints,
        from: usize,
        goes_on: impl Fn(usize, usize) -> bool,
    ) -> Option<&[usize]> {
        let (first, mut done) = (self.found.len(), self.found.len());
        self.places.resize(bodies.len(), None);
        self.places[from].is_none().then(|| self.add(from))?;
        while let Some(&index) = self.found.get(done) {
            for other in attached(bodies, contacts, joints, index) {
                match self.places[other] {
                    Some(place) if place as usize >= first => {}
                    None if goes_on(other, self.found.len() - first) => {
                        if bodies.properties[other].is(Flags::DYNAMIC) {
                            self.add(other);
                        }
                    }
                    _ => return None,
                }
            }
            done += 1;
        }
        Some(&self.found[first..])
    }

    pub fn end_round(&mut self) {
        self.found.drain(..).for_each(|index| self.places[index] = None);
    }

    fn add(&mut self, index: usize) {
        self.places[index] = Some(self.found.len() as u32);
        self.found.push(index);
    }
}

/// The awake islands. Working memory.
#[derive(Default)]
pub(crate) struct Islands(UnionFind);

impl Islands {
    /// For each awake body, the place in the awake range of the first body of its island. Where a row or a joint leads out of
    /// the islands, `anchored` is given the body and what it is held by.
    #[inline]
    pub fn number(
        &mut self,
        bodies: &Bodies,
        contacts: &Contacts,
        joints: &Joints,
        anchored: impl FnMut(usize, usize),
    ) -> &[u32] {
        self.number_with(bodies, contacts, joints, std::iter::empty(), anchored)
    }

    /// The same as if some `more` pairs touched, each with an awake dynamic body first.
    #[inline]
    pub fn number_with(
        &mut self,
        bodies: &Bodies,
        contacts: &Contacts,
        joints: &Joints,
        more: impl Iterator<Item = [u32; 2]>,
        mut anchored: impl FnMut(usize, usize),
    ) -> &[u32] {
        let (first, all_dynamic) = (bodies.first_awake, bodies.all_dynamic());
        let is_member = |body: usize| body >= first && (all_dynamic || bodies.properties[body].is(Flags::DYNAMIC));
        self.0.reset(bodies.awake().len());
        // Both bodies of these rows are dynamic.
        for _ in 0..HINT_ROUNDS {
            contacts.balls.each_pair(|[a, b]| self.0.hint(a as usize - first, b as usize - first));
            self.0.roots();
        }
        contacts.balls.each_pair(|[a, b]| self.0.join(a as usize - first, b as usize - first));
        let mut join =
            |a: usize, b: usize| if is_member(b) { self.0.join(a - first, b - first) } else { anchored(a, b) };
        contacts.shapes.each_pair(|[a, b]| join(a as usize, b as usize));
        more.for_each(|[a, b]| join(a as usize, b as usize));
        if !joints.is_empty() {
            for index in bodies.awake().filter(|&index| is_member(index)) {
                joints.partners(bodies, index).for_each(|other| join(index, other));
            }
        }
        self.0.roots()
    }
}
