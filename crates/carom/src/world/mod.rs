//! The world: everything that a simulation is made of, and the calls that change and read it.

mod body_mut;
mod body_ref;
mod builder;
#[cfg(feature = "scene")]
mod cache;
mod clock;
mod grab;
mod joints;
mod layout;
mod measure;
mod query;
mod rollback;
mod settings;
mod step;
mod waking;

use crate::body::{Bodies, FIRST_BODY, Flags};
use crate::crew::Crew;
use crate::error::check;
use crate::joint::Joints;
use crate::reuse::reusable;
use crate::room::Room;
use crate::support::Contacts;
use crate::watch::Couple;
use crate::{Body, BodyId, BodyType, Event, EventGroups, Result, Stats, Vec2};
pub use body_mut::BodyMut;
pub use body_ref::BodyRef;
pub use builder::WorldBuilder;
use clock::Clock;
use grab::Grab;
pub use joints::{JointMut, JointRef};
use layout::Pending;
pub use measure::Energy;
pub use rollback::{Prediction, Snapshot};
pub use settings::{InstructionSet, lanes_available};
use step::Workspace;

reusable! {
    /// Bodies, joints and the room that they move in.
    ///
    /// ```
    /// use carom::{Body, Bounds, World};
    ///
    /// let mut world = World::builder().gravity([0.0, 1200.0]).bounds(Bounds::new([0.0, 0.0], [1280.0, 720.0])).build()?;
    /// let ball = world.add(Body::circle(70.0).at([120.0, 100.0]).velocity([120.0, 262.0]).restitution(0.8))?;
    /// world.advance(0.05)?;
    /// assert_eq!(world.body(ball)?.position().x, 126.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// A clone is a world of its own, in which the same handles work and the same calls give the same bits.
    #[derive(Default)]
    pub struct World {
        bodies: Bodies,
        joints: Joints,
        contacts: Contacts,
        room: Room,
        clock: Clock,
        /// Nothing may sleep.
        insomniac: bool,
        pending: Pending,
        grabs: Vec<Grab>,
        /// Bodies with a force or torque to clear after the step.
        forced: Vec<BodyId>,
        /// Bodies flagged `STRUCK`.
        struck: Vec<BodyId>,
        /// Who touches whom, and who is inside which sensor, as far as events have told.
        touching: Vec<Couple>,
        inside: Vec<Couple>,
        events: Vec<Event>,
        stats: Stats,
        recorded: EventGroups,
        crew: Crew,
        timer: Option<fn() -> f64>,
        work: Workspace,
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("World")
            .field("bodies", &self.body_count())
            .field("time", &self.time())
            .finish_non_exhaustive()
    }
}

impl World {
    /// An empty, unbounded world with no gravity, stepping at 60 Hz.
    pub fn new() -> World {
        World::default()
    }

    /// Starts on a world with other settings.
    pub fn builder() -> WorldBuilder {
        WorldBuilder::default()
    }

    /// Adds a body. If it overlaps others, or is outside the bounds, it is eased out without gaining speed.
    pub fn add(&mut self, body: Body) -> Result<BodyId> {
        let index = self.bodies.add(body, &self.room)?;
        if self.bodies.solid[index].is_static() {
            self.pending.layout = true;
        }
        if !self.bodies.solid[index].is(Flags::DYNAMIC) {
            self.disturb(index);
        }
        self.pending.sensors |= self.bodies.solid[index].is(Flags::SENSOR);
        self.work.queries.forget();
        Ok(self.bodies.id(index))
    }

    /// Removes a body and its joints, and wakes what rested on it.
    pub fn remove(&mut self, id: BodyId) -> Result<()> {
        let index = self.bodies.index(id)?;
        self.disturb(index);
        let mut partners = Vec::new();
        self.joints.remove_body(id, |partner| partners.push(partner));
        partners.into_iter().for_each(|partner| self.joints_changed(partner, None));
        self.pending.layout |= index < self.bodies.first_awake || 8 * self.bodies.dead > self.bodies.awake().len();
        self.grabs.retain(|grab| grab.body != id);
        self.bodies.remove(index);
        Ok(())
    }

    /// Whether the handle names a body that is in the world.
    pub fn contains(&self, id: BodyId) -> bool {
        self.bodies.index(id).is_ok()
    }

    /// The body with this name.
    pub fn find(&self, name: &str) -> Option<BodyId> {
        self.bodies.find(name)
    }

    /// How many bodies there are.
    pub fn body_count(&self) -> usize {
        self.bodies.count()
    }

    /// A body, to read.
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_>> {
        Ok(BodyRef { world: self, index: self.bodies.index(id)? })
    }

    /// A body, to change.
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_>> {
        Ok(BodyMut { index: self.bodies.index(id)?, world: self })
    }

    /// Every body, in the order that they were added.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> + Clone {
        self.bodies.in_order().map(|index| BodyRef { world: self, index })
    }

    /// What happened in the last [`step`](Self::step) or [`advance`](Self::advance), in time order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Figures about the last step.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Pushes every dynamic body within `radius` away from `center`. The push is `impulse` at the centre and falls evenly
    /// to nothing at the radius, by the distance to the body's surface. A negative impulse pulls.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// let mut world = World::new();
    /// let ball = world.add(Body::circle(1.0).at([6.0, 0.0]).mass(2.0))?;
    /// world.explode([0.0, 0.0], 10.0, 8.0)?;
    /// assert_eq!(world.body(ball)?.velocity().x, 2.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn explode(&mut self, center: impl Into<Vec2>, radius: f64, impulse: f64) -> Result<()> {
        let (center, radius) = (check::vector("center", center)?, check::length("radius", radius)?);
        check::force("impulse", impulse)?;
        for index in FIRST_BODY..self.bodies.len() {
            let (solid, away) = (&self.bodies.solid[index], self.bodies.path[index].position - center);
            if solid.body_type() == BodyType::Dynamic && away.length() < radius + solid.radius {
                let local = self.bodies.transform(index).undo(center);
                let distances =
                    (0..self.bodies.piece_count(index)).map(|piece| self.bodies.piece(index, piece).distance(local));
                let share = 1.0 - distances.fold(radius, f64::min).max(0.0) / radius;
                BodyMut { world: self, index }.kick(away.normalized().unwrap_or(Vec2::ZERO) * (impulse * share), 0.0);
            }
        }
        Ok(())
    }
}
