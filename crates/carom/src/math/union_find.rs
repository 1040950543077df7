//! Groups of connected things, by union–find.

#[derive(Default)]
pub(crate) struct UnionFind {
    parent: Vec<u32>,
}

impl UnionFind {
    /// Starts again with `count` things, each alone.
    pub fn reset(&mut self, count: usize) {
        self.parent.clear();
        self.parent.extend(0..count as u32);
    }

    /// The lowest number in the thing's group, so that it doesn't depend on the order of joining.
    #[inline]
    pub fn root(&mut self, mut thing: usize) -> usize {
        while self.parent[thing] as usize != thing {
            self.parent[thing] = self.parent[self.parent[thing] as usize];
            thing = self.parent[thing] as usize;
        }
        thing
    }

    #[inline]
    pub fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.root(first), self.root(second));
        self.parent[first.max(second)] = first.min(second) as u32;
    }
}
