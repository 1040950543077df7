//! `carom render`: a scene as a GIF, a PNG or an SVG.

use std::convert::Infallible;
use std::path::{Path, PathBuf};

use carom::EventGroups;
use carom_render::framing;
use carom_render::shoot::{self, Format, MAX_FRAMES_A_SECOND, MAX_SIDE, Plan, Shoot};

use crate::error::{Failure, Result, printable, warn};
use crate::output::{self, AtomicFile};
use crate::source::{self, Loaded};
use crate::{args, progress};

const DEFAULT_SECONDS: f64 = 5.0;

#[derive(clap::Args)]
pub struct Args {
    /// A scene file, `-` for standard input, or the name of a built-in scene
    scene: PathBuf,
    /// The picture to write: a .gif of the whole run, or a .png or .svg of its end
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
pub struct Settings {
    /// How long to run the scene
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SECONDS, value_parser = args::seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// In pixels [default: the scene's own shape, within 960 by 720]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_SIDE)))]
    width: Option<u16>,
    /// In pixels [default: from the width and the scene's shape]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_SIDE)))]
    height: Option<u16>,
    /// A GIF's frames a second
    #[arg(long, default_value_t = MAX_FRAMES_A_SECOND, value_parser = clap::value_parser!(u64).range(1..=MAX_FRAMES_A_SECOND))]
    fps: u64,
    /// Draw where each body has been
    #[arg(long)]
    trails: bool,
    /// Draw trails of this length [default: 1 in a GIF, the whole run in a PNG or an SVG]
    #[arg(long, value_name = "S", value_parser = args::seconds, allow_negative_numbers = true)]
    trail_seconds: Option<f64>,
    /// Light bodies up when they are hit
    #[arg(long)]
    highlight: bool,
    /// Threads to step on. The picture is the same with any number
    #[arg(long, value_name = "N", default_value_t = args::default_threads(), value_parser = args::threads)]
    threads: usize,
}

impl Settings {
    /// What stands in for the window where there is no display.
    pub fn like_the_window(trails: bool, threads: usize) -> Settings {
        let (seconds, fps) = (DEFAULT_SECONDS, MAX_FRAMES_A_SECOND);
        Settings { seconds, width: None, height: None, fps, trails, trail_seconds: None, highlight: true, threads }
    }
}

fn format_of(path: &Path) -> Result<Format> {
    Format::of(path).map_err(|error| Failure::usage(format!("{path:?}: {error}")))
}

pub fn run(args: Args) -> Result {
    // A wrong name is reported before a large scene is read.
    format_of(&args.output)?;
    render(source::load(&args.scene)?, &args.output, &args.settings)
}

pub fn render(scene: Loaded, path: &Path, settings: &Settings) -> Result {
    let Loaded { title, view, mut world, .. } = scene;
    let &Settings { seconds, width, height, fps, trails, trail_seconds, highlight, threads } = settings;
    let plan = Plan { format: format_of(path)?, seconds, fps, trails, trail_seconds, highlight };
    let steps = args::steps_in(seconds, world.dt())?;
    plan.check().map_err(|error| Failure::usage(format!("{error}. Give fewer --seconds or a lower --fps")))?;
    let mut file = AtomicFile::create(path)?;
    world.set_threads(threads)?;
    world.set_record(EventGroups::NONE);
    let Ok(region) = framing::region(&world, &view, steps, || Ok::<_, Infallible>(()));
    let camera = shoot::aim(region, width, height, view.y_up)
        .map_err(|error| Failure::usage(format!("{error}. Give a smaller --width and --height")))?;

    let (first_step, bar) = (world.steps(), progress::bar(steps));
    let shoot = Shoot::new(world, &view, camera, plan);
    shoot.painter.warning.iter().for_each(warn);
    let written = shoot.write(title.as_deref(), &mut file, &mut |world| {
        bar.set_position(world.steps() - first_step);
        Ok(())
    });
    bar.finish_and_clear();
    written.map_err(|error| file.failure(error))?;
    file.commit()?;
    let name = printable(&path.to_string_lossy());
    output::print(format!("Wrote {name}, {} by {} pixels\n", camera.size.width, camera.size.height))
}
