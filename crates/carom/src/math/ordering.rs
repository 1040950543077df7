//! The order in which to eliminate the nodes of a sparse system, so that its factor stays sparse.
//!
//! Eliminating a node joins all of its neighbours to each other. Always taking the node with the fewest (the *minimum
//! degree* order of Tinney and Walker, 1967) adds nothing to a chain or a tree, and little to a heap.

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Ordering {
    /// By node: its neighbours, and in the end those that it had when it was eliminated.
    pub neighbours: Vec<Vec<u32>>,
    /// By node: its turn.
    pub turn: Vec<u32>,
    /// By turn: the node.
    pub nodes: Vec<u32>,
    /// By number of neighbours: nodes that have had so many.
    waiting: Vec<Vec<u32>>,
    /// By node: the last one whose neighbours it was found among.
    seen_by: Vec<u32>,
}

const NO_TURN: u32 = u32::MAX;

impl Ordering {
    /// Starts on a graph with no edges.
    pub fn reset(&mut self, nodes: usize) {
        for lists in [&mut self.neighbours, &mut self.waiting] {
            lists.resize_with(lists.len().max(nodes), Vec::new);
            lists[..nodes].iter_mut().for_each(Vec::clear);
        }
        for marks in [&mut self.turn, &mut self.seen_by] {
            marks.clear();
            marks.resize(nodes, NO_TURN);
        }
        self.nodes.clear();
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let [few, many] =
            if self.neighbours[a as usize].len() < self.neighbours[b as usize].len() { [a, b] } else { [b, a] };
        if !self.neighbours[few as usize].contains(&many) {
            self.neighbours[a as usize].push(b);
            self.neighbours[b as usize].push(a);
        }
    }

    pub fn eliminate(&mut self) {
        (0..self.turn.len()).for_each(|node| self.waiting[self.neighbours[node].len()].push(node as u32));
        let mut fewest = 0;
        while self.nodes.len() < self.turn.len() {
            let Some(node) = self.waiting[fewest].pop() else {
                fewest += 1;
                continue;
            };
            if self.turn[node as usize] == NO_TURN && self.neighbours[node as usize].len() == fewest {
                self.turn[node as usize] = self.nodes.len() as u32;
                self.nodes.push(node);
                self.join_neighbours(node);
                fewest = fewest.saturating_sub(1);
            }
        }
    }

    fn join_neighbours(&mut self, node: u32) {
        let clique = std::mem::take(&mut self.neighbours[node as usize]);
        for &member in &clique {
            let own = &mut self.neighbours[member as usize];
            own.retain(|&other| other != node);
            own.iter().chain([&member]).for_each(|&other| self.seen_by[other as usize] = member);
            own.extend(clique.iter().filter(|&&other| self.seen_by[other as usize] != member));
            self.waiting[own.len()].push(member);
        }
        self.neighbours[node as usize] = clique;
    }
}
