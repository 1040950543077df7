//! Water and wind.

use crate::error::check;
use crate::limits::{MAX_MASS, MIN_MASS};
use crate::{Result, Vec2};

/// Water or air, which [fills a body](crate::Body::fluid). It acts on the part of each dynamic body that is inside:
///
/// ```text
/// buoyancy  = −density × area × gravity
/// form drag = −½ density × drag × width × |u| u
/// linear    = −density × linear_drag × area × u
/// ```
///
/// `area` is that of the part, `width` is how wide it is across its motion, and `u` is its velocity through the fluid.
///
/// ```
/// use carom::{Body, Fluid, Shape, World};
///
/// let mut world = World::builder().gravity([0.0, 9.8]).build()?;
/// let pond = Body::new(Shape::rectangle([20.0, 4.0])).at([0.0, 2.0]);
/// world.add(pond.fluid(Fluid::new(1000.0).linear_drag(2.0)))?;
/// let raft = world.add(Body::new(Shape::rectangle([3.0, 1.0])).density(750.0))?;
/// world.run(20.0)?;
/// assert!((world.body(raft)?.position().y - 0.25).abs() < 1e-3);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fluid {
    /// Mass for each unit of area. A body that is less dense floats.
    pub density: f64,
    /// The velocity of its current or wind, in the frame of the body that it fills.
    pub flow: Vec2,
    /// The drag coefficient, which slows what is fast. The default is 1.
    pub drag: f64,
    /// The rate for each second at which it slows a body as dense as itself. This is what ends bobbing and spinning. The
    /// default is 0.
    pub linear_drag: f64,
}

impl Fluid {
    /// A still fluid.
    pub fn new(density: f64) -> Fluid {
        Fluid { density, flow: Vec2::ZERO, drag: 1.0, linear_drag: 0.0 }
    }

    /// Sets the velocity of its current.
    #[must_use]
    pub fn flow(self, flow: impl Into<Vec2>) -> Fluid {
        Fluid { flow: flow.into(), ..self }
    }

    /// Sets its drag coefficient.
    #[must_use]
    pub fn drag(self, drag: f64) -> Fluid {
        Fluid { drag, ..self }
    }

    /// Sets the drag that grows in step with speed.
    #[must_use]
    pub fn linear_drag(self, linear_drag: f64) -> Fluid {
        Fluid { linear_drag, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::range("fluid.density", self.density, MIN_MASS, MAX_MASS)?;
        check::vector("fluid.flow", self.flow)?;
        check::coefficient("fluid.drag", self.drag)?;
        check::not_negative("fluid.linear_drag", self.linear_drag)?;
        Ok(())
    }
}
