//! `carom render`: a scene as a GIF, a PNG or an SVG.
//!
//! The painter describes a world as a [`Drawing`]. `raster` turns that into pixels, for the GIF, the PNG and the
//! window, and `svg` writes it out as it is.

pub mod camera;
pub mod color;
pub mod drawing;
pub mod framing;
mod gif;
mod joints;
mod outline;
pub mod painter;
pub mod raster;
mod soft;
mod svg;
pub mod trails;

use std::io;
use std::path::{Path, PathBuf};

use camera::Camera;
use carom::{EventGroups, World};
use drawing::Drawing;
use indicatif::ProgressBar;
use kurbo::{Rect, Size};
use painter::Painter;
use tiny_skia::Pixmap;
use trails::Trails;

use self::gif::GifWriter;
use crate::error::{Failure, Result};
use crate::output::{self, AtomicFile};
use crate::source::{self, Loaded};
use crate::{args, progress};

const MAX_SIDE: u16 = 16_384;
const MAX_PIXELS: f64 = 64e6;
const MAX_FRAMES: f64 = 100_000.0;
/// A GIF counts time in hundredths of a second, and viewers slow down a frame that lasts only one.
const MAX_FRAMES_A_SECOND: u64 = 50;

const DEFAULT_SIZE: Size = Size::new(960.0, 720.0);
const DEFAULT_SECONDS: f64 = 5.0;
/// How long a trail is in a moving picture, unless asked otherwise.
pub const TRAIL_SECONDS: f64 = 1.0;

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

    fn size(&self, region: Rect) -> Result<Size> {
        let size = match (self.width.map(f64::from), self.height.map(f64::from)) {
            (Some(width), Some(height)) => Size::new(width, height),
            (None, None) => camera::size_within(region, DEFAULT_SIZE),
            (width, height) => {
                camera::size_within(region, Size::new(width.unwrap_or(f64::INFINITY), height.unwrap_or(f64::INFINITY)))
            }
        };
        if size.max_side() > MAX_SIDE.into() || size.area() > MAX_PIXELS {
            return Err(Failure::usage(format!(
                "a picture of {} by {} pixels is too large: the limits are {MAX_SIDE} a side and {} million in all. \
                 Give a smaller --width and --height",
                size.width,
                size.height,
                MAX_PIXELS / 1e6
            )));
        }
        Ok(size)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Gif,
    Png,
    Svg,
}

impl Format {
    fn of(path: &Path) -> Result<Format> {
        match path.extension().and_then(|extension| extension.to_str()).map(str::to_ascii_lowercase).as_deref() {
            Some("gif") => Ok(Format::Gif),
            Some("png") => Ok(Format::Png),
            Some("svg") => Ok(Format::Svg),
            _ => Err(Failure::usage(format!("{path:?}: the picture's name must end in .gif, .png or .svg"))),
        }
    }
}

pub fn run(args: Args) -> Result {
    // A wrong name is reported before a large scene is read.
    Format::of(&args.output)?;
    render(source::load(&args.scene)?, &args.output, &args.settings)
}

pub fn render(scene: Loaded, path: &Path, settings: &Settings) -> Result {
    let Loaded { title, view, mut world, .. } = scene;
    let format = Format::of(path)?;
    let steps = args::steps_in(settings.seconds, world.dt())?;
    let frames = (settings.seconds * settings.fps as f64).round().max(1.0);
    if format == Format::Gif && frames > MAX_FRAMES {
        let advice = "Give fewer --seconds or a lower --fps";
        return Err(Failure::usage(format!("a GIF of {frames} frames is past the limit of {MAX_FRAMES}. {advice}")));
    }
    let mut file = AtomicFile::create(path)?;
    world.set_threads(settings.threads)?;
    world.set_record(EventGroups::NONE);
    let region = framing::region(&world, &view, steps);
    let camera = Camera::fit(region, settings.size(region)?, view.y_up);

    let mut painter = Painter::new(&world, &view);
    let usual_trail = if format == Format::Gif { TRAIL_SECONDS } else { settings.seconds };
    let trail_seconds = settings.trail_seconds.or(settings.trails.then_some(usual_trail));
    painter.trails = trail_seconds.map(|seconds| Trails::new(&world, seconds));
    painter.highlight = settings.highlight;
    if painter.highlight || painter.trails.is_some() {
        world.set_record(EventGroups::HITS);
    }

    let mut shoot = Shoot { world, camera, painter, progress: progress::bar(steps), drawing: Drawing::new() };
    let written = match format {
        Format::Gif => shoot.film(frames as u64, settings.fps, &mut file),
        Format::Png => shoot.still(steps).png(&mut file),
        Format::Svg => svg::write(&shoot.still(steps).drawing, title.as_deref(), &mut file),
    };
    shoot.progress.finish_and_clear();
    written.map_err(|error| file.failure(error))?;
    file.commit()?;
    let name = crate::error::printable(&path.to_string_lossy());
    output::print(format!("Wrote {name}, {} by {} pixels\n", camera.size.width, camera.size.height))
}

/// A world in front of a camera.
struct Shoot {
    world: World,
    camera: Camera,
    painter: Painter,
    progress: ProgressBar,
    drawing: Drawing,
}

impl Shoot {
    fn still(&mut self, steps: u64) -> &Shoot {
        for _ in 0..steps {
            self.world.step();
            self.stepped();
        }
        self.painter.paint(&self.world, &self.camera, &mut self.drawing);
        self
    }

    fn stepped(&mut self) {
        self.painter.observe(&self.world);
        self.progress.inc(1);
    }

    fn pixmap(&self) -> io::Result<Pixmap> {
        let Size { width, height } = self.camera.size;
        Pixmap::new(width as u32, height as u32).ok_or_else(|| io::Error::other("the picture has no area"))
    }

    fn png(&self, out: &mut impl io::Write) -> io::Result<()> {
        let mut pixmap = self.pixmap()?;
        raster::draw(&self.drawing, &mut pixmap);
        out.write_all(&pixmap.encode_png()?)
    }

    fn film(&mut self, frames: u64, frames_a_second: u64, out: &mut impl io::Write) -> io::Result<()> {
        self.painter.background = self.painter.background.flattened();
        let mut pixmap = self.pixmap()?;
        let size = [pixmap.width() as u16, pixmap.height() as u16];
        let mut gif = GifWriter::new(out, size, self.painter.background, frames_a_second)?;
        for frame in 0..frames {
            // Interpolated poses lag the clock by a step, so the clock starts a step ahead.
            let lead = if frame == 1 { self.world.dt() } else { 0.0 };
            self.advance(if frame == 0 { 0.0 } else { lead + 1.0 / frames_a_second as f64 })?;
            self.painter.paint(&self.world, &self.camera, &mut self.drawing);
            raster::draw(&self.drawing, &mut pixmap);
            gif.add(&pixmap)?;
        }
        gif.finish()
    }

    /// A step at most at a time, since `World::advance` would take many steps at once for a pause, and drop them.
    fn advance(&mut self, seconds: f64) -> io::Result<()> {
        let slices = (seconds / self.world.dt()).ceil();
        for _ in 0..slices as u64 {
            if self.world.advance(seconds / slices).map_err(io::Error::other)? > 0 {
                self.stepped();
            }
        }
        Ok(())
    }
}
