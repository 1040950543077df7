//! Runs the Rust examples of the manual as doc tests. `build.rs` prepares the pages.
//!
//! They lie outside the library's folder, so a packaged library could not include them itself.

#![cfg(doctest)]

#[doc = include_str!(concat!(env!("OUT_DIR"), "/README.md"))]
mod readme {}

#[doc = include_str!(concat!(env!("OUT_DIR"), "/joints.md"))]
mod joints {}

#[doc = include_str!(concat!(env!("OUT_DIR"), "/queries.md"))]
mod queries {}

#[doc = include_str!(concat!(env!("OUT_DIR"), "/recipes.md"))]
mod recipes {}

#[doc = include_str!(concat!(env!("OUT_DIR"), "/shapes.md"))]
mod shapes {}

#[doc = include_str!(concat!(env!("OUT_DIR"), "/energy.md"))]
mod energy {}

#[doc = include_str!(concat!(env!("OUT_DIR"), "/fields.md"))]
mod fields {}

#[doc = include_str!(concat!(env!("OUT_DIR"), "/soft-bodies.md"))]
mod soft_bodies {}
