//! Puts the scenes that `scenes/index.txt` lists into the program.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=../../scenes/index.txt");
    let mut table = String::from("&[");
    for name in fs::read_to_string("../../scenes/index.txt")?.split_whitespace() {
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/{name}.json")"#);
        table += &format!("({name:?}, include_str!({path})),");
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("scenes.rs"), table + "]")?)
}
