//! SIMD: doing the same arithmetic to several bodies or contacts at once, one in each *lane* of a vector register.
//!
//! A kernel is a generic `#[inline(always)]` function over [`F32s`] or [`F64s`]. It is written once, and entered through
//! [`dispatch!`], which picks the instruction set at run time. Kernels use only `+ − × ÷`, square root, `abs`, compare and
//! select, which give the same bits on every target.

mod batch;
mod lanes;
mod prefetch;
mod quads;
mod vector;

pub(crate) use batch::{Batch, Paths, batches};
pub(crate) use lanes::{
    BLOCK, F32s, F64s, MOST_F64S, Mask32s, Mask64s, SimdLevel, dispatch, larger, larger64, outlined, smaller,
    smaller64, within,
};
pub(crate) use prefetch::{prefetch, prefetch_all, prefetch_each, prefetch_whole};
pub(crate) use quads::{Offset, Offsets, Quad, Quads, in_lanes};
pub(crate) use vector::{AnyVector, Vector, Vectors32, Vectors64};
