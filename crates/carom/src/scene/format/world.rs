//! The top level of a scene file: the world's settings, and the lists of what is in it.

use super::{forward, required, unless};
use crate::error::check;
use crate::scene::View;
use crate::scene::error::Fault;
use crate::scene::json::record::{keywords, record};
use crate::scene::json::values::{Pair, Unread, Whole};
use crate::{Attractor, Bounds, EventGroups, Table, World};

/// The newest version of the format.
pub const VERSION: u64 = 1;

record! {
    /// A scene for the Carom physics engine. Lengths are in any one unit, time in seconds and angles in radians.
    SceneSpec<'a>, "a scene, such as {\"bodies\": []}" {
        /// Where an editor finds this schema.
        schema as "$schema": String,
        /// The version of the format: 1.
        version: Whole,
        /// Shown as plain text.
        title: String,
        /// How the scene is drawn. It never changes the physics.
        view: ViewSpec,
        /// The acceleration of every dynamic body. Default [0, 0].
        gravity: Pair,
        /// The fixed step in seconds. Default 1/60.
        dt: f64,
        /// Four walls of infinite thickness.
        bounds: BoundsSpec,
        /// Makes the world a table seen from above.
        table: TableSpec,
        /// Points that pull on every dynamic body.
        attractors: Vec<AttractorSpec>,
        /// Whether resting bodies may sleep. Default true.
        sleep: bool,
        /// The events that the world records. Default hits, sensors and breaks.
        record: Vec<Recorded>,
        /// Steps taken so far. Default 0.
        steps: Whole,
        /// Seconds simulated so far. Default 0.
        time: f64,
        /// Reports keep this order.
        #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<super::BodySpec>>"))]
        bodies: Vec<Unread<'a>>,
        /// What holds bodies together.
        #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<super::JointSpec>>"))]
        joints: Vec<Unread<'a>>,
        /// Written by saving, so that the scene resumes bit for bit. Safe to delete.
        #[cfg_attr(feature = "schema", schemars(with = "Option<serde_json::Value>"))]
        cache: Unread<'a>,
    }
}

impl SceneSpec<'_> {
    /// The world with no bodies in it yet.
    pub fn to_world(&self) -> Result<World, Fault> {
        let mut builder = World::builder();
        forward!(self => builder: gravity, dt, sleep);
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
            world.set_record(Recorded::to_kinds(record));
        }
        // Half of the counter's range is left to count in.
        let steps = self.steps.map_or(0, |steps| steps.0);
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
            sleep: unless(world.sleep(), true),
            record: unless(world.record(), EventGroups::default()).map(Recorded::of),
            steps: unless(world.steps(), 0).map(Whole),
            time: unless(world.time(), 0.0),
            ..SceneSpec::default()
        }
    }
}

record! {
    #[cfg_attr(feature = "schema", schemars(extend("required" = ["min", "max"])))]
    BoundsSpec, "bounds, such as {\"min\": [0, 0], \"max\": [16, 9]}" {
        /// The least corner.
        min: Pair,
        /// The greatest corner.
        max: Pair,
        /// Used as given for every body that hits a wall.
        restitution: f64,
        /// Used as given for every body that touches a wall.
        friction: f64,
        /// Each hit also flips a body's own acceleration along the wall's normal.
        reflect_acceleration: bool,
    }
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

record! {
    /// Circles are solid spheres that skid, roll and stop. Other shapes slide.
    #[cfg_attr(feature = "schema", schemars(extend("required" = ["gravity"])))]
    TableSpec, "a table, such as {\"gravity\": 9.81, \"friction\": 0.2}" {
        /// The acceleration into the table.
        gravity: f64,
        /// Slows what skids or slides.
        friction: f64,
        /// A rolling ball slows by this times gravity.
        rolling_resistance: f64,
    }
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

record! {
    #[cfg_attr(feature = "schema", schemars(extend("required" = ["position", "strength"])))]
    AttractorSpec, "an attractor, such as {\"position\": [0, 0], \"strength\": 100}" {
        /// Where it pulls toward.
        position: Pair,
        /// The acceleration is strength / distance². A negative one repels.
        strength: f64,
        /// Inside this distance the pull fades toward the centre.
        radius: f64,
    }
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

keywords! {
    Recorded, "kind of event" {
        Hits = "hits",
        Touches = "touches",
        Sensors = "sensors",
        Sleep = "sleep",
        Breaks = "breaks",
    }
}

impl Recorded {
    fn kinds(self) -> EventGroups {
        match self {
            Recorded::Hits => EventGroups::HITS,
            Recorded::Touches => EventGroups::TOUCHES,
            Recorded::Sensors => EventGroups::SENSORS,
            Recorded::Sleep => EventGroups::SLEEP,
            Recorded::Breaks => EventGroups::BREAKS,
        }
    }

    pub fn to_kinds(words: &[Recorded]) -> EventGroups {
        words.iter().fold(EventGroups::NONE, |kinds, word| kinds | word.kinds())
    }

    fn of(kinds: EventGroups) -> Vec<Recorded> {
        Recorded::ALL.iter().copied().filter(|word| kinds.contains(word.kinds())).collect()
    }
}

keywords! {
    Vertical, "direction" {
        Down = "down",
        Up = "up",
    }
}

record! {
    ViewSpec, "a view, such as {\"y\": \"up\"}" {
        /// Which way +y points in pictures. Default down.
        y: Vertical,
        /// A CSS colour.
        background: String,
        /// The least corner of the visible rectangle. Without min and max the view is fitted.
        min: Pair,
        /// The greatest corner of the visible rectangle.
        max: Pair,
    }
}

impl ViewSpec {
    pub fn to_view(&self) -> Result<View, Fault> {
        let mut view = View { y_up: self.y == Some(Vertical::Up), background: self.background.clone(), region: None };
        if self.min.is_some() || self.max.is_some() {
            view.region = Some(super::rectangle(self.min, self.max)?);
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

record! {
    /// What this version writes under `cache`. Other versions may write anything there.
    CacheSpec, "a cache" {
        /// The version of Carom that wrote it.
        engine: String,
        /// Of the world's settings, its bodies, its joints and `data`.
        checksum: String,
        /// The world's inner state, in Base64.
        data: String,
    }
}
