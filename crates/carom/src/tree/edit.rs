//! The tree, and putting items in and taking them out. Each visits one path from the root to a leaf.

use super::node::{Bounds, NOWHERE, Node, WIDTH};
use crate::math::{Aabb, Vec2};
use crate::reuse::{Paged, reusable};
use crate::simd::{SimdLevel, dispatch};

/// A split leaves at least this many on each side.
const LEAST_HALF: usize = 3;

reusable! {
    /// Its items are small numbers, such as the slots of bodies.
    #[derive(Default)]
    pub(crate) struct Tree {
        pub(super) nodes: Paged<Node>,
        vacant: Paged<u32>,
        /// By item: the leaf that holds it, or `NOWHERE`.
        pub(super) leaves: Paged<u32>,
        pub(super) root: u32,
        len: usize,
        /// Boxes are `f32` about the first one's centre, so that a level far from the origin is searched as quickly.
        pub(super) origin: Vec2,
        pub(super) simd: SimdLevel,
    }
}

impl Tree {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn contains(&self, item: u32) -> bool {
        self.leaves.get(item as usize).is_some_and(|&leaf| leaf != NOWHERE)
    }

    /// The box that an item was given, or a hair more.
    pub fn aabb(&self, item: u32) -> Option<Aabb> {
        let leaf = self.nodes.get(*self.leaves.get(item as usize)? as usize)?;
        Some(leaf.get(leaf.place_of(item)).aabb().moved(self.origin))
    }

    /// The box of all the items.
    pub fn bounds(&self) -> Option<Aabb> {
        (!self.is_empty()).then(|| self.nodes[self.root as usize].bounds().aabb().moved(self.origin))
    }

    pub fn clear(&mut self) {
        self.nodes.truncate(0);
        self.vacant.truncate(0);
        self.leaves.truncate(0);
        self.len = 0;
    }

    /// Adds an item, or gives it another box.
    pub fn insert(&mut self, item: u32, aabb: &Aabb) {
        self.remove(item);
        if self.is_empty() {
            (self.root, self.origin) = (self.add_node(NOWHERE, true), aabb.center());
        }
        self.len += 1;
        self.leaves.grow(item as usize + 1, NOWHERE);
        self.sink(item, Bounds::new(aabb, self.origin));
    }

    /// Takes an item out, if it is there.
    pub fn remove(&mut self, item: u32) {
        if !self.contains(item) {
            return;
        }
        let leaf = std::mem::replace(&mut self.leaves[item as usize], NOWHERE);
        self.len -= 1;
        let node = &mut self.nodes[leaf as usize];
        node.remove(item);
        // An item that is left alone finds a new leaf, so that the tree follows a level that is dug away.
        let orphan = (node.len == 1 && leaf != self.root).then(|| (node.children[0], node.get(0)));
        orphan.inspect(|&(orphan, _)| node.remove(orphan));
        self.shrink(leaf);
        if let Some((orphan, bounds)) = orphan {
            self.sink(orphan, bounds);
        }
    }

    fn add_node(&mut self, parent: u32, is_leaf: bool) -> u32 {
        let (number, node) = (self.vacant.pop().unwrap_or(self.nodes.len() as u32), Node::new(parent, is_leaf));
        self.nodes.grow(number as usize + 1, node);
        self.nodes[number as usize] = node;
        number
    }

    /// Takes an item down to the leaf that suits it, and widens the boxes on the way.
    fn sink(&mut self, item: u32, bounds: Bounds) {
        let mut at = self.root;
        dispatch!(self.simd, simd => while !self.nodes[at as usize].is_leaf {
            let node = &self.nodes[at as usize];
            let place = node.best_place_for(simd, bounds);
            let (child, before) = (node.children[place], node.get(place));
            if before.union(bounds) != before {
                self.nodes[at as usize].set(place, before.union(bounds));
            }
            at = child;
        });
        self.attach(at, item, bounds);
    }

    fn attach(&mut self, at: u32, child: u32, bounds: Bounds) {
        if self.nodes[at as usize].len == WIDTH {
            return self.split(at, child, bounds);
        }
        let node = &mut self.nodes[at as usize];
        node.push(child, bounds);
        let is_leaf = node.is_leaf;
        *self.home_of(child, is_leaf) = at;
    }

