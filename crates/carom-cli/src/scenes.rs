//! The built-in scenes, and `carom scenes`.

use carom::scene::Scene;
use carom_scenes::{ALL, find};

use crate::error::{Failure, Result};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Print this scene's file, to start one of your own from
    name: Option<String>,
}

pub fn run(args: Args) -> Result {
    if let Some(name) = args.name {
        let unknown = || Failure::usage(format!("no built-in scene is named \"{name}\": {}", advice(&name)));
        return output::print(find(&name).ok_or_else(unknown)?);
    }
    let width = ALL.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let mut list = String::new();
    for (name, text) in ALL {
        let scene: Scene = text.parse().map_err(|error| Failure::in_scene(name, &error))?;
        list += &format!("{name:width$}  {}\n", scene.title().unwrap_or_default());
    }
    output::print(list)
}

/// What to tell someone who asked for a scene that isn't built in.
pub fn advice(name: &str) -> String {
    let name = name.trim_end_matches(".json");
    match ALL.iter().map(|&(known, _)| (strsim::osa_distance(name, known), known)).min() {
        Some((slips, known)) if 3 * slips <= known.len() => format!("did you mean the built-in \"{known}\"?"),
        _ => "`carom scenes` lists the built-in ones".into(),
    }
}
