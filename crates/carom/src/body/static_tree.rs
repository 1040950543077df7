//! The static tree: the pieces of all the solid static bodies, with the seams between them welded, in a tree of boxes.
//! It is built once and shared with snapshots, so that a large level costs a step only what is near something moving.

use super::id::{FIRST_BODY, GONE};
use crate::math::{Aabb, Transform, Tree};
use crate::shape::{Piece, weld};

#[derive(Default)]
pub(crate) struct StaticTree {
    pieces: Vec<Piece>,
    /// The body, and the number within it, of each of `pieces`.
    pub owners: Vec<(u32, u32)>,
    /// Over `pieces`.
    pub tree: Tree,
    /// By body: where its pieces start, or `GONE`.
    starts: Vec<u32>,
}

impl StaticTree {
    /// `groups` are the indices of bodies that are welded to each other, and `geometry` gives a body's place and pieces.
    pub fn new<'a, P: Iterator<Item = Piece>>(
        groups: impl Iterator<Item = &'a [usize]>,
        geometry: impl Fn(usize) -> (Transform, P),
    ) -> StaticTree {
        let (mut statics, mut placements) = (StaticTree::default(), Vec::new());
        for group in groups {
            let start = placements.len();
            for &index in group {
                statics.starts.resize(statics.starts.len().max(index + 1), GONE);
                statics.starts[index] = placements.len() as u32;
                let (placement, pieces) = geometry(index);
                for (number, piece) in (0..).zip(pieces) {
                    statics.pieces.push(piece);
                    statics.owners.push((index as u32, number));
                    placements.push(placement);
                }
            }
            weld(&mut statics.pieces[start..], &placements[start..]);
        }
        let boxes: Vec<Aabb> = statics.pieces.iter().zip(&placements).map(|(piece, at)| piece.aabb(at)).collect();
        statics.tree.rebuild(&boxes);
        statics
    }

    /// It holds no body from this index on. Static sensors come after it, so that they can come and go for nothing.
    pub fn end(&self) -> usize {
        self.starts.len().max(FIRST_BODY)
    }

    #[inline]
    pub fn piece(&self, body: usize, piece: u32) -> Option<&Piece> {
        let start = *self.starts.get(body).filter(|&&start| start != GONE)?;
        self.pieces.get((start + piece) as usize)
    }
}
