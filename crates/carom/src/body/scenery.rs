//! The solid static bodies as one piece of scenery: their pieces with the seams between them found, in a tree.
//! It is built once and shared with snapshots, so that a large level costs a step only what is near something moving.

use super::{Bodies, FIRST_BODY, Flags, GONE};
use crate::collide::weld;
use crate::math::{Aabb, Tree};
use crate::shape::Piece;

#[derive(Default)]
pub(crate) struct Scenery {
    pieces: Vec<Piece>,
    /// The body, and the number within it, of each of `pieces`.
    pub owners: Vec<(u32, u32)>,
    /// Over `pieces`.
    pub tree: Tree,
    /// By body: where its pieces start, or `GONE`.
    starts: Vec<u32>,
}

impl Scenery {
    pub fn new(bodies: &Bodies) -> Scenery {
        // A piece may bury its neighbour's face only if it stops everything that the neighbour stops.
        let kind = |index: usize| {
            let one_way = bodies.details(index).one_way.map(|way| (way.x.to_bits(), way.y.to_bits()));
            (bodies.solid[index].layers, bodies.solid[index].mask, one_way)
        };
        let mut members: Vec<usize> =
            (FIRST_BODY..bodies.first_moving).filter(|&index| !bodies.solid[index].is(Flags::SENSOR)).collect();
        let end = members.last().map_or(FIRST_BODY, |last| last + 1);
        members.sort_unstable_by_key(|&index| (kind(index), index));

        let mut scenery = Scenery { starts: vec![GONE; end], ..Scenery::default() };
        let mut placements = Vec::new();
        for group in members.chunk_by(|&a, &b| kind(a) == kind(b)) {
            let start = placements.len();
            for &index in group {
                scenery.starts[index] = placements.len() as u32;
                for piece in 0..bodies.piece_count(index) {
                    scenery.pieces.push(bodies.piece(index, piece).into_owned());
                    scenery.owners.push((index as u32, piece));
                    placements.push(bodies.transform(index));
                }
            }
            weld(&mut scenery.pieces[start..], &placements[start..]);
        }
        let boxes: Vec<Aabb> = scenery.pieces.iter().zip(&placements).map(|(piece, at)| piece.aabb(at)).collect();
        scenery.tree.rebuild(&boxes);
        scenery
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
