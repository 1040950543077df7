//! The committed JSON Schema is the one that the code describes.

use std::fs;

#[test]
fn the_schema_file_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/scene.schema.json");
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        fs::write(path, carom::scene::schema()).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed == carom::scene::schema(), "run this test again with UPDATE_SCHEMA=1");
}
