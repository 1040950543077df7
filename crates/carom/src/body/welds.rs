//! How a body keeps its welds to other bodies. [`welding`](super::welding) makes them.

use std::sync::{Arc, OnceLock};

use super::id::BodyId;
use crate::shape::Piece;

/// A body that meets a piece at a corner, with what decides whom it stops.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Neighbour {
    pub id: BodyId,
    pub layers: u32,
    pub mask: u32,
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

/// Set by the first weld. Until then an edit has none to forget.
#[derive(Default)]
pub(super) struct HasWelded(pub OnceLock<()>);

/// A world that is restored keeps the welds that still hold, whenever they were made.
impl Clone for HasWelded {
    fn clone(&self) -> HasWelded {
        HasWelded(OnceLock::from(()))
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
