//! A sorted sparse grid of discs, in size classes.
//!
//! Each class has cells twice as wide as its largest disc, so a boulder doesn't coarsen the pebbles' cells. A cell's key is
//! `row × columns + column`, wrapped into a table about as long as the class has members. The world is thus unbounded,
//! far cells that share a key are told apart by distance, and cells side by side are one run of memory that a few
//! vector instructions test at once.
//!
//! Discs that moved since the sort, and the odd few of a size of their own, are *loose*: they follow the classes in the
//! same arrays, and every search scans them all.

mod cast;
mod entries;
mod pairs;
mod search;
mod sort;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use pairs::Found;
pub(crate) use table::Grid;
