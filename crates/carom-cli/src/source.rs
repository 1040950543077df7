//! Finds and opens the scene that a command was given: a file, standard input or a built-in one.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use carom::World;
use carom::scene::limits::MAX_FILE_BYTES;
use carom::scene::{Scene, View};

use crate::error::{Failure, Result};
use crate::{output, scenes};

/// A scene, ready to run. Its text has been dropped.
pub struct Loaded {
    /// What messages call it.
    pub name: String,
    pub title: Option<String>,
    pub view: View,
    pub world: World,
}

/// A file comes before a built-in scene of the same name.
pub fn load(path: &Path) -> Result<Loaded> {
    let name = if output::is_standard(path) { "standard input".into() } else { path.display().to_string() };
    let bytes = match carom_scenes::find(&name) {
        Some(text) if !path.is_file() => text.into(),
        _ => read(path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Failure::usage(format!("there is no file {name}: {}", scenes::advice(&name))),
            _ => Failure::usage(format!("can't read {name}: {error}")),
        })?,
    };
    let blame = |error| Failure::in_scene(&name, &error);
    let scene = Scene::parse(bytes).map_err(blame)?;
    let world = scene.build().map_err(blame)?;
    Ok(Loaded { name, title: scene.title().map(Into::into), view: scene.view().clone(), world })
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (reader, size): (Box<dyn Read>, u64) = if output::is_standard(path) {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        (Box::new(file), size)
    };
    let limit = MAX_FILE_BYTES as u64;
    let mut bytes = Vec::new();
    if size <= limit {
        bytes.try_reserve_exact(size as usize)?;
        if reader.take(limit + 1).read_to_end(&mut bytes)? <= MAX_FILE_BYTES {
            return Ok(bytes);
        }
    }
    Err(io::Error::other(format!("it is too big: the limit is {MAX_FILE_BYTES} bytes")))
}
