//! Asking what is where, and moving characters.

use carom::scene::part;
use carom::{BodyId, CastHit, Character, Filter, Nearest, Pose, Query, Shape, Slide, Vec2};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::engine::Engine;
use crate::fault::{Fault, Result};
use crate::handle::{Handle, Selection};
use crate::value::{Value, given};

type Any<'a, 'py> = &'a Bound<'py, PyAny>;
type Keywords<'a, 'py> = &'a Bound<'py, PyDict>;

/// Body, shape, point, normal, and the fraction of a cast or the distance to what is nearest.
type HitFields = (Option<u64>, Option<u32>, Value, Value, f64);
pub type NearestFields = (u64, u32, Value, Value, f64);
/// Position, ground, hits.
type SlideFields = (Value, Option<HitFields>, Vec<HitFields>);

fn hit_fields(it: CastHit) -> HitFields {
    (it.body.map(BodyId::to_bits), it.shape, Value::Vector(it.point), Value::Vector(it.normal), it.fraction)
}

pub fn nearest_fields(it: Nearest) -> NearestFields {
    (it.body.to_bits(), it.shape, Value::Vector(it.point), Value::Vector(it.normal), it.distance)
}

fn slide_fields(it: Slide) -> SlideFields {
    (Value::Vector(it.position), it.ground.map(hit_fields), it.hits.into_iter().map(hit_fields).collect())
}

pub fn shape_of(json: &str) -> Result<Shape> {
    part::read_shape(json).map_err(Fault::under("shape"))
}

/// A shape's JSON, its position and its angle.
type Placed<'py> = (String, Bound<'py, PyAny>, Bound<'py, PyAny>);

fn place((shape, position, angle): Placed) -> Result<(Shape, Pose)> {
    Ok((shape_of(&shape)?, Pose::new(given::<Vec2>("position", &position)?, given("angle", &angle)?)))
}

/// The fields of a `Character`, in order.
fn character_of([up, max_slope, step_height, snap, push_force]: [Bound<PyAny>; 5]) -> Result<Character> {
    Ok(Character::new(given::<Vec2>("up", &up)?)
        .max_slope(given("max_slope", &max_slope)?)
        .step_height(given("step_height", &step_height)?)
        .snap(given("snap", &snap)?)
        .push_force(given("push_force", &push_force)?))
}

impl Engine {
    /// A filter, and the bodies to skip.
    fn filter(&self, keywords: Keywords) -> PyResult<(Filter, Vec<BodyId>)> {
        let (mut filter, mut except) = (Filter::default(), Vec::new());
        for (name, value) in keywords.copy()? {
            match name.extract()? {
                "mask" => filter = filter.mask(given("mask", &value)?),
                "exclude_group" => filter = filter.exclude_group(given("exclude_group", &value)?),
                "one_way" => filter = filter.one_way(given("one_way", &value)?),
                "sensors" => filter = filter.sensors(given("sensors", &value)?),
                "walls" => filter = filter.walls(given("walls", &value)?),
                "exclude" => {
                    for body in value.extract::<Vec<Bound<Handle>>>()? {
                        except.push(body.get().body_in(self, "exclude")?);
                    }
                }
                name => {
                    let known = "mask, exclude, exclude_group, one_way, sensors or walls";
                    let message = format!("{name:?} is no keyword of a filter, which takes {known}");
                    return Err(Fault::new("wrong_value", name, message).into());
                }
            }
        }
        Ok((filter, except))
    }

    fn ask<T>(&self, filter: Keywords, ask: impl FnOnce(Query) -> carom::Result<T>) -> PyResult<T> {
        let (py, (filter, except)) = (filter.py(), self.filter(filter)?);
        Ok(self.with(py, |world| ask(world.query(filter).except(&except))).map_err(Fault::from)?)
    }

    fn list(&self, filter: Keywords, ask: impl FnOnce(Query) -> carom::Result<Vec<BodyId>>) -> PyResult<Vec<u64>> {
        Ok(self.ask(filter, ask)?.into_iter().map(BodyId::to_bits).collect())
    }
}

#[pymethods]
impl Engine {
    fn bodies_at(&self, point: Any, filter: Keywords) -> PyResult<Vec<u64>> {
        let point: Vec2 = given("point", point)?;
        self.list(filter, |query| query.bodies_at(point))
    }

