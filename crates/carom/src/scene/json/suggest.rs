//! "Did you mean": the known word nearest to a mistyped one.

use super::locate::shorten;
use crate::error::phrase::Phrase;
use crate::scene::term;

/// Words from other engines, and other spellings, each with ours.
const SYNONYMS: &[(&str, &str)] = &[
    ("bounciness", "restitution"),
    ("elasticity", "restitution"),
    ("rotation", "angle"),
    ("spin", "angular_velocity"),
    ("x", "position"),
    ("y", "position"),
    ("width", "size"),
    ("height", "size"),
    ("vertices", "points"),
    ("rectangle", "box"),
    ("rect", "box"),
    ("ball", "circle"),
    ("ring", "arc"),
    ("line", "segment"),
    ("fixed", "static"),
    ("revolute", "hinge"),
    ("prismatic", "slider"),
    ("distance", "rod"),
    ("motor", "servo"),
    ("tyre", "tire"),
    ("hull", "convex_hull"),
    ("center_of_mass", "local_center"),
    ("z", "draw_order"),
];

/// What to write in place of a `word` that is not one of those `known`.
pub fn advice(word: &str, known: &[&str]) -> Phrase {
    nearest(word, &mut known.iter().copied()).map_or_else(|| term::choices(known), term::did_you_mean)
}

/// The known word that is a slip or two away from `word`, or that begins with it, or means the same.
pub fn nearest<'a>(word: &str, known: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = shorten(word).to_ascii_lowercase();
    let mut best = (word.len().div_ceil(3).min(3) + 1, None);
    for candidate in known {
        let slips = if SYNONYMS.contains(&(&word, candidate)) {
            0
        } else if word.len() >= 3 && candidate.starts_with(&word) {
            1
        } else {
            strsim::osa_distance(&word, shorten(candidate))
        };
        if slips < best.0 {
            best = (slips, Some(candidate));
        }
    }
    best.1
}
