//! The terms within a scene's errors: what was expected, what was found, and what to write instead.

use crate::error::phrase::{self, Part, Phrase, phrases};

phrases! {
    // What was expected or found
    number() = "a number";
    whole_number() = "a whole number, 0 or more";
    boolean() = "true or false";
    quoted_text() = "text in double quotes";
    list() = "a list";
    object() = "an object";
    pair() = "a list of two numbers, such as [0, 9.8]";
    reference() = "a body's name, or its place in bodies counted from 0";
    keyword(known: Quoted<'_>) = "one of {known}";
    given_text(given: &str) = "the text {given}";
    literal(given: &str) = "{given}";
    described(description: &str) = "{description}";

    // Advice on an unknown word
    did_you_mean(meant: &str) = r#"did you mean "{meant}"?"#;
    choices(known: &[&str]) = "expected one of {known}";
}

/// The terms for the format's own types. Each type names one in its `expecting`, which is all that serde passes on: an
/// enum gives the code alone, and a struct gives the code, a space and an example.
const TYPES: &[(&str, &str)] = &[
    // Objects
    ("scene_object", "a scene, such as {example}"),
    ("bounds_object", "bounds, such as {example}"),
    ("table_object", "a table, such as {example}"),
    ("attractor_object", "an attractor, such as {example}"),
    ("view_object", "a view, such as {example}"),
    ("body_object", "a body, such as {example}"),
    ("shape_object", "a shape, such as {example}"),
    ("sprite_object", "a sprite, such as {example}"),
    ("fluid_object", "a fluid, such as {example}"),
    ("copies_object", "an object, such as {example}"),
    ("joint_object", "a joint, such as {example}"),
    ("motor_object", "a motor, such as {example}"),
    ("pair_rule_object", "a pair rule, such as {example}"),
    ("soft_body_object", "a soft body, such as {example}"),
    ("pin_object", "a pin, such as {example}"),
    // Kinds of keyword
    ("body_type", "body type"),
    ("shape_type", "shape"),
    ("joint_type", "joint"),
    ("soft_body_type", "soft body"),
    ("event_kind", "kind of event"),
    ("direction", "direction"),
];

/// The term for a type's `expecting`.
pub fn of_type(expecting: &str) -> Phrase {
    let (name, example) = expecting.split_once(' ').unwrap_or((expecting, ""));
    match TYPES.iter().find(|&&(code, _)| code == name) {
        Some((code, english)) => Phrase::new(code, english, &[("example", &example)]),
        None => described(expecting),
    }
}

/// Words that the English shows in quotation marks.
pub struct Quoted<'a>(pub &'a [&'a str]);

impl Part for Quoted<'_> {
    fn add_to(&self, phrase: &mut Phrase, name: &'static str) {
        phrase.english.extend(["\"", &self.0.join("\", \""), "\""]);
        phrase.values.push((name, phrase::list(self.0)));
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::{ROWS, TYPES, of_type};

    #[test]
    fn the_manual_lists_every_term() {
        let values = |english: &str| if english.contains("{example}") { &["example"][..] } else { &[] };
        let types = TYPES.iter().map(|&(code, english)| (code, values(english), english));
        let rows: Vec<_> = ROWS.iter().copied().chain(types).collect();
        crate::error::manual::assert_lists("### In a scene's errors", &rows);
    }

    #[test]
    fn every_type_of_the_format_names_a_term() {
        let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/scene/format")).unwrap();
        let source: String = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
        let names = source.split("expecting = ").skip(1).filter_map(|rest| rest.split(['"', ' ']).nth(1));
        let names: Vec<&str> = names.collect();
        assert!(names.len() >= TYPES.len());
        for name in names {
            assert_eq!(of_type(name).code, name, "it needs a row in TYPES");
        }
    }
}
