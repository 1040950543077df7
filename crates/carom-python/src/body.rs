//! The calls on one body or soft body that are no property.

use carom::{BodyId, BodyMut, BodyRef, Contact, JointId, Outline, Pose, SoftBodyId, SoftBodyRef, Vec2, World};
use pyo3::prelude::*;

use crate::fault::Result;
use crate::handle::Handle;
use crate::query::{NearestFields, nearest_fields, shape_of};
use crate::value::{Value, given};

type Any<'a, 'py> = &'a Bound<'py, PyAny>;

/// The other body, both shapes, point, normal, both impulses, and whether they touch.
type ContactFields = (Option<u64>, u32, Option<u32>, Value, Value, f64, f64, bool);

fn contact_fields(it: Contact) -> ContactFields {
    let (other, point, normal) = (it.other.map(BodyId::to_bits), Value::Vector(it.point), Value::Vector(it.normal));
    (other, it.shape, it.other_shape, point, normal, it.normal_impulse, it.friction_impulse, it.touching)
}

/// Points, whether they are closed, and the shape.
type OutlineFields = (Vec<Value>, bool, u32);

fn outline_fields(outlines: Vec<Outline>) -> Vec<OutlineFields> {
    outlines.into_iter().map(|it| (it.points.into_iter().map(Value::Vector).collect(), it.closed, it.shape)).collect()
}

fn vector(field: &str, object: Any) -> Result<Vec2> {
    given(field, object)
}

impl Handle {
    fn with<T>(&self, py: Python, work: impl FnOnce(&mut World, BodyId) -> carom::Result<T>) -> Result<T> {
        Ok(self.engine.get().with(py, |world| work(world, self.body()))?)
    }

    fn read<T>(&self, py: Python, read: impl FnOnce(BodyRef) -> T) -> Result<T> {
        self.with(py, |world, id| world.body(id).map(read))
    }

    fn edit<T>(&self, py: Python, edit: impl FnOnce(&mut BodyMut) -> carom::Result<T>) -> Result<T> {
        self.with(py, |world, id| edit(&mut world.body_mut(id)?))
    }

    fn read_soft<T>(&self, py: Python, read: impl FnOnce(SoftBodyRef) -> T) -> Result<T> {
        self.with(py, |world, _| world.soft_body(SoftBodyId::from_bits(self.id())).map(read))
    }
}

#[pymethods]
impl Handle {
    fn _apply_force_at(&self, py: Python, force: Any, point: Any) -> Result {
        let (force, point) = (vector("force", force)?, vector("point", point)?);
        self.edit(py, |body| body.apply_force_at(force, point))
    }

    fn _apply_impulse_at(&self, py: Python, impulse: Any, point: Any) -> Result {
        let (impulse, point) = (vector("impulse", impulse)?, vector("point", point)?);
        self.edit(py, |body| body.apply_impulse_at(impulse, point))
    }

    fn _move_to(&self, py: Python, position: Any, angle: Any) -> Result {
        let pose = Pose::new(vector("position", position)?, given("angle", angle)?);
        self.edit(py, |body| body.move_to(pose))
    }

    fn _wake(&self, py: Python) -> Result {
        self.edit(py, |body| body.wake())
    }

    fn _grab(&self, py: Python, point: Any) -> Result {
        let point = vector("point", point)?;
        self.with(py, |world, id| world.grab(id, point))
    }

    fn _drag(&self, py: Python, target: Any) -> Result {
        let target = vector("target", target)?;
        self.with(py, |world, id| world.drag(id, target))
    }

    fn _release(&self, py: Python) -> Result {
        self.with(py, World::release)
    }

    fn _add_shape(&self, py: Python, json: &str) -> Result<u32> {
        let shape = shape_of(json)?;
        self.edit(py, |body| body.add_shape(shape))
    }

    fn _set_shape(&self, py: Python, place: Any, json: &str) -> Result {
        let (place, shape) = (given("place", place)?, shape_of(json)?);
        self.edit(py, |body| body.set_shape(place, shape))
    }

    fn _remove_shape(&self, py: Python, place: Any) -> Result {
        let place = given("place", place)?;
        self.edit(py, |body| body.remove_shape(place))
    }

    fn _world_point(&self, py: Python, local: Any) -> Result<Value> {
        let local = vector("local", local)?;
        self.read(py, |body| Value::Vector(body.world_point(local)))
    }

    fn _local_point(&self, py: Python, point: Any) -> Result<Value> {
        let point = vector("point", point)?;
        self.read(py, |body| Value::Vector(body.local_point(point)))
    }

    fn _velocity_at(&self, py: Python, point: Any) -> Result<Value> {
        let point = vector("point", point)?;
        self.read(py, |body| Value::Vector(body.velocity_at(point)))
    }

    fn _bounding_box(&self, py: Python) -> Result<(Value, Value)> {
        self.read(py, |body| body.bounding_box().map(Value::Vector).into())
    }

    fn _nearest(&self, py: Python, point: Any) -> Result<NearestFields> {
        let point = vector("point", point)?;
        self.with(py, |world, id| world.body(id)?.nearest(point)).map(nearest_fields)
    }

    fn _nearest_to(&self, py: Python, other: &Handle) -> Result<NearestFields> {
        let other = other.body_in(self.engine.get(), "other")?;
        self.with(py, |world, id| world.body(id)?.nearest_to(other)).map(nearest_fields)
    }

    fn _contacts(&self, py: Python) -> Result<Vec<ContactFields>> {
        self.read(py, |body| body.contacts().into_iter().map(contact_fields).collect())
    }

    fn _ground(&self, py: Python, up: Any, max_slope: Any) -> Result<Option<ContactFields>> {
        let (up, max_slope) = (vector("up", up)?, given("max_slope", max_slope)?);
        Ok(self.with(py, |world, id| world.body(id)?.ground(up, max_slope))?.map(contact_fields))
    }

    fn _outlines(&self, py: Python, tolerance: Any) -> Result<Vec<OutlineFields>> {
        let tolerance = given("tolerance", tolerance)?;
        self.with(py, |world, id| world.body(id)?.outlines(tolerance)).map(outline_fields)
    }

    fn _soft_outlines(&self, py: Python) -> Result<Vec<OutlineFields>> {
        self.read_soft(py, |soft| outline_fields(soft.outlines()))
    }

    fn _soft_parts(&self, py: Python) -> Result<Vec<u64>> {
        self.read_soft(py, |soft| soft.parts().map(BodyId::to_bits).collect())
    }

    fn _soft_joints(&self, py: Python) -> Result<Vec<u64>> {
        self.read_soft(py, |soft| soft.joints().map(JointId::to_bits).collect())
    }

    fn _soft_covers(&self, py: Python, point: Any) -> Result<bool> {
        let point = vector("point", point)?;
        self.read_soft(py, |soft| soft.covers(point))
    }
}
