//! Nets and cloths: groups of joints too tangled to solve directly. They are swept one joint at a time, as contacts
//! are, so they stretch a little under load and slowly lose energy.
//!
//! The joints are coloured so that no two of a colour share a body, and each colour is cut into blocks that the vector
//! lanes take at once. Blocks hold `f32`, so masses are scaled for each joint to make `1/m_a + 1/m_b = 1`, and its
//! impulses are then speeds.

mod block;
mod gains;
mod kernels;
mod member;
mod scalar_part;
mod solver;

pub(crate) use solver::Mesh;
