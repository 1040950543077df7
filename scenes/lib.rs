//! The scenes that are built into the `carom` program and the Python package.

/// Each scene's name and text, in the order of `index.txt`.
pub const ALL: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/scenes.rs"));

/// The text of the scene with this name, in any case.
pub fn find(name: &str) -> Option<&'static str> {
    ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, text)| text)
}
