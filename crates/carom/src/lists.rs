//! For each body, a list of the things that join it to others: its contacts, or its joints.
//!
//! They are the edges of a graph. Each edge is in the doubly linked lists of both its ends, so adding or removing one takes
//! the same time whether a body has one or a million. An edge is only a number, under which its owner keeps the rest.

use crate::reuse::{Paged, reusable};
use crate::simd::prefetch;

/// Ends a list.
const END: u32 = u32::MAX;
/// Set in the `previous` of a list's first link, whose other bits are the body.
const HEAD: u32 = 1 << 31;

/// An edge's place in one list. Links are numbered `2 × edge + end`.
#[derive(Clone, Copy)]
struct Link {
    previous: u32,
    next: u32,
}

reusable! {
    #[derive(Default)]
    pub(crate) struct Lists {
        /// By body: its newest link.
        heads: Paged<u32>,
        links: Paged<Link>,
        vacant: Paged<u32>,
    }
}

impl Lists {
    /// How many edges there are.
    pub fn count(&self) -> usize {
        self.links.len() / 2 - self.vacant.len()
    }

    /// Returns the new edge: the one that was last removed, or else the lowest that has never been used.
    #[inline]
    pub fn insert(&mut self, bodies: [u32; 2]) -> u32 {
        let edge = self.vacant.pop().unwrap_or(self.links.len() as u32 / 2);
        self.links.grow(2 * edge as usize + 2, Link { previous: END, next: END });
        self.heads.grow(bodies[0].max(bodies[1]) as usize + 1, END);
        for (link, body) in (2 * edge..).zip(bodies) {
            let next = std::mem::replace(&mut self.heads[body as usize], link);
            self.links[link as usize] = Link { previous: HEAD | body, next };
            if next != END {
                self.links[next as usize].previous = link;
            }
        }
        edge
    }

    /// Starts to fetch an edge's links.
    #[inline]
    pub fn prefetch(&self, edge: u32) {
        prefetch(&self.links, 2 * edge as usize);
    }

    #[inline]
    pub fn remove(&mut self, edge: u32) {
        for link in [2 * edge, 2 * edge + 1] {
            let Link { previous, next } = self.links[link as usize];
            if previous & HEAD == 0 {
                self.links[previous as usize].next = next;
            } else {
                self.heads[(previous & !HEAD) as usize] = next;
            }
            if next != END {
                self.links[next as usize].previous = previous;
            }
        }
        self.vacant.push(edge);
    }

    /// A body's edges, newest first.
    #[inline]
    pub fn around(&self, body: u32) -> impl Iterator<Item = u32> + Clone {
        std::iter::successors(self.first(body), |&link| self.follow(link).1).map(|link| link / 2)
    }

    /// The link that a body's list starts with.
    #[inline]
    pub fn first(&self, body: u32) -> Option<u32> {
        self.heads.get(body as usize).copied().filter(|&link| link != END)
    }

    /// A link's edge, which may then be removed, and the next link.
    #[inline]
    pub fn follow(&self, link: u32) -> (u32, Option<u32>) {
        (link / 2, Some(self.links[link as usize].next).filter(|&link| link != END))
    }
}
