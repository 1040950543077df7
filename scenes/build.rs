//! Puts the scenes that `index.txt` lists into the library.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=index.txt");
    let mut table = String::from("&[");
    for name in fs::read_to_string("index.txt")?.split_whitespace() {
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/{name}.json")"#);
        table += &format!("({name:?}, include_str!({path})),");
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("scenes.rs"), table + "]")?)
}
