//! A soft body in a scene file. It has a `body`, from which its parts are made, or else is saved with the `parts` that it has.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::body::BodySpec;
use super::fields::{forward, required};
use super::values::{Pair, Reference};
use crate::error::{check, rule};
use crate::scene::cause;
use crate::scene::error::Fault;
use crate::soft::{Firmness, Layout, Ring, SoftRecord};
use crate::{BodyId, Error, SoftBody, SoftBodyId, SoftBodyType, Vec2, World};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "snake_case", expecting = "soft_body_type")]
pub enum SoftWord {
    Skin,
    Rope,
    Cloth,
}

/// Hinges the nearest bead, or end of a link, to a body or to the world.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["point"])))]
#[serde(deny_unknown_fields, expecting = r#"pin_object {"point": [0, 0]}"#)]
pub struct PinSpec {
    /// In world coordinates at the start.
    pub point: Option<Pair>,
    /// What it is pinned to. Without it, the world.
    pub body: Option<Reference>,
}

/// A blob, a rope or a cloth.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["type"], "oneOf" = [{"required": ["body"]}, {"required": ["parts"]}])))]
#[serde(
    deny_unknown_fields,
    expecting = r#"soft_body_object {"type": "skin", "body": {"shape": {"type": "circle", "radius": 1}}}"#
)]
pub struct SoftBodySpec {
    /// Unique among the soft bodies. Its parts are named name-0, name-1 and so on. Default the body's.
    pub name: Option<String>,
    /// A closed skin, a rope or a cloth.
    #[serde(rename = "type")]
    pub kind: Option<SoftWord>,
    /// What it is the soft form of: its one shape, its place, its motion, its mass, its material and its colour.
    pub body: Option<BodySpec>,
    /// The pieces of a skin or a rope, or of a cloth's longer side.
    pub segments: Option<u64>,
    /// Of a rope, or of a cloth's beads.
    pub thickness: Option<f64>,
    /// Of a skin's gas, as force for each unit of length. Default 2,000 times its mass.
    pub pressure: Option<f64>,
    /// The force that draws a skin back to its shape, for each unit that it is out of it. Default 200 times its mass.
    pub stiffness: Option<f64>,
    /// The force that calms a skin, for each unit of the speed of its wobbling. Default 4 times its mass.
    pub damping: Option<f64>,
    /// What holds it.
    pub pins: Option<Vec<PinSpec>>,
    /// Written by saving, in place of body: its beads or links among the bodies, with a null for each that is gone.
    pub parts: Option<Vec<Option<Reference>>>,
    /// With parts: how many each row of a cloth has.
    pub columns: Option<u64>,
    /// With parts: where each bead of a skin is at rest.
    pub rest: Option<Vec<Pair>>,
}

/// Finds the body that a scene refers to.
pub type Resolve<'a> = &'a dyn Fn(&World, &Reference) -> Result<BodyId, Fault>;

impl SoftBodySpec {
    pub fn add_to(&self, world: &mut World, resolve: Resolve) -> Result<SoftBodyId, Fault> {
        let (made, saved) = (
            [
                ("segments", self.segments.is_some()),
                ("thickness", self.thickness.is_some()),
                ("pins", self.pins.is_some()),
            ],
            [("parts", self.parts.is_some()), ("columns", self.columns.is_some()), ("rest", self.rest.is_some())],
        );
        let foreign = if self.body.is_some() || self.parts.is_none() { saved } else { made };
        if let Some((field, _)) = foreign.into_iter().find(|&(_, is_given)| is_given) {
            return Err(Fault::new(field, cause::mixed_soft_body()));
        }
        match &self.parts {
            Some(parts) => Ok(world.adopt_soft_body(self.to_record(parts, world, resolve)?)?),
            None => self.make(required(self.body.as_ref(), "body")?, world, resolve),
        }
    }

    /// How many bodies it will add, unless it is refused.
    pub fn count(&self) -> usize {
        let soft = self.body.as_ref().and_then(|body| self.to_soft_body(body).ok());
        soft.and_then(|soft| Layout::new(&soft).map(|layout| layout.count()).ok()).unwrap_or(0)
    }