    /// Shares a full node's children, and one more, with a new sibling.
    fn split(&mut self, at: u32, child: u32, bounds: Bounds) {
        let full = self.nodes[at as usize];
        let mut all = [(child, bounds); WIDTH + 1];
        (0..WIDTH).for_each(|place| all[place] = (full.children[place], full.get(place)));
        let cut = sort_and_cut(&mut all);

        let mut parent = full.parent;
        if parent == NOWHERE {
            parent = self.add_node(NOWHERE, false);
            self.root = parent;
            self.nodes[parent as usize].push(at, Bounds::EMPTY);
        }
        let (sibling, mut halves) = (self.add_node(parent, full.is_leaf), [Node::new(parent, full.is_leaf); 2]);
        for (place, (child, bounds)) in all.into_iter().enumerate() {
            let (half, home) = if place < cut { (&mut halves[0], at) } else { (&mut halves[1], sibling) };
            half.push(child, bounds);
            *self.home_of(child, full.is_leaf) = home;
        }
        [self.nodes[at as usize], self.nodes[sibling as usize]] = halves;
        self.refit(at);
        self.attach(parent, sibling, halves[1].bounds());
    }

    /// Where an item notes its leaf, or a node its parent.
    #[inline]
    fn home_of(&mut self, child: u32, is_item: bool) -> &mut u32 {
        if is_item { &mut self.leaves[child as usize] } else { &mut self.nodes[child as usize].parent }
    }

    /// Makes a node's box in its parent fit it. Returns whether that changed it.
    fn refit(&mut self, at: u32) -> bool {
        let (parent, bounds) = (self.nodes[at as usize].parent as usize, self.nodes[at as usize].bounds());
        let place = self.nodes[parent].place_of(at);
        let changes = self.nodes[parent].get(place) != bounds;
        if changes {
            self.nodes[parent].set(place, bounds);
        }
        changes
    }

    /// Mends the path up from a node that has lost a child.
    fn shrink(&mut self, mut at: u32) {
        while at != self.root {
            let Node { parent, len, .. } = self.nodes[at as usize];
            if len == 0 {
                self.nodes[parent as usize].remove(at);
                self.vacant.push(at);
            } else if !self.refit(at) {
                break;
            }
            at = parent;
        }
        while let Node { len: 1, is_leaf: false, children, .. } = self.nodes[self.root as usize] {
            self.vacant.push(std::mem::replace(&mut self.root, children[0]));
            self.nodes[self.root as usize].parent = NOWHERE;
        }
        if self.is_empty() {
            self.vacant.push(self.root);
        }
    }
}

/// The items are the places of the boxes.
impl FromIterator<Aabb> for Tree {
    fn from_iter<I: IntoIterator<Item = Aabb>>(boxes: I) -> Tree {
        let mut tree = Tree::default();
        (0..).zip(boxes).for_each(|(item, aabb)| tree.insert(item, &aabb));
        tree
    }
}

/// Sorts boxes along the axis on which they are most spread, and returns the cut that leaves the least to search.
fn sort_and_cut(all: &mut [(u32, Bounds); WIDTH + 1]) -> usize {
    let middles = |axis: usize| all.map(|(_, bounds)| bounds.middle(axis));
    let spread = |middles: &[f32; WIDTH + 1]| middles.iter().map(|middle| (middle - middles[0]).abs()).sum::<f32>();
    let keys = if spread(&middles(1)) > spread(&middles(0)) { middles(1) } else { middles(0) };
    // With so few, counting those that come before each is the quickest sort.
    let unsorted = *all;
    for (place, key) in keys.iter().enumerate() {
        let (earlier, later) = keys.split_at(place);
        let before =
            earlier.iter().filter(|&other| other <= key).count() + later.iter().filter(|&other| other < key).count();
        all[before] = unsorted[place];
    }
    let cost = |half: &[(u32, Bounds)]| {
        half.iter().fold(Bounds::EMPTY, |whole, (_, bounds)| whole.union(*bounds)).extent() * half.len() as f32
    };
    let cuts = (LEAST_HALF..=all.len() - LEAST_HALF).map(|cut| (cost(&all[..cut]) + cost(&all[cut..]), cut));
    cuts.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(LEAST_HALF, |(_, cut)| cut)
}
