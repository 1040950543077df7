//! A dynamic tree of boxes (a bounding volume hierarchy), for finding the few among many that a region or a ray meets.
//!
//! It is an R-tree (Guttman, 1984): each node holds up to eight boxes, and all the leaves are at one depth. A full node
//! splits in two, so the tree stays balanced with no rotations and no rebuilding. Two hundred thousand items are six or seven
//! nodes deep, where a binary tree would wait for memory twenty times.
//!
//! Its shape depends on the order of the edits, so no result may depend on the order in which a search visits.

mod edit;
mod node;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use edit::Tree;
