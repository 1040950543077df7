//! The top level of a scene file: the world's settings, and the lists of what is in it.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_with::skip_serializing_none;

use super::fields::{forward, rectangle, required, unless};
use super::values::Pair;
use crate::error::check;
use crate::scene::error::Fault;
use crate::scene::view::View;
use crate::{Attractor, Bounds, EventGroups, Table, World};

/// The newest version of the format.
pub const VERSION: u64 = 1;

/// A scene for the Carom physics engine. Lengths are in any one unit, time in seconds and angles in radians.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = r#"scene_object {"bodies": []}"#)]
pub struct SceneSpec<'a> {
    /// Where an editor finds this schema.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// The version of the format: 1.
    pub version: Option<u64>,
    /// Shown as plain text.
    pub title: Option<String>,
    /// How the scene is drawn. It never changes the physics.
    pub view: Option<ViewSpec>,
    /// The acceleration of every dynamic body. Default [0, 0].
    pub gravity: Option<Pair>,
    /// The fixed step in seconds. Default 1/60.
    pub dt: Option<f64>,
    /// Four walls of infinite thickness.
    pub bounds: Option<BoundsSpec>,
    /// Makes the world a table seen from above.
    pub table: Option<TableSpec>,
    /// Points that pull on every dynamic body.
    pub attractors: Option<Vec<AttractorSpec>>,
    /// Dynamic bodies pull each other with a force of this × their masses / distance². Default 0.
    pub gravitation: Option<f64>,
    /// Charges push each other with a force of this × their product / distance². Default 0.
    pub coulomb: Option<f64>,
    /// Whether resting bodies may sleep. Default true.
    pub sleep: Option<bool>,
    /// The events that the world records. Default hits, sensors and breaks.
    pub record: Option<Vec<Recorded>>,
    /// Steps taken so far. Default 0.
    pub steps: Option<u64>,
    /// Seconds simulated so far. Default 0.
    pub time: Option<f64>,
    /// Reports keep this order.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<super::body::BodySpec>>"))]
    #[serde(borrow)]
    pub bodies: Option<Vec<&'a RawValue>>,
    /// Blobs, ropes and cloths. Their parts come after the bodies.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<super::soft_body::SoftBodySpec>>"))]
    #[serde(borrow)]
    pub soft_bodies: Option<Vec<&'a RawValue>>,
    /// What holds bodies together.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<super::joint::JointSpec>>"))]
    #[serde(borrow)]
    pub joints: Option<Vec<&'a RawValue>>,
    /// How particular pairs of bodies meet.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<super::pair_rule::PairRuleSpec>>"))]
    #[serde(borrow)]
    pub pair_rules: Option<Vec<&'a RawValue>>,
    /// Written by saving, so that the scene resumes bit for bit. Safe to delete.
    #[cfg_attr(feature = "schema", schemars(with = "Option<serde_json::Value>"))]
    #[serde(borrow)]
    pub cache: Option<&'a RawValue>,
}

impl SceneSpec<'_> {
    /// The world with no bodies in it yet.
    pub fn to_world(&self) -> Result<World, Fault> {
        let mut builder = World::builder();
        forward!(self => builder: gravity, dt, gravitation, coulomb, sleep);
        let mut world = builder.build()?;
        if let Some(bounds) = &self.bounds {
            let set = bounds.to_bounds().and_then(|bounds| world.set_bounds(Some(bounds)).map_err(Fault::from));
            set.map_err(|fault| fault.inside("bounds"))?;
        }
        if let Some(table) = &self.table {
            let set = table.to_table().and_then(|table| world.set_table(Some(table)).map_err(Fault::from));
            set.map_err(|fault| fault.inside("table"))?;
        }
        if let Some(specs) = &self.attractors {
            let attractors = AttractorSpec::to_attractors(specs).map_err(|fault| fault.under("attractors"))?;
            if let Err(error) = world.set_attractors(&attractors) {
                let culprit = attractors.chunks(1).position(|one| world.set_attractors(one).is_err());
                let fault = Fault::from(error);
                return Err(match culprit {
                    Some(index) => fault.in_item("attractors", index),
                    None => fault,
                });
            }
        }
        if let Some(record) = &self.record {
            world.set_record(Recorded::to_groups(record));
        }
        // Half of the counter's range is left to count in.
        let steps = self.steps.unwrap_or(0);
        check::range("steps", steps as f64, 0.0, (u64::MAX / 2) as f64)?;
        world.set_clock(steps, check::not_negative("time", self.time.unwrap_or(0.0))?);
        Ok(world)
    }

    /// The world's settings alone.
    pub fn of(world: &World) -> SceneSpec<'static> {
        let attractors = world.attractors();
        SceneSpec {
            gravity: unless(world.gravity().into(), Pair::default()),
            dt: Some(world.dt()),
            bounds: world.bounds().map(|bounds| BoundsSpec::of(&bounds)),
            table: world.table().map(|table| TableSpec::of(&table)),
            attractors: (!attractors.is_empty()).then(|| attractors.iter().map(AttractorSpec::of).collect()),
            gravitation: unless(world.gravitation(), 0.0),
            coulomb: unless(world.coulomb(), 0.0),
            sleep: unless(world.sleep(), true),
            record: unless(world.record(), EventGroups::default()).map(Recorded::of),
            steps: unless(world.steps(), 0),
            time: unless(world.time(), 0.0),
            ..SceneSpec::default()
        }
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["min", "max"])))]
#[serde(deny_unknown_fields, expecting = r#"bounds_object {"min": [0, 0], "max": [16, 9]}"#)]
pub struct BoundsSpec {
    /// The least corner.
    pub min: Option<Pair>,
    /// The greatest corner.
    pub max: Option<Pair>,
    /// Used as given for every body that hits a wall.
    pub restitution: Option<f64>,
    /// Used as given for every body that touches a wall.
    pub friction: Option<f64>,
    /// Each hit also flips a body's own acceleration along the wall's normal.
    pub reflect_acceleration: Option<bool>,
}

