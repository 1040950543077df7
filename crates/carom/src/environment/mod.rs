//! What acts on the bodies from outside: gravity, walls, a table's cloth, attractors and fluids.

mod attractor;
mod bounds;
mod fluid;
mod table;

use crate::Vec2;
use crate::reuse::reusable;
pub use attractor::Attractor;
pub use bounds::Bounds;
pub use fluid::Fluid;
pub use table::Table;
pub(crate) use table::{SPHERE_GYRATION, SPHERE_TURNING};

/// `I / (m r²)` of a uniform disc.
const DISC_GYRATION: f64 = 0.5;

reusable! {
    /// The settings that every stage of a step reads.
    pub(crate) struct Environment {
        pub dt: f64,
        pub gravity: Vec2,
        pub bounds: Option<Bounds>,
        pub table: Option<Table>,
        pub attractors: Vec<Attractor>,
        /// The constants of Newton's and of Coulomb's law.
        pub gravitation: f64,
        pub coulomb: f64,
    }
}

impl Environment {
    /// Whether more than plain gravity acts on every dynamic body.
    #[inline]
    pub fn acts_on_every_body(&self) -> bool {
        self.table.is_some() || !self.attractors.is_empty()
    }

    /// Gravity and the attractors' pull, on a body of this radius.
    #[inline]
    pub fn field_at(&self, point: Vec2, radius: f64) -> Vec2 {
        self.attractors.iter().fold(self.gravity, |field, attractor| field + attractor.pull(point, radius))
    }

    /// `I / (m r²)` of a ball, which is a sphere on a table and a disc anywhere else.
    pub fn ball_gyration(&self) -> f64 {
        if self.table.is_some() { SPHERE_GYRATION } else { DISC_GYRATION }
    }
}

impl Default for Environment {
    fn default() -> Environment {
        Environment {
            dt: 1.0 / 60.0,
            gravity: Vec2::ZERO,
            bounds: None,
            table: None,
            attractors: Vec::new(),
            gravitation: 0.0,
            coulomb: 0.0,
        }
    }
}
