//! The code, the values and the English of each mistake that only a scene can make.

use crate::error::phrase::{Phrase, phrases};

phrases! {
    // The file
    file_too_big(limit: u64) = "the file is too big: the limit is {limit} bytes";
    not_unicode() = "this is not UTF-8 or UTF-16 text: save the file as UTF-8";
    character_cut_off() = "the file is cut off in the middle of a character";
    file_cut_off() = "the file is cut off, or a bracket or a quotation mark is never closed";
    empty_file() = r#"the file is empty: a scene is a JSON object, such as { "bodies": [] }"#;
    nested_too_deeply(limit: u64) = "lists and objects are nested too deeply: the limit is {limit}";
    list_too_long(limit: u64) = "this list is too long: the limit is {limit} items";
    version_zero() = "there is no version 0: write 1";
    later_version(version: u64, supported: u64) =
        "this scene is version {version}, and this Carom reads version {supported}: it needs a later Carom";

    // Syntax
    unclosed_comment() = "this comment is never closed with */";
    trailing_text() = "there is more after the end of the scene: check the brackets";
    control_character() = r"this text has a line break or a tab in it: close its quotation marks, or write \n or \t";
    bad_escape() = r"this text has a backslash that begins no escape: write \\ for the backslash itself";
    wrong_quotes() = r#"text and field names need straight double quotes, as in "circle""#;
    wrong_punctuation() = "commas, colons and minus signs must be the ASCII ones";
    unquoted_field() = "expected a field name in double quotes";
    missing_colon() = "a colon is missing after the field name";
    missing_comma() = "a comma is missing before this, or the value before it is mistyped";
    mismatched_bracket() = "this bracket does not match the one that is open";
    bad_number() = "write numbers as in 12, -0.5 or 3e-4";
    non_finite_number(given: &str) = "{given} is not a finite number";
    not_a_value() = r#"expected a number, "text", true, false, a [list] or an {object}"#;

    // Fields and their values
    unknown_field(word: &str, advice: &Phrase) = r#"unknown field "{word}": {advice}"#;
    unknown_keyword(kind: &Phrase, word: &str, advice: &Phrase) = r#"unknown {kind} "{word}": {advice}"#;
    missing_field(name: &str) = r#"the field "{name}" is missing"#;
    duplicate_field(name: &str) = r#"the field "{name}" is given twice: remove one"#;
    conflicting_fields(first: &str, second: &str) = "give {first} or {second}, not both";
    field_of_other_type(keyword: &str, name: &str, fields: &[&str]) =
        r#"the type "{keyword}" has no field "{name}": it takes {fields}"#;
    wrong_type(expected: &Phrase, found: &Phrase) = "expected {expected}, but found {found}";
    not_two_numbers(count: u64) = "expected two numbers, but found {count}";
    not_two_points() = "expected two points, such as [[0, 0], [2, 0]]";
    not_four_numbers() = "expected four numbers: left, top, width and height";
    too_many_layers() = "there are 32 layers, so the most is 4294967295";
    inside_out_rectangle() = "the rectangle is inside out: min must be less than max in both x and y";
    unreadable_value(detail: &str) = "{detail}";

    // References to bodies
    no_body_at(place: u64, count: u64) = "there is no body {place}: there are {count}, counted from 0";
    no_body_named(name: &str) = r#"no body is named "{name}""#;
    misspelt_body(name: &str, meant: &str) = r#"no body is named "{name}": did you mean "{meant}"?"#;
    duplicate_rule() = "these two bodies have a rule already: put all that it says in one";

    // Copies
    too_many_copied_parts(limit: u64) = "too many copied shapes and points: the limit is {limit}";
    too_many_fills(limit: u64) = "too many fills: the limit is {limit}";
    copied_text_too_long(limit: u64) = "too many bytes in a copied name or colour: the limit is {limit}";
    fractional_row_growth() = "row_growth must be a whole number";
    empty_row() = "every row needs at least one copy: change count, rows or row_growth";
    crossed_range() = "a range is [least, most]: swap its numbers";
    fill_with_position() = "a fill chooses the positions: give its min and max instead";
    fill_too_crowded(fit: u64) = "only {fit} of these bodies fit: use fewer, smaller ones or a bigger rectangle";

    // Soft bodies
    mixed_soft_body() = "give a body with its segments, thickness and pins, or parts with their columns and rest";
    part_taken() = "this body is a part of a soft body already";
    ragged_parts() = "parts must be whole rows, with at least one body among them";
    bad_rest() = "rest must have a point for each part, and go round from +x toward +y";
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_lists_every_code() {
        crate::error::manual::assert_lists("### From a scene", super::ROWS);
    }
}
