//! A fluid in a scene file.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::fields::{forward, required, unless};
use super::values::Pair;
use crate::Fluid;
use crate::scene::error::Fault;

/// Water or air. It lifts and slows the part of each dynamic body that is inside.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["density"])))]
#[serde(deny_unknown_fields, expecting = r#"fluid_object {"density": 2}"#)]
pub struct FluidSpec {
    /// Mass for each unit of area. A body that is less dense floats.
    pub density: Option<f64>,
    /// The velocity of its current or wind, in the frame of the body that it fills.
    pub flow: Option<Pair>,
    /// The drag coefficient: the force is ½ density × drag × width × speed². Default 1.
    pub drag: Option<f64>,
    /// The rate for each second at which it slows a body as dense as itself. Default 0.
    pub linear_drag: Option<f64>,
}

impl FluidSpec {
    pub fn to_fluid(&self) -> Result<Fluid, Fault> {
        let mut fluid = Fluid::new(required(self.density, "density")?);
        forward!(self => fluid: flow, drag, linear_drag);
        Ok(fluid)
    }

    pub fn of(fluid: Fluid) -> FluidSpec {
        let Fluid { density, flow, drag, linear_drag } = fluid;
        FluidSpec {
            density: Some(density),
            flow: unless(flow.into(), Pair::default()),
            drag: unless(drag, 1.0),
            linear_drag: unless(linear_drag, 0.0),
        }
    }
}
