//! Runs a world in front of a camera, and writes a GIF of the whole run or a picture of its end.

use std::io::{self, Write};
use std::path::Path;

use carom::scene::View;
use carom::{EventGroups, World};
use kurbo::{Rect, Size};

use crate::camera::{self, Camera};
use crate::drawing::Drawing;
use crate::gif::GifWriter;
use crate::painter::Painter;
use crate::trails::Trails;
use crate::{raster, svg};

pub const MAX_SIDE: u16 = 16_384;
const MAX_PIXELS: f64 = 64e6;
const MAX_FRAMES: f64 = 100_000.0;
/// A GIF counts time in hundredths of a second, and viewers slow down a frame that lasts only one.
pub const MAX_FRAMES_A_SECOND: u64 = 50;

const DEFAULT_SIZE: Size = Size::new(960.0, 720.0);
/// How long a trail is in a moving picture, unless asked otherwise.
pub const TRAIL_SECONDS: f64 = 1.0;

#[derive(Debug, thiserror::Error)]
#[error(
    "a picture of {} by {} pixels is too large: the limits are {MAX_SIDE} a side and {} million in all",
    .0.width, .0.height, MAX_PIXELS / 1e6
)]
pub struct TooLarge(Size);

#[derive(Debug, thiserror::Error)]
#[error("a GIF of {0} frames is past the limit of {MAX_FRAMES}")]
pub struct TooManyFrames(f64);

#[derive(Debug, thiserror::Error)]
#[error("the picture's name must end in .gif, .png or .svg")]
pub struct UnknownFormat;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Gif,
    Png,
    Svg,
}

impl Format {
    pub fn of(path: &Path) -> Result<Format, UnknownFormat> {
        match path.extension().and_then(|extension| extension.to_str()).map(str::to_ascii_lowercase).as_deref() {
            Some("gif") => Ok(Format::Gif),
            Some("png") => Ok(Format::Png),
            Some("svg") => Ok(Format::Svg),
            _ => Err(UnknownFormat),
        }
    }
}

/// A camera that shows `region`. A side that isn't given follows from the region's shape.
pub fn aim(region: Rect, width: Option<u16>, height: Option<u16>, y_up: bool) -> Result<Camera, TooLarge> {
    let size = match (width.map(f64::from), height.map(f64::from)) {
        (Some(width), Some(height)) => Size::new(width, height),
        (None, None) => camera::size_within(region, DEFAULT_SIZE),
        (width, height) => {
            camera::size_within(region, Size::new(width.unwrap_or(f64::INFINITY), height.unwrap_or(f64::INFINITY)))
        }
    };
    if size.max_side() > MAX_SIDE.into() || size.area() > MAX_PIXELS {
        return Err(TooLarge(size));
    }
    Ok(Camera::fit(region, size, y_up))
}

/// What to make of a run.
#[derive(Clone, Copy)]
pub struct Plan {
    pub format: Format,
    pub seconds: f64,
    /// A GIF's frames a second.
    pub fps: u64,
    /// Whether to draw trails of the usual length: [`TRAIL_SECONDS`] in a GIF, and the whole run in a still.
    pub trails: bool,
    pub trail_seconds: Option<f64>,
    pub highlight: bool,
}

impl Plan {
    pub fn check(&self) -> Result<(), TooManyFrames> {
        if self.format == Format::Gif && self.frames() > MAX_FRAMES {
            Err(TooManyFrames(self.frames()))
        } else {
            Ok(())
        }
    }

    fn frames(&self) -> f64 {
        (self.seconds * self.fps as f64).round().max(1.0)
    }
}

/// Is told of each step and each frame, with the world. An error from it ends the shoot.
pub type Watcher<'a> = &'a mut dyn FnMut(&World) -> io::Result<()>;

/// A world in front of a camera.
pub struct Shoot {
    world: World,
    camera: Camera,
    plan: Plan,
    pub painter: Painter,
    drawing: Drawing,
}

impl Shoot {
    pub fn new(mut world: World, view: &View, camera: Camera, plan: Plan) -> Shoot {
        let mut painter = Painter::new(&world, view);
        let usual_trail = if plan.format == Format::Gif { TRAIL_SECONDS } else { plan.seconds };
        let trail_seconds = plan.trail_seconds.or(plan.trails.then_some(usual_trail));
        painter.trails = trail_seconds.map(|seconds| Trails::new(&world, seconds));
        painter.highlight = plan.highlight;
        let needs_hits = painter.highlight || painter.trails.is_some();
        world.set_record(if needs_hits { EventGroups::HITS } else { EventGroups::NONE });
        Shoot { world, camera, plan, painter, drawing: Drawing::default() }
    }

    pub fn write(mut self, title: Option<&str>, out: &mut impl Write, watch: Watcher) -> io::Result<()> {
        match self.plan.format {
            Format::Gif => self.film(out, watch),
            Format::Png => out.write_all(&raster::picture(self.still(watch)?).encode_png()?),
            Format::Svg => svg::write(self.still(watch)?, title, out),
        }
    }

    fn still(&mut self, watch: Watcher) -> io::Result<&Drawing> {
        self.take_steps((self.plan.seconds / self.world.dt()).round() as u64, watch)?;
        self.painter.paint(&self.world, &self.camera, &mut self.drawing);
        Ok(&self.drawing)
    }

    fn film(&mut self, out: &mut impl Write, watch: Watcher) -> io::Result<()> {
        self.painter.background = self.painter.background.flattened();
        let mut gif = GifWriter::new(out, self.camera.size, self.painter.background, self.plan.fps)?;
        let mut taken = 0;
        for frame in 0..self.plan.frames() as u64 {
            // The frame falls within the last of these steps. They are plain steps, so that the run is the same at any rate.
            let due = frame as f64 / (self.plan.fps as f64 * self.world.dt());
            self.take_steps(due.ceil() as u64 - taken, watch)?;
            taken = due.ceil() as u64;
            *self.world.unspent() = Some(due.fract()).filter(|&share| share > 0.0);
            self.painter.paint(&self.world, &self.camera, &mut self.drawing);
            gif.add(&self.drawing)?;
            watch(&self.world)?;
        }
        gif.finish()
    }

    fn take_steps(&mut self, steps: u64, watch: Watcher) -> io::Result<()> {
        for _ in 0..steps {
            self.world.step();
            self.painter.observe(&self.world);
            watch(&self.world)?;
        }
        Ok(())
    }
}
