//! For tests: holds the tables of `docs/errors.md` to those of the source, so that no code changes unnoticed.

use super::phrase::Row;

/// Asserts that the table under `heading` has just these rows, in this order.
#[track_caller]
pub fn assert_lists(heading: &str, rows: &[Row]) {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/errors.md")).unwrap();
    let section = page.lines().skip_while(|&line| line != heading).skip(1).take_while(|line| !line.starts_with('#'));
    let listed: Vec<&str> = section.filter(|line| line.starts_with("| `")).collect();
    for (place, (code, values, english)) in rows.iter().enumerate() {
        let row = format!("| `{code}` | {} | `{english}` |", values.join(", "));
        assert_eq!(listed.get(place), Some(&&*row), "under {heading} in docs/errors.md");
        assert!(values.iter().all(|name| english.contains(&format!("{{{name}}}"))), "{code} leaves out a value");
    }
    assert_eq!(listed[rows.len()..], [""; 0], "docs/errors.md lists codes that the source has lost");
}
