//! The seams between bodies that can't be pushed: tiles, and kinematic parts that move as one.
//!
//! A piece is welded to its neighbours when a contact or a cast first needs it, and an edit only outdates the welds
//! around it. So loading a level welds nothing, and what is never touched never is. A weld follows from the bodies
//! alone, so whether it was already there changes no result.
//!
//! A neighbour may hide a corner only from those that it would stop. The weld that is kept is for whoever all the
//! neighbours stop, and anyone else gets one made on the spot.

use std::sync::Arc;

use super::store::Bodies;
use super::surface::Surface;
use super::welds::{Neighbour, Outdated, Solidity, Weld, Welds};
use crate::math::{Aabb, sort_by_number, then};
use crate::shape::{Form, Meet, Piece};
use crate::tolerance::{MOST_SEAM_NEIGHBOURS, MOVES_ALIKE, ONE_WAY_COSINE};

impl Bodies {
    /// A [`piece`](Self::piece) with its seams to other bodies, for someone to whom those are as solid as `solidity` says.
    #[inline]
    pub fn welded_piece<'a>(
        &'a self,
        index: usize,
        piece: u32,
        solidity: impl Fn(&Neighbour) -> Solidity,
        spare: &'a mut Option<Piece>,
    ) -> &'a Piece {
        if !self.properties[index].may_have_seams() {
            return self.piece(index, piece, spare);
        }
        if let Some(kept) = self.kept_piece(index, piece, &solidity) {
            return kept;
        }
        if let Some(welded) = self.weld(index, piece, &solidity).piece {
            return spare.insert(welded);
        }
        self.piece(index, piece, spare)
    }

    /// The same for a body that may have seams, if the weld that is kept will do.
    #[inline]
    pub fn kept_piece(&self, index: usize, piece: u32, solidity: impl Fn(&Neighbour) -> Solidity) -> Option<&Piece> {
        if self.outdated.is_some_and(|outdated| outdated.region.overlaps(&self.reach_of_seams(index))) {
            return None;
        }
        let own = || Some(&self.form(index)?.pieces[piece as usize]);
        let Some(weld) = self.kept_weld(index, piece) else { return own() };
        let will_do = weld.neighbours.iter().all(|neighbour| solidity(neighbour) == neighbour.solidity());
        if will_do { weld.piece.as_ref().or_else(own) } else { None }
    }

    fn kept_weld(&self, index: usize, piece: u32) -> Option<&Weld> {
        let welds = self.welds[self.properties[index].slot as usize]
            .get_or_init(|| self.any_flush_body(index, &self.reach_of_seams(index), &mut |_| true).then(Arc::default));
        let weld = || Box::new(self.weld(index, piece, &Neighbour::solidity));
        Some(welds.as_ref()?.of(piece as usize).get_or_init(weld))
    }

    /// Whether a body in a region, that moves as one with this one, passes a test. A body whose shapes stop different
    /// things is such a neighbour to itself.
    pub fn any_flush_body(&self, index: usize, region: &Aabb, test: &mut dyn FnMut(usize) -> bool) -> bool {
        let own = &self.path[index];
        let mut is_flush = |slot: u32| {
            let other = self.index_of(slot);
            let path = &self.path[other];
            let slip = path.velocity - own.velocity - (path.position - own.position).perp() * own.spin;
            let moves_alike = (path.spin - own.spin).abs() <= MOVES_ALIKE * own.spin.abs().max(path.spin.abs())
                && slip.taxicab() <= MOVES_ALIKE * own.velocity.taxicab().max(path.velocity.taxicab());
            let is_other = other != index || self.form(index).is_some_and(|form| form.is_mixed);
            is_other && moves_alike && self.properties[other].may_have_seams() && test(other)
        };
        self.trees.statics.any(region, &mut is_flush) || self.trees.kinematics.any(region, &mut is_flush)
    }

    pub fn as_neighbour(&self, index: usize, piece: u32) -> Neighbour {
        let Surface { layers, mask, one_way, .. } = self.surface(index, piece);
        Neighbour { id: self.id(index), layers, mask, group: self.details(index).group, one_way: one_way.is_some() }
    }

    #[inline(never)]
    fn weld(&self, index: usize, piece: u32, solidity: &dyn Fn(&Neighbour) -> Solidity) -> Weld {
        let (mut neighbours, mut near) = (Vec::new(), Vec::new());
        let is_welded_in_form = |other: usize, number: u32| {
            let is_alike = |form: &Form| form.properties(number).stops_the_same(form.properties(piece));
            other == index && self.form(index).is_some_and(is_alike)
        };
        let piece = self.piece(index, piece, &mut None).welded(&self.transform(index), |region, meet| {
            near.clear();
            let is_heap = self.any_flush_body(index, region, &mut |other| {
                let at = self.transform(other);
                self.pieces_near(other, at.undo(region.center()), region.size().x, |piece| {
                    if self.piece(other, piece, &mut None).aabb(&at).overlaps(region)
                        && !self.is_feeler(other, piece)
                        && !is_welded_in_form(other, piece)
                    {
                        near.push((self.rank[other], piece, other));
                    }
                });
                near.len() > MOST_SEAM_NEIGHBOURS
            });
            // The order of the trees must not reach the last bits of a seam.
            sort_by_number(&mut near, |&(rank, piece, _)| then(rank.into(), piece.into()));
            for &(_, piece, other) in near.iter().filter(|_| !is_heap) {
                let neighbour = self.as_neighbour(other, piece);
                neighbours.extend((!neighbours.contains(&neighbour)).then_some(neighbour));
                self.offer(other, piece, solidity(&neighbour), meet);
            }
        });
        Weld { piece, neighbours }
    }

    fn offer(&self, index: usize, piece: u32, solidity: Solidity, meet: Meet) {
        let (spare, at, one_way) = (&mut None, self.transform(index), self.one_way(index, piece));
        let piece = self.piece(index, piece, spare);
        match (solidity, one_way) {
            (Solidity::Nothing, _) => {}
            (Solidity::OpenFaces, Some(way)) if piece.as_arc().is_none() => {
                let hull = piece.hull();
                for (face, corner) in hull.corners.iter().enumerate() {
                    if at.rotation.apply(corner.normal).dot(way) > ONE_WAY_COSINE * way.length() {
                        meet(&Piece::convex(&[corner.point, hull.corners[hull.next(face)].point], hull.radius), &at);
                    }
                }
            }
            _ => meet(piece, &at),
        }
    }

    pub(super) fn forget_welds(&mut self, slot: u32) {
        self.welds.grow(slot as usize + 1, Welds::new());
        self.welds[slot as usize] = Welds::new();
    }

    /// Forgets a body's welds, and outdates those of all that it could meet in a region.
    pub(super) fn forget_welds_near(&mut self, index: usize, region: Aabb) {
        self.forget_welds(self.properties[index].slot);
        if self.is_in_motion(index) {
            return self.trees.kinematics.query(&region, |slot| self.welds[slot as usize] = Welds::new());
        }
        let gathered = self.outdated.and_then(|outdated| outdated.with(region));
        if gathered.is_none() {
            self.forget_outdated_welds();
        }
        self.outdated = gathered.or(Some(Outdated::new(region)));
    }

    /// It writes even where there is no weld yet, since a snapshot's pages must differ wherever a weld could come to
    /// differ.
    pub(super) fn forget_outdated_welds(&mut self) {
        if let Some(Outdated { region, .. }) = self.outdated.take() {
            for tree in [&self.trees.statics, &self.trees.kinematics] {
                tree.query(&region, |slot| {
                    if (slot as usize) < self.welds.len() {
                        self.welds[slot as usize] = Welds::new();
                    }
                });
            }
        }
    }
}
