//! Going back in time, and looking ahead.

use super::state::World;
use crate::error::{check, rule};
use crate::limits::MAX_PREDICTED_STEPS;
use crate::reuse::Destination;
use crate::{BodyId, Error, Event, Pose, Result};

/// Poses that one prediction may hold.
const MOST_POSES: usize = 10_000_000;

/// The whole state of a world at one moment, in memory.
///
/// Snapshots of a world share what has not changed between them. So taking one, or going back to one, copies the bodies that are
/// awake and those that were changed, and not the level or what sleeps.
///
/// ```
/// # use carom::{Body, World};
/// # let mut world = World::new();
/// let ball = world.add(Body::circle(1.0).velocity([1.0, 0.0]))?;
/// let snapshot = world.snapshot();
/// world.step();
/// world.remove(ball)?;
/// world.restore(&snapshot)?;
/// assert_eq!(world.body(ball)?.position().x, 0.0);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Snapshot(Option<Box<World>>);

impl Clone for Snapshot {
    fn clone(&self) -> Snapshot {
        self.0.as_deref().map_or_else(Snapshot::default, World::snapshot)
    }
}

/// What [`World::predict`] saw.
#[derive(Clone, Debug)]
pub struct Prediction {
    paths: Vec<(BodyId, Vec<Pose>)>,
    events: Vec<Event>,
}

impl Prediction {
    /// A body's pose after each step, if the body was asked for.
    pub fn path(&self, id: BodyId) -> Option<&[Pose]> {
        self.paths.iter().find(|(body, _)| *body == id).map(|(_, path)| &path[..])
    }

    /// The events of all the bodies, of the kinds that the world records, in time order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}

impl World {
    /// Takes a snapshot.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// Takes a snapshot over an older one. It reuses the memory that is the older one's own, so in a steady game it
    /// allocates nothing.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.0.get_or_insert_default().copy_from(self, Destination::Snapshot);
    }

    /// Goes back to a snapshot. Handles that were alive then are alive again, and the same calls give the same handles and
    /// the same bits as before. The threads, the timer and the choice of events stay as they are now.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        let past = snapshot.0.as_ref().ok_or(Error::invalid("snapshot", rule::empty_snapshot()))?;
        let (executor, recorded) = (self.executor.clone(), self.recorded);
        self.clone_from(past);
        self.executor = executor;
        self.set_record(recorded);
        Ok(())
    }

    /// Looks ahead by running a copy of the world, so the prediction is bit for bit what will happen if nothing is changed.
    /// To try a shot, push a clone of the world and predict from that.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::new();
    /// let ball = world.add(Body::circle(1.0).velocity([3.0, 0.0]))?;
    /// let prediction = world.predict(2.0, &[ball])?;
    /// (0..120).for_each(|_| world.step());
    /// assert_eq!(prediction.path(ball).unwrap().last(), Some(&world.body(ball)?.pose()));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn predict(&self, seconds: f64, bodies: &[BodyId]) -> Result<Prediction> {
        self.predict_with(seconds, bodies, |_| Ok(()))
    }

    /// As [`predict`](Self::predict), with `before_step` given the copy before each of its steps, to do there what the game
    /// would: apply wind, or steer. An error from it ends the prediction. A body that it removes has its path end there.
    pub fn predict_with(
        &self,
        seconds: f64,
        bodies: &[BodyId],
        mut before_step: impl FnMut(&mut World) -> Result<()>,
    ) -> Result<Prediction> {
        let most_steps = MAX_PREDICTED_STEPS.min(MOST_POSES / bodies.len().max(1));
        let steps = (check::range("seconds", seconds, 0.0, most_steps as f64 * self.environment.dt)?
            / self.environment.dt)
            .round() as usize;
        bodies.iter().try_for_each(|&id| self.body(id).map(drop))?;
        let mut prediction = Prediction {
            paths: bodies.iter().map(|&id| (id, Vec::with_capacity(steps))).collect(),
            events: Vec::new(),
        };
        let mut future = self.clone();
        for _ in 0..steps {
            before_step(&mut future)?;
            future.step();
            prediction.events.extend_from_slice(future.events());
            for (id, path) in &mut prediction.paths {
                path.extend(future.body(*id).map(|body| body.pose()));
            }
        }
        Ok(prediction)
    }
}
