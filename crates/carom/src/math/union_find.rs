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

    #[inline(always)]
    pub fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.parent[first] as usize, self.parent[second] as usize);
        if first != second {
            let (first, second) = (self.root(first), self.root(second));
            self.parent[first.max(second)] = first.min(second) as u32;
        }
    }

    /// A head start, with no branch to mispredict, for two things that will be joined later. It must come before any `join`.
    #[inline(always)]
    pub fn hint(&mut self, first: usize, second: usize) {
        let (first, second) = (self.parent[first], self.parent[second]);
        let parent = &mut self.parent[first.max(second) as usize];
        *parent = (*parent).min(first.min(second));
    }

    /// The root of every thing. A parent is never above its child, so one pass finds them all.
    pub fn roots(&mut self) -> &[u32] {
        for thing in 0..self.parent.len() {
            self.parent[thing] = self.parent[self.parent[thing] as usize];
        }
        &self.parent
    }
}
