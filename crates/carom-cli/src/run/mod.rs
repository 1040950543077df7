//! `carom run`: steps a scene, and tells what became of it.

mod options;
mod profile;
mod summary;
mod trace;

use std::io::Write;
use std::time::{Duration, Instant};

use carom::scene::limits::MAX_FILE_BYTES;
use carom::scene::{Report, Scene};
use carom::{EventGroups, World};

use crate::error::{Failure, Result, note};
use crate::output::{self, AtomicFile};
use crate::source::{self, Loaded};
use crate::{args, progress};
pub use options::Args;
use profile::Profile;
use summary::Summary;
use trace::Trace;

/// Steps are timed in batches that grow to about this long, so that reading the clock doesn't weigh on tiny ones.
const BATCH: Duration = Duration::from_millis(10);

/// A run shorter than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

pub fn run(args: Args) -> Result {
    args.check()?;
    let Loaded { name, title, view, mut world } = source::load(&args.scene)?;
    let steps = args.steps(world.dt())?;
    world.set_threads(args.threads.unwrap_or_else(args::default_threads))?;
    let recorded = world.record();
    let account =
        if args.energy || recorded.contains(EventGroups::ENERGY) { EventGroups::ENERGY } else { EventGroups::NONE };
    world.set_record(args.events().unwrap_or(EventGroups::NONE) | account);

    // Opened first, so that a bad path costs no run.
    let save = args.save.as_deref().map(AtomicFile::create).transpose()?;
    let mut observers = Observers {
        report: args.json.then(|| Report::new(&world, args.every, args.events.is_some())),
        summary: (!args.json).then(|| Summary::new(&world, args.events.is_some())),
        trace: args.trace.as_deref().map(|path| Trace::create(path, &world, args.every.unwrap_or(1))).transpose()?,
        profile: args.stats.then(|| Profile::new(&mut world, steps)),
        has_files: args.save.is_some() || args.trace.is_some(),
    };
    let busy = observers.run(&mut world, steps, args.stride())?;

    if let Some(trace) = observers.trace {
        trace.finish()?;
    }
    if let Some(mut file) = save {
        world.set_record(recorded | account);
        let scene = Scene::capture_with(&world, title.as_deref(), &view);
        if scene.to_json().len() > MAX_FILE_BYTES {
            return Err(Failure::other(format!("the world is too big to save: the limit is {MAX_FILE_BYTES} bytes")));
        }
        file.write_all(scene.to_json().as_bytes()).map_err(|error| file.failure(error))?;
        file.commit()?;
    }

    let mut for_people: Vec<String> = Vec::new();
    for_people.extend(observers.summary.map(|summary| summary.finish(title.as_ref().unwrap_or(&name), &world, busy)));
    for_people.extend(observers.profile.map(Profile::finish));
    let for_people = for_people.join("\n");
    if !args.json && !args.writes_file_to_standard_output() {
        return output::print(for_people);
    }
    if !for_people.is_empty() {
        note(for_people.trim_end());
    }
    observers.report.map_or(Ok(()), |report| output::print(report.finish(&world, busy.as_secs_f64())))
}

/// All that looks at the world between steps.
struct Observers {
    report: Option<Report>,
    summary: Option<Summary>,
    trace: Option<Trace>,
    profile: Option<Profile>,
    /// Whether the run is worth finishing when nobody reads the report.
    has_files: bool,
}

impl Observers {
    /// Takes the steps, looking at the world at least after every `stride` of them. Gives the time that they took.
    fn run(&mut self, world: &mut World, steps: u64, stride: u64) -> Result<Duration> {
        let began = Instant::now();
        let (mut done, mut batch, mut busy, mut bar) = (0, 1, Duration::ZERO, None);
        while done < steps {
            let count = batch.min(steps - done).min(stride - done % stride);
            let start = Instant::now();
            for _ in 0..count {
                world.step();
            }
            let took = start.elapsed();
            (done, busy) = (done + count, busy + took);
            batch = if took < BATCH { batch.max(2 * count) } else { count.div_ceil(2) };
            self.look(world, took)?;
            if start - began + took > PATIENCE {
                bar.get_or_insert_with(|| progress::bar(steps)).set_position(done);
            }
        }
        Ok(busy)
    }

    fn look(&mut self, world: &World, took: Duration) -> Result {
        if let Some(report) = &mut self.report {
            report.record(world);
            match output::print(report.take()) {
                Err(Failure::ClosedPipe) if self.has_files => self.report = None,
                printed => printed?,
            }
        }
        if let Some(summary) = &mut self.summary {
            summary.record(world);
        }
        if let Some(profile) = &mut self.profile {
            profile.record(world.stats(), took);
        }
        self.trace.as_mut().map_or(Ok(()), |trace| trace.record(world))
    }
}
