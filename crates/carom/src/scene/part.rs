//! Single parts of a scene as JSON text, for editors and for bindings to other languages.
//!
//! The text is read as leniently as a scene's, and an error's path starts at the part, as in `shape.radius`.
//!
//! ```
//! use carom::{World, scene::part};
//!
//! let mut world = World::builder().build()?;
//! let ids = part::add_bodies(&mut world, r#"{"shape": {"type": "circle", "radius": 2}}"#)?;
//! assert_eq!(part::write_body(&world.body(ids[0])?), r#"{"shape": {"type": "circle", "radius": 2.0}}"#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::build::{self, Entries};
use super::error::{Fault, SceneError};
use super::format::{
    AttractorSpec, BodySpec, BoundsSpec, FluidSpec, JointSpec, Recorded, Reference, ShapeSpec, SoftBodySpec,
    SpriteSpec, TableSpec, ViewSpec,
};
use super::json::Document;
use super::json::write::to_json;
use super::save::Places;
use super::view::View;
use crate::{
    Attractor, BodyId, BodyRef, Bounds, Error, EventGroups, Fluid, JointId, Shape, SoftBodyId, Sprite, Table, World,
};

fn read<S: DeserializeOwned, T>(json: &str, convert: impl FnOnce(S) -> Result<T, Fault>) -> Result<T, SceneError> {
    let document = Document::new(json.as_bytes().into())?;
    convert(document.read(document.json())?).map_err(|fault| document.place(fault))
}

/// Adds one entry of `bodies`, or a list of entries. An entry with `fill` or `repeat` gives many handles.
///
/// If one body is refused, none is added.
pub fn add_bodies(world: &mut World, json: &str) -> Result<Vec<BodyId>, SceneError> {
    let document = Document::new(json.as_bytes().into())?;
    let text = document.json();
    let (list, path): (Vec<&RawValue>, _) = if text.trim_ascii_start().starts_with('[') {
        (document.read(text)?, Some(""))
    } else {
        (vec![document.read(text)?], None)
    };
    let mut ids = Vec::new();
    if let Err(error) = (Entries { document: &document, list: &list, path }).add_to(world, &mut ids, &mut |_| {}) {
        for &id in ids.iter().rev() {
            // It was added just now.
            let _ = world.remove(id);
        }
        return Err(error);
    }
    Ok(ids)
}

/// Adds one entry of `joints`. `bodies`, if given, takes the place of its `a` and `b`.
pub fn add_joint(
    world: &mut World,
    json: &str,
    bodies: Option<(BodyId, Option<BodyId>)>,
) -> Result<JointId, SceneError> {
    read(json, |spec: JointSpec| match bodies {
        Some((a, b)) => Ok(world.add_joint(spec.to_joint(a, b)?)?),
        None => {
            let by_place = [&spec.a, &spec.b].iter().any(|body| matches!(body, Some(Reference::Place(_))));
            let ids: Vec<BodyId> = world.bodies().take_while(|_| by_place).map(|body| body.id()).collect();
            build::add_joint(world, &spec, &ids)
        }
    })
}

/// Adds one entry of `soft_bodies`. Its pins name their bodies, or give their places in `bodies`.
pub fn add_soft_body(world: &mut World, json: &str, bodies: &[BodyId]) -> Result<SoftBodyId, SceneError> {
    read(json, |spec: SoftBodySpec| spec.add_to(world, &|world, body| build::resolve(world, bodies, body)))
}

/// Reads a body's `fluid`.
pub fn read_fluid(json: &str) -> Result<Fluid, SceneError> {
    read(json, |spec: FluidSpec| spec.to_fluid())
}

/// Reads a body's `shape`. Its sizes are checked by the call that takes it.
pub fn read_shape(json: &str) -> Result<Shape, SceneError> {
    read(json, |spec: ShapeSpec| spec.to_shape(1.0))
}

/// Reads a body's `shapes`, or its one `shape`.
pub fn read_shapes(json: &str) -> Result<Vec<Shape>, SceneError> {
    if !json.trim_ascii_start().starts_with('[') {
        return Ok(vec![read_shape(json)?]);
    }
    read(json, |specs: Vec<ShapeSpec>| {
        specs
            .iter()
            .enumerate()
            .map(|(index, spec)| spec.to_shape(1.0).map_err(|fault| fault.in_item("", index)))
            .collect()
    })
}

/// Reads a body's `sprite`.
pub fn read_sprite(json: &str) -> Result<Sprite, SceneError> {
    read(json, |spec: SpriteSpec| spec.to_sprite(1.0))
}

/// Reads a scene's `bounds`.
pub fn read_bounds(json: &str) -> Result<Bounds, SceneError> {
    read(json, |spec: BoundsSpec| spec.to_bounds())
}

/// Reads a scene's `table`.
pub fn read_table(json: &str) -> Result<Table, SceneError> {
    read(json, |spec: TableSpec| spec.to_table())
}

/// Reads a scene's `attractors`.
pub fn read_attractors(json: &str) -> Result<Vec<Attractor>, SceneError> {
    read(json, |specs: Vec<AttractorSpec>| AttractorSpec::to_attractors(&specs))
}

/// Reads a scene's `record`.
pub fn read_record(json: &str) -> Result<EventGroups, SceneError> {
    read(json, |words: Vec<Recorded>| Ok(Recorded::to_groups(&words)))
}

/// Reads a scene's `view`.
pub fn read_view(json: &str) -> Result<View, SceneError> {
    read(json, |spec: ViewSpec| spec.to_view())
}

/// Writes a body as it is now.
pub fn write_body(body: &BodyRef<'_>) -> String {
    to_json(&BodySpec::of(body.definition()))
}

/// Writes a joint as it is now.
pub fn write_joint(world: &World, joint: JointId) -> Result<String, Error> {
    let (joint, places) = (world.joint(joint)?.definition(), Places::new(world));
    Ok(to_json(&JointSpec::of(joint, &|id| places.refer(world, id))))
}

/// Writes a list of shapes.
pub fn write_shapes(shapes: &[Shape]) -> String {
    to_json(&shapes.iter().map(ShapeSpec::of).collect::<Vec<_>>())
}

/// Writes a sprite.
pub fn write_sprite(sprite: &Sprite) -> String {
    to_json(&SpriteSpec::of(sprite))
}

/// Writes a fluid.
pub fn write_fluid(fluid: Fluid) -> String {
    to_json(&FluidSpec::of(fluid))
}

/// Writes bounds.
pub fn write_bounds(bounds: &Bounds) -> String {
    to_json(&BoundsSpec::of(bounds))
}

/// Writes a table.
pub fn write_table(table: &Table) -> String {
    to_json(&TableSpec::of(table))
}

/// Writes a list of attractors.
pub fn write_attractors(attractors: &[Attractor]) -> String {
    to_json(&attractors.iter().map(AttractorSpec::of).collect::<Vec<_>>())
}

/// Writes which events are recorded.
pub fn write_record(groups: EventGroups) -> String {
    to_json(&Recorded::of(groups))
}

/// Writes a view.
pub fn write_view(view: &View) -> String {
    to_json(&ViewSpec::of(view))
}
