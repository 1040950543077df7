//! One property of a body, a joint, a soft body or a world. The same [`Access`] serves an attribute, an array of many
//! bodies, and a column of a batch.

mod tables;

use std::sync::Arc;

use carom::{Body, BodyId, BodyRef, BodyType, World};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::fault::{Fault, Result};
use crate::handle::{Handle, Selection};
use crate::value::{Kind, Value};

type Reader = Box<dyn Fn(&World, u64) -> Result<Value> + Send + Sync>;
/// Fills a row for each handle. With the loop inside it, the processor waits for many bodies at once.
type RowReader = Box<dyn Fn(&World, &[u64], &mut [f64]) -> Result + Send + Sync>;
type Writer = Box<dyn Fn(&mut World, u64, &Value) -> Result + Send + Sync>;

/// How to read and to write a property, given a world and the bits of a handle.
pub struct Access {
    name: &'static str,
    /// How many numbers it takes in an array.
    pub width: usize,
    reader: Option<(Reader, RowReader)>,
    writer: Option<Writer>,
}

impl Access {
    fn new(name: &'static str) -> Access {
        Access { name, width: 0, reader: None, writer: None }
    }

    fn reading<T: Kind>(self, read: impl Fn(&World, u64) -> Result<T> + Copy + Send + Sync + 'static) -> Access {
        let one = move |world: &World, id| read(world, id).map(T::into_value);
        let rows: RowReader = Box::new(move |world, ids, out| {
            let mut rows = ids.iter().zip(out.chunks_exact_mut(T::WIDTH));
            rows.try_for_each(|(&id, row)| read(world, id).map(|value| value.into_value().to_numbers(row)))
        });
        Access { width: T::WIDTH, reader: Some((Box::new(one), rows)), ..self }
    }

    fn writing<T: Kind>(self, write: impl Fn(&mut World, u64, T) -> Result + Send + Sync + 'static) -> Access {
        let writer: Writer = Box::new(move |world, id, value| write(world, id, value.to(self.name)?));
        Access { width: T::WIDTH, writer: Some(writer), ..self }
    }

    fn refuse(&self, verb: &str) -> Fault {
        Fault::new("no_access", self.name, format!("{} can't be {verb}", self.name))
    }

    pub fn read(&self, world: &World, id: u64) -> Result<Value> {
        self.readers()?.0(world, id)
    }

    fn readers(&self) -> Result<&(Reader, RowReader)> {
        self.reader.as_ref().ok_or_else(|| self.refuse("read"))
    }

    pub fn write(&self, world: &mut World, id: u64, value: &Value) -> Result {
        self.writer.as_ref().ok_or_else(|| self.refuse("set"))?(world, id, value)
    }

    /// Its width, if it can be read into an array or, with `to_write`, written from one.
    pub fn columns(&self, to_write: bool) -> Result<usize> {
        match (self.width, to_write) {
            (0, _) => Err(self.refuse("put in an array of numbers")),
            (_, true) if self.writer.is_none() => Err(self.refuse("set")),
            (_, false) if self.reader.is_none() => Err(self.refuse("read")),
            (width, _) => Ok(width),
        }
    }
}

fn fill_rows<const WIDTH: usize>(world: &World, numbers: &mut [f64], read: impl Fn(BodyRef) -> [f64; WIDTH]) {
    let (rows, _) = numbers.as_chunks_mut();
    for (place, body) in world.bodies_with_places() {
        rows[place] = read(body);
    }
}

#[pyclass(frozen, module = "carom._native")]
pub struct Field {
    pub access: Arc<Access>,
}

#[pymethods]
impl Field {
    #[new]
    fn new(owner: &str, name: &str) -> Result<Field> {
        let unknown = || Fault::new("no_access", name, format!("a {owner} has no property {name:?}"));
        Ok(Field { access: Arc::new(tables::find(owner, name).ok_or_else(unknown)?) })
    }

    #[getter]
    fn width(&self) -> usize {
        self.access.width
    }

    fn get(&self, py: Python, handle: &Handle) -> Result<Value> {
        handle.engine.get().with(py, |world| self.access.read(world, handle.id()))
    }

    fn set(&self, py: Python, handle: &Handle, value: &Bound<PyAny>) -> Result {
        let value = Value::of(value);
        handle.engine.get().with(py, |world| self.access.write(world, handle.id(), &value))
    }

    fn read<'py>(&self, py: Python<'py>, engine: &Engine, bodies: &Selection) -> Result<Bound<'py, PyArray1<f64>>> {
        let (ids, width) = (&bodies.places.ids, self.access.columns(false)?);
        let mut numbers = vec![0.0; ids.len() * width];
        engine.with(py, |world| self.access.readers()?.1(world, ids, &mut numbers))?;
        Ok(numbers.into_pyarray(py))
    }

    /// The same for every body of the world, with no need of their handles.
    fn read_all<'py>(&self, py: Python<'py>, engine: &Engine) -> Result<Bound<'py, PyArray1<f64>>> {
        let (width, read_rows) = (self.access.columns(false)?, &self.access.readers()?.1);
        let numbers = engine.with(py, |world| {
            let mut numbers = vec![0.0; world.body_count() * width];
            match self.access.name {
                // These are read in every frame, and it is quicker to take them as they lie in memory.
                "position" => fill_rows::<2>(world, &mut numbers, |body| body.position().into()),
                "velocity" => fill_rows::<2>(world, &mut numbers, |body| body.velocity().into()),
                "angle" => fill_rows(world, &mut numbers, |body| [body.angle()]),
                _ => read_rows(world, &Vec::from_iter(world.bodies().map(|body| body.id().to_bits())), &mut numbers)?,
            }
            Result::Ok(numbers)
        });
        Ok(numbers?.into_pyarray(py))
    }

    /// Sets a property of many bodies, or pushes them. Errors call the array `name`.
    ///
    /// Each row is tried first, so that one which the engine refuses leaves every body as it was. If it `is_motion`, one
    /// stand-in will do for that. Anything else depends on the body, and is tried on a copy of the world.
    fn write(
        &self,
        py: Python,
        engine: &Engine,
        bodies: &Selection,
        name: &str,
        rows: PyReadonlyArray1<f64>,
        is_motion: bool,
    ) -> Result {
        self.access.columns(true)?;
        let numbers = rows.as_array().to_vec();
        let rows =
            || bodies.places.ids.iter().zip(numbers.chunks_exact(self.access.width.max(1)).map(Value::of_numbers));
        let mut stage = World::new();
        let moving = stage.add(Body::circle(1.0).body_type(BodyType::Kinematic))?;
        let fixed = stage.add(Body::circle(1.0).body_type(BodyType::Static))?;
        engine.with(py, |world| {
            if !is_motion {
                stage.clone_from(world);
            }
            for (row, (&id, value)) in rows().enumerate() {
                let is_fixed = world.body(BodyId::from_bits(id))?.body_type() == BodyType::Static;
                let stand_in = if is_fixed { fixed } else { moving };
                let tried = if is_motion { stand_in.to_bits() } else { id };
                self.access.write(&mut stage, tried, &value).map_err(|fault| fault.in_row(name, row))?;
            }
            rows().try_for_each(|(&id, value)| self.access.write(world, id, &value))
        })
    }
}
