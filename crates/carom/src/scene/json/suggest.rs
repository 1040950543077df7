//! "Did you mean": the known word nearest to a mistyped one.

use super::locate::shorten;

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

/// Says that `word` is not a known `kind` of thing, and what would be.
pub fn unknown(kind: &str, word: &str, known: &[&str]) -> String {
    let word = shorten(word);
    match nearest(word, &mut known.iter().copied()) {
        Some(meant) => format!("unknown {kind} \"{word}\": did you mean \"{meant}\"?"),
        None => format!("unknown {kind} \"{word}\": expected one of {}", known.join(", ")),
    }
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
