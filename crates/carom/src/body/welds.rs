//! How a body keeps its welds to other bodies. [`welding`](super::welding) makes them.

use std::sync::{Arc, OnceLock};

use super::id::BodyId;
use crate::math::Aabb;
use crate::shape::Piece;

/// A shape of a body that meets a piece at a corner, with what decides whom it stops.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Neighbour {
    pub id: BodyId,
    pub layers: u32,
    pub mask: u32,
    pub group: u32,
    pub(super) one_way: bool,
}

/// How much of a neighbour stops someone.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Solidity {
    Nothing,
    /// The faces of a one-way body that can be landed on. They carry a floor on, but bury nothing.
    OpenFaces,
    Whole,
}

impl Neighbour {
    /// To a body that it collides with.
    #[inline]
    pub fn solidity(&self) -> Solidity {
        if self.one_way { Solidity::OpenFaces } else { Solidity::Whole }
    }
}

pub(super) struct Weld {
    /// `None` if the neighbours add no seams.
    pub piece: Option<Piece>,
    pub neighbours: Vec<Neighbour>,
}

/// An [`Outdated`] region is at most this many times the area of its edits. A new row of tiles doubles it at once.
const MOST_SPREAD: f64 = 3.0;
/// It has at most this many edits, since until the next step a query must make each weld in it anew.
const MOST_GATHERED: u32 = 32;

/// Branches of a [`WeldTrie`].
const BRANCHES: usize = 16;

/// The welds of a body's pieces, found by the digits of their numbers, so that a long chain pays only for those in use.
#[derive(Default)]
pub(super) struct WeldTrie {
    own: OnceLock<Box<Weld>>,
    branches: OnceLock<Box<[WeldTrie; BRANCHES]>>,
}

/// A body's welds, which are `None` if no other body is near.
pub(super) type Welds = OnceLock<Option<Arc<WeldTrie>>>;

/// A region in which edits have outdated the welds. Edits that come side by side, as when a chunk of a level is loaded, are
/// gathered in one, and the trees are asked once for them all.
#[derive(Clone, Copy)]
pub(super) struct Outdated {
    pub region: Aabb,
    /// The sum of the edits' own areas.
    edited: f64,
    edits: u32,
}

impl Outdated {
    pub fn new(region: Aabb) -> Outdated {
        Outdated { region, edited: region.area(), edits: 1 }
    }

    /// `None` if the region would hold much that nobody has edited.
    pub fn with(self, edit: Aabb) -> Option<Outdated> {
        let (region, edited) = (self.region.union(edit), self.edited + edit.area());
        let is_worth_it = region.area() <= MOST_SPREAD * edited && self.edits < MOST_GATHERED;
        is_worth_it.then_some(Outdated { region, edited, edits: self.edits + 1 })
    }
}

impl WeldTrie {
    pub fn of(&self, piece: usize) -> &OnceLock<Box<Weld>> {
        if piece == 0 {
            &self.own
        } else {
            self.branches.get_or_init(Box::default)[piece % BRANCHES].of(piece / BRANCHES)
        }
    }
}
