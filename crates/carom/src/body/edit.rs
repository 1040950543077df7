//! Writing down an edit, and keeping the two trees of the bodies true to them.

use std::sync::Arc;

use super::changes::Changes;
use super::id::FIRST_BODY;
use super::properties::Flags;
use super::query_tree::LazyTree;
use super::static_tree::StaticTree;
use super::store::Bodies;

impl Bodies {
    /// Call for any change to what a body's contacts are made from: its place, shape, mass, surface or layers.
    pub fn mark_edited(&mut self, index: usize) {
        let properties = &mut self.properties[index];
        self.query_tree.forget();
        self.changes.sensors |= properties.is(Flags::SENSOR);
        if properties.is_static_support() {
            (self.static_tree, self.changes.surroundings) = (None, true);
        } else if !properties.is_static() && !properties.is(Flags::EDITED) {
            properties.flags.set(Flags::EDITED, true);
            self.changes.edited.push(index as u32);
        }
    }

    /// Moves the changes so far into `out`, for a step that is about to move the bodies.
    pub fn take_changes(&mut self, out: &mut Changes) {
        self.query_tree.forget();
        let mut edited = std::mem::take(&mut out.edited);
        edited.clear();
        *out = std::mem::replace(&mut self.changes, Changes { edited, ..Changes::default() });
    }

    /// Takes the `EDITED` flags off, once the contacts have been brought up to date with `changes`.
    pub fn clear_edited(&mut self, changes: &Changes) {
        for &index in &changes.edited {
            let properties = &mut self.properties[index as usize];
            properties.flags.set(Flags::EDITED, properties.is(Flags::REMOVED));
        }
    }

    #[cfg(feature = "scene")]
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    /// For a world whose `EDITED` flags have been read from a saved scene.
    #[cfg(feature = "scene")]
    pub fn resume_changes(&mut self, surroundings: bool) {
        self.changes.surroundings = surroundings;
        let flagged = (0..).zip(&self.properties).filter(|(_, properties)| properties.is(Flags::EDITED));
        self.changes.edited = flagged.map(|(index, _)| index).collect();
    }

    /// The solid static bodies. It is there all through a step, and between steps until one of them changes.
    #[inline]
    pub fn static_tree(&self) -> Option<&StaticTree> {
        self.static_tree.as_deref()
    }

    /// The tree of the other bodies, which only queries use.
    pub fn query_tree(&self) -> &LazyTree {
        &self.query_tree
    }

    /// Builds the static tree, if it is not there. The bodies must be in their ranges.
    pub fn refresh_static_tree(&mut self) {
        if self.static_tree.is_some() {
            return;
        }
        // A piece may bury its neighbour's face only if it stops everything that the neighbour stops.
        let kind = |index: usize| {
            let one_way = self.details(index).one_way.map(|way| (way.x.to_bits(), way.y.to_bits()));
            (self.properties[index].layers, self.properties[index].mask, one_way)
        };
        let mut members: Vec<usize> =
            (FIRST_BODY..self.first_moving).filter(|&index| !self.properties[index].is(Flags::SENSOR)).collect();
        members.sort_unstable_by_key(|&index| (kind(index), index));
        let bodies = &*self;
        let pieces = |index: usize| {
            (0..bodies.piece_count(index)).map(move |piece| bodies.piece(index, piece, &mut None).clone())
        };
        let groups = members.chunk_by(|&a, &b| kind(a) == kind(b));
        let tree = StaticTree::new(groups, |index| (bodies.transform(index), pieces(index)));
        self.static_tree = Some(Arc::new(tree));
    }
}
