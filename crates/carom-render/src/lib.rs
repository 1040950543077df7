//! Pictures of worlds, for the `carom` program and the Python package. It changes with them, so depend on it only at an
//! exact version.
//!
//! The [`painter`] describes a world as a [`drawing`]. [`raster`] turns that into pixels, for a GIF, a PNG or a window,
//! and [`svg`] writes it out as it is. A [`shoot`] runs a world in front of them.
#![expect(missing_docs, reason = "it serves this project alone, and says only what a name doesn't")]

pub mod camera;
pub mod color;
pub mod drawing;
pub mod file;
pub mod framing;
pub mod gif;
mod joints;
mod outline;
pub mod painter;
pub mod raster;
pub mod shoot;
mod soft;
pub mod svg;
pub mod text;
pub mod trails;
