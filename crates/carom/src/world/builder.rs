//! The settings of a new world.

use super::state::World;
use crate::environment::Environment;
use crate::{Attractor, Bounds, EventGroups, Result, Table, Vec2};

/// Makes a [`World`]. Every setting can also be changed while the world runs.
///
/// ```
/// let world = carom::World::builder().gravity([0.0, -9.8]).dt(1.0 / 120.0).threads(4).build()?;
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct WorldBuilder {
    gravity: Vec2,
    dt: f64,
    bounds: Option<Bounds>,
    table: Option<Table>,
    attractors: Vec<Attractor>,
    gravitation: f64,
    coulomb: f64,
    sleep: bool,
    threads: usize,
    recorded: EventGroups,
}

impl Default for WorldBuilder {
    fn default() -> WorldBuilder {
        let Environment { gravity, dt, bounds, table, gravitation, coulomb, .. } = Environment::default();
        WorldBuilder {
            gravity,
            dt,
            bounds,
            table,
            attractors: Vec::new(),
            gravitation,
            coulomb,
            sleep: true,
            threads: 1,
            recorded: EventGroups::default(),
        }
    }
}

impl World {
    /// Starts on a world with other settings.
    pub fn builder() -> WorldBuilder {
        WorldBuilder::default()
    }
}

impl WorldBuilder {
    /// The acceleration of every dynamic body. The default is none.
    pub fn gravity(self, gravity: impl Into<Vec2>) -> WorldBuilder {
        WorldBuilder { gravity: gravity.into(), ..self }
    }

    /// The length of a step in seconds. The default is 1/60.
    pub fn dt(self, dt: f64) -> WorldBuilder {
        WorldBuilder { dt, ..self }
    }

    /// Four walls. By default the world is unbounded.
    pub fn bounds(self, bounds: Bounds) -> WorldBuilder {
        WorldBuilder { bounds: Some(bounds), ..self }
    }

    /// Makes the world a table seen from above.
    pub fn table(self, table: Table) -> WorldBuilder {
        WorldBuilder { table: Some(table), ..self }
    }

    /// Points that pull on every dynamic body.
    pub fn attractors(self, attractors: &[Attractor]) -> WorldBuilder {
        WorldBuilder { attractors: attractors.to_vec(), ..self }
    }

    /// Makes the dynamic bodies pull each other, with a force of `gravitation × m₁ m₂ / distance²`. The default is 0.
    #[doc(alias = "mutual gravity", alias = "n-body")]
    pub fn gravitation(self, gravitation: f64) -> WorldBuilder {
        WorldBuilder { gravitation, ..self }
    }

    /// Makes [charges](crate::Body::charge) push each other, with a force of `coulomb × q₁ q₂ / distance²`. The default is 0.
    pub fn coulomb(self, coulomb: f64) -> WorldBuilder {
        WorldBuilder { coulomb, ..self }
    }

    /// Whether resting bodies may sleep. By default they may.
    pub fn sleep(self, sleep: bool) -> WorldBuilder {
        WorldBuilder { sleep, ..self }
    }

    /// How many threads may step the world, the caller's included. The default is 1. It never changes the result.
    pub fn threads(self, threads: usize) -> WorldBuilder {
        WorldBuilder { threads, ..self }
    }

    /// Which events to record.
    pub fn record(self, recorded: EventGroups) -> WorldBuilder {
        WorldBuilder { recorded, ..self }
    }

    /// Checks the settings and makes the world.
    pub fn build(self) -> Result<World> {
        let mut world = World::new();
        world.set_gravity(self.gravity)?;
        world.set_dt(self.dt)?;
        world.set_bounds(self.bounds)?;
        world.set_table(self.table)?;
        world.set_attractors(&self.attractors)?;
        world.set_gravitation(self.gravitation)?;
        world.set_coulomb(self.coulomb)?;
        world.set_sleep(self.sleep);
        world.set_threads(self.threads)?;
        world.set_record(self.recorded);
        Ok(world)
    }
}