impl BoundsSpec {
    pub fn to_bounds(&self) -> Result<Bounds, Fault> {
        let mut bounds = Bounds::new(required(self.min, "min")?, required(self.max, "max")?);
        forward!(self => bounds: restitution, friction, reflect_acceleration);
        Ok(bounds)
    }

    pub fn of(bounds: &Bounds) -> BoundsSpec {
        BoundsSpec {
            min: Some(bounds.min.into()),
            max: Some(bounds.max.into()),
            restitution: bounds.restitution,
            friction: bounds.friction,
            reflect_acceleration: unless(bounds.reflect_acceleration, false),
        }
    }
}

/// Circles are solid spheres that skid, roll and stop. Other shapes slide.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["gravity"])))]
#[serde(deny_unknown_fields, expecting = r#"table_object {"gravity": 9.81, "friction": 0.2}"#)]
pub struct TableSpec {
    /// The acceleration into the table.
    pub gravity: Option<f64>,
    /// Slows what skids or slides.
    pub friction: Option<f64>,
    /// A rolling ball slows by this times gravity.
    pub rolling_resistance: Option<f64>,
}

impl TableSpec {
    pub fn to_table(&self) -> Result<Table, Fault> {
        let mut table = Table::new(required(self.gravity, "gravity")?);
        forward!(self => table: friction, rolling_resistance);
        Ok(table)
    }

    pub fn of(table: &Table) -> TableSpec {
        let Table { gravity, friction, rolling_resistance } = *table;
        TableSpec { gravity: Some(gravity), friction: Some(friction), rolling_resistance: Some(rolling_resistance) }
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["position", "strength"])))]
#[serde(deny_unknown_fields, expecting = r#"attractor_object {"position": [0, 0], "strength": 100}"#)]
pub struct AttractorSpec {
    /// Where it pulls toward.
    pub position: Option<Pair>,
    /// The acceleration is strength / distance². A negative one repels.
    pub strength: Option<f64>,
    /// Inside this distance the pull fades toward the centre.
    pub radius: Option<f64>,
}

impl AttractorSpec {
    pub fn to_attractors(specs: &[AttractorSpec]) -> Result<Vec<Attractor>, Fault> {
        let mut attractors = Vec::new();
        for (index, spec) in specs.iter().enumerate() {
            attractors.push(spec.to_attractor().map_err(|fault| fault.in_item("", index))?);
        }
        Ok(attractors)
    }

    fn to_attractor(&self) -> Result<Attractor, Fault> {
        let mut attractor = Attractor::new(required(self.position, "position")?, required(self.strength, "strength")?);
        forward!(self => attractor: radius);
        Ok(attractor)
    }

    pub fn of(attractor: &Attractor) -> AttractorSpec {
        let Attractor { position, strength, radius } = *attractor;
        AttractorSpec { position: Some(position.into()), strength: Some(strength), radius: unless(radius, 0.0) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "snake_case", expecting = "event_kind")]
pub enum Recorded {
    Hits,
    Touches,
    Sensors,
    Sleep,
    Breaks,
    Impulses,
    Energy,
}

impl Recorded {
    const GROUPS: [(Recorded, EventGroups); 7] = [
        (Recorded::Hits, EventGroups::HITS),
        (Recorded::Touches, EventGroups::TOUCHES),
        (Recorded::Sensors, EventGroups::SENSORS),
        (Recorded::Sleep, EventGroups::SLEEP),
        (Recorded::Breaks, EventGroups::BREAKS),
        (Recorded::Impulses, EventGroups::IMPULSES),
        (Recorded::Energy, EventGroups::ENERGY),
    ];

    pub fn to_groups(words: &[Recorded]) -> EventGroups {
        let named = Recorded::GROUPS.into_iter().filter(|(word, _)| words.contains(word));
        named.fold(EventGroups::NONE, |groups, (_, group)| groups | group)
    }

    pub fn of(groups: EventGroups) -> Vec<Recorded> {
        Recorded::GROUPS.into_iter().filter(|&(_, group)| groups.contains(group)).map(|(word, _)| word).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "snake_case", expecting = "direction")]
pub enum Vertical {
    Down,
    Up,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = r#"view_object {"y": "up"}"#)]
pub struct ViewSpec {
    /// Which way +y points in pictures. Default down.
    pub y: Option<Vertical>,
    /// A CSS colour.
    pub background: Option<String>,
    /// The least corner of the visible rectangle. Without min and max the view is fitted.
    pub min: Option<Pair>,
    /// The greatest corner of the visible rectangle.
    pub max: Option<Pair>,
}

impl ViewSpec {
    pub fn to_view(&self) -> Result<View, Fault> {
        let mut view = View { y_up: self.y == Some(Vertical::Up), background: self.background.clone(), region: None };
        if self.min.is_some() || self.max.is_some() {
            view.region = Some(rectangle(self.min, self.max)?);
        }
        Ok(view)
    }

    pub fn of(view: &View) -> ViewSpec {
        ViewSpec {
            y: view.y_up.then_some(Vertical::Up),
            background: view.background.clone(),
            min: view.region.map(|[min, _]| min.into()),
            max: view.region.map(|[_, max]| max.into()),
        }
    }
}