    /// It has no pins yet.
    fn to_soft_body(&self, spec: &BodySpec) -> Result<SoftBody, Fault> {
        if let Some(field) = spec.fill.as_ref().map(|_| "fill").or(spec.repeat.as_ref().map(|_| "repeat")) {
            return Err(Fault::from(Error::invalid(field, rule::rigid_only())).under("body"));
        }
        let mut body = spec.to_body(1.0).map_err(|fault| fault.under("body"))?;
        body.name = self.name.clone().or(body.name);
        let mut soft = match required(self.kind, "type")? {
            SoftWord::Skin => SoftBody::skin(body),
            SoftWord::Rope => SoftBody::rope(body),
            SoftWord::Cloth => SoftBody::cloth(body),
        };
        forward!(self => soft: thickness, pressure, stiffness, damping);
        soft.segments = self.segments.map(|count| count.try_into().unwrap_or(usize::MAX));
        Ok(soft)
    }

    fn make(&self, spec: &BodySpec, world: &mut World, resolve: Resolve) -> Result<SoftBodyId, Fault> {
        let mut soft = self.to_soft_body(spec)?;
        for (place, pin) in self.pins.iter().flatten().enumerate() {
            let body =
                pin.body.as_ref().map(|body| resolve(world, body).map_err(|fault| fault.under("body"))).transpose();
            let both = body.and_then(|body| Ok((required(pin.point, "point")?, body)));
            let (point, body) = both.map_err(|fault| fault.in_item("pins", place))?;
            soft = soft.pin(point, body);
        }
        world.add_soft_body(soft).map_err(|error| match error.field() {
            Some("segments" | "thickness" | "pressure" | "stiffness" | "damping" | "pins") | None => error.into(),
            Some("name") if self.name.is_some() => error.into(),
            Some(_) => spec.blame(error, 1.0).under("body"),
        })
    }

    fn to_record(
        &self,
        references: &[Option<Reference>],
        world: &World,
        resolve: Resolve,
    ) -> Result<SoftRecord, Fault> {
        let (mut parts, mut seen, mut mass) = (Vec::new(), HashSet::new(), 0.0);
        for (place, reference) in references.iter().enumerate() {
            let part = reference
                .as_ref()
                .map(|it| resolve(world, it))
                .transpose()
                .map_err(|fault| fault.in_item("parts", place))?;
            if let Some(body) = part.map(|part| world.body(part)).transpose()? {
                if body.soft_body().is_some() || !seen.insert(body.id().to_bits()) {
                    return Err(Fault::new("", cause::part_taken()).in_item("parts", place));
                }
                mass += body.mass();
            }
            parts.push(part);
        }
        let kind = match required(self.kind, "type")? {
            SoftWord::Skin => SoftBodyType::Skin,
            SoftWord::Rope => SoftBodyType::Rope,
            SoftWord::Cloth => SoftBodyType::Cloth,
        };
        let columns = if kind == SoftBodyType::Cloth { required(self.columns, "columns")? } else { parts.len() as u64 };
        if seen.is_empty() || columns == 0 || !(parts.len() as u64).is_multiple_of(columns) {
            return Err(Fault::new("parts", cause::ragged_parts()));
        }
        let rest = if kind == SoftBodyType::Skin { self.to_rest(parts.len())? } else { Vec::new() };
        let firmness = Firmness::new(kind, [self.pressure, self.stiffness, self.damping], mass)?;
        Ok(SoftRecord { kind, name: self.name.clone(), parts, columns: columns as usize, rest, firmness })
    }

    fn to_rest(&self, count: usize) -> Result<Vec<Vec2>, Fault> {
        let points = required(self.rest.as_ref(), "rest")?.iter().map(|&point| check::vector("rest", point));
        let rest = points.collect::<Result<Vec<Vec2>, _>>()?;
        if rest.len() != count || Ring(&rest).area() <= 0.0 {
            return Err(Fault::new("rest", cause::bad_rest()));
        }
        Ok(rest)
    }

    /// `refer` says what to call a body.
    pub fn of(record: &SoftRecord, refer: &dyn Fn(BodyId) -> Reference) -> SoftBodySpec {
        let kind = match record.kind {
            SoftBodyType::Skin => SoftWord::Skin,
            SoftBodyType::Rope => SoftWord::Rope,
            SoftBodyType::Cloth => SoftWord::Cloth,
        };
        let of_skin = |value: f64| (kind == SoftWord::Skin).then_some(value);
        SoftBodySpec {
            name: record.name.clone(),
            kind: Some(kind),
            pressure: of_skin(record.firmness.pressure),
            stiffness: of_skin(record.firmness.stiffness),
            damping: of_skin(record.firmness.damping),
            parts: Some(record.parts.iter().map(|part| part.map(refer)).collect()),
            columns: (kind == SoftWord::Cloth).then_some(record.columns as u64),
            rest: (kind == SoftWord::Skin).then(|| record.rest.iter().map(|&point| point.into()).collect()),
            ..SoftBodySpec::default()
        }
    }
}