    fn bodies_in(&self, min: Any, max: Any, filter: Keywords) -> PyResult<Vec<u64>> {
        let (min, max): (Vec2, Vec2) = (given("min", min)?, given("max", max)?);
        self.list(filter, |query| query.bodies_in(min, max))
    }

    fn bodies_in_view(&self, py: Python, min: Any, max: Any) -> Result<Vec<u64>> {
        let (min, max): (Vec2, Vec2) = (given("min", min)?, given("max", max)?);
        self.with(py, |world| Ok(world.bodies_in_view(min, max)?.map(|body| body.id().to_bits()).collect()))
    }

    fn overlapping(&self, placed: Placed, filter: Keywords) -> PyResult<Vec<u64>> {
        let (shape, pose) = place(placed)?;
        self.list(filter, |query| query.overlapping(&shape, pose))
    }

    fn nearest(&self, point: Any, within: Any, filter: Keywords) -> PyResult<Option<NearestFields>> {
        let (point, within): (Vec2, _) = (given("point", point)?, given("within", within)?);
        Ok(self.ask(filter, |query| query.nearest(point, within))?.map(nearest_fields))
    }

    fn cast_ray(&self, origin: Any, translation: Any, filter: Keywords) -> PyResult<Option<HitFields>> {
        let (origin, translation): (Vec2, Vec2) = (given("origin", origin)?, given("translation", translation)?);
        Ok(self.ask(filter, |query| query.cast_ray(origin, translation))?.map(hit_fields))
    }

    fn cast_ray_all(&self, origin: Any, translation: Any, filter: Keywords) -> PyResult<Vec<HitFields>> {
        let (origin, translation): (Vec2, Vec2) = (given("origin", origin)?, given("translation", translation)?);
        Ok(self.ask(filter, |query| query.cast_ray_all(origin, translation))?.into_iter().map(hit_fields).collect())
    }

    /// From an origin and a translation for each ray, to whether it hit, the body, the shape, point, normal and fraction.
    fn cast_rays<'py>(
        &self,
        rays: PyReadonlyArray1<'py, f64>,
        first_row: usize,
        bodies: &Selection,
        filter: Keywords,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let (py, rays, (filter, except)) = (rays.py(), rays.as_array().to_vec(), self.filter(filter)?);
        let rows = self.detached(py, |world| {
            let query = world.query(filter).except(&except);
            let cast = |(row, &[x, y, dx, dy]): (usize, &[f64; 4])| match query.cast_ray([x, y], [dx, dy]) {
                Ok(Some(CastHit { body, shape, point, normal, fraction, .. })) => {
                    let (body, shape) = (bodies.places.of(body), shape.map_or(-1.0, f64::from));
                    Ok([1.0, body, shape, point.x, point.y, normal.x, normal.y, fraction])
                }
                Ok(None) => Ok([0.0, -1.0, -1.0, x + dx, y + dy, 0.0, 0.0, 1.0]),
                Err(error) => Err(Fault::from(error).in_row("rays", first_row + row)),
            };
            rays.as_chunks().0.iter().enumerate().map(cast).collect::<Result<Vec<_>>>()
        })?;
        Ok(rows.into_flattened().into_pyarray(py))
    }

    fn cast_shape(&self, placed: Placed, translation: Any, filter: Keywords) -> PyResult<Option<HitFields>> {
        let ((shape, pose), translation): (_, Vec2) = (place(placed)?, given("translation", translation)?);
        Ok(self.ask(filter, |query| query.cast_shape(&shape, pose, translation))?.map(hit_fields))
    }

    fn move_and_slide(
        &self,
        placed: Placed,
        translation: Any,
        character: [Bound<PyAny>; 5],
        filter: Keywords,
    ) -> PyResult<SlideFields> {
        let ((shape, pose), translation): (_, Vec2) = (place(placed)?, given("translation", translation)?);
        let character = character_of(character)?;
        self.ask(filter, |query| query.move_and_slide(&shape, pose, translation, character)).map(slide_fields)
    }

    fn move_character(
        &self,
        py: Python,
        body: &Handle,
        velocity: Any,
        character: [Bound<PyAny>; 5],
    ) -> Result<SlideFields> {
        let (body, velocity): (_, Vec2) = (body.body_in(self, "body")?, given("velocity", velocity)?);
        let character = character_of(character)?;
        Ok(slide_fields(self.with(py, |world| world.move_character(body, velocity, character))?))
    }
}
