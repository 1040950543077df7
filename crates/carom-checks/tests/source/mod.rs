//! Reading a crate's source, for the tests that check its shape.
#![allow(dead_code, reason = "each test uses its own part")]

pub mod modules;
pub mod text;
