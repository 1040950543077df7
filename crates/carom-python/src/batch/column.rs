//! The columns of a batch's arrays: what each reads or sets in every world.

use std::sync::Arc;

use carom::{BodyId, Filter, JointId, Vec2, World};
use pyo3::prelude::*;

use crate::fault::Result;
use crate::field::{Access, Field};
use crate::handle::Places;
use crate::value::{Value, given};

/// A world, with the handles of the bodies, the joints and the soft bodies that it started with.
#[derive(Clone)]
pub struct Member {
    pub world: World,
    pub handles: [Arc<Places>; 3],
}

/// A place in one of a member's lists of handles, or `None` for the world itself.
type Owner = Option<(usize, usize)>;

const BODIES: usize = 0;
const JOINTS: usize = 1;

impl Member {
    /// The bits of a handle, or `None` for a joint that has broken.
    fn find(&self, owner: Owner) -> Option<u64> {
        let Some((list, place)) = owner else { return Some(0) };
        let id = *self.handles[list].ids.get(place)?;
        (list != JOINTS || self.world.contains_joint(JointId::from_bits(id))).then_some(id)
    }

    pub fn bodies(&self) -> &Places {
        &self.handles[BODIES]
    }
}

enum Source {
    Property(Arc<Access>),
    /// In the body's frame if it `turns`.
    Ray {
        origin: Vec2,
        translation: Vec2,
        turns: bool,
        mask: u32,
    },
}

/// One or two columns.
#[pyclass(frozen, module = "carom._native")]
pub struct Column {
    owner: Owner,
    source: Source,
    #[pyo3(get)]
    pub width: usize,
}

#[pymethods]
impl Column {
    #[new]
    fn new(owner: Owner, field: &Field, to_write: bool) -> Result<Column> {
        Ok(Column { owner, source: Source::Property(field.access.clone()), width: field.access.columns(to_write)? })
    }

    /// The fields of a `Rangefinder`, after its body.
    #[staticmethod]
    fn ray(owner: Owner, fields: [Bound<PyAny>; 4]) -> Result<Column> {
        let [translation, origin, turns, mask] = &fields;
        let (origin, translation) = (given("origin", origin)?, given("translation", translation)?);
        let source = Source::Ray { origin, translation, turns: given("turns", turns)?, mask: given("mask", mask)? };
        Ok(Column { owner, source, width: 1 })
    }
}

impl Column {
    fn read(&self, member: &Member) -> Result<Value> {
        let (world, Some(id)) = (&member.world, member.find(self.owner)) else { return Ok(Value::None) };
        match self.source {
            Source::Property(ref access) => access.read(world, id),
            Source::Ray { origin, translation, turns, mask } => {
                let body = world.body(BodyId::from_bits(id))?;
                let (start, filter) = (body.world_point(origin), Filter::default().mask(mask).exclude(body.id()));
                let translation = if turns { body.world_point(origin + translation) - start } else { translation };
                let hit = world.cast_ray(start, translation, filter.exclude_group(body.group()))?;
                Ok(Value::Number(hit.map_or(1.0, |hit| hit.fraction)))
            }
        }
    }

    fn write(&self, member: &mut Member, numbers: &[f64]) -> Result {
        match (&self.source, member.find(self.owner)) {
            (Source::Property(access), Some(id)) => access.write(&mut member.world, id, &Value::of_numbers(numbers)),
            _ => Ok(()),
        }
    }
}

/// Columns side by side.
pub struct Row<'a> {
    columns: Vec<&'a Column>,
    pub width: usize,
}

impl<'a> Row<'a> {
    pub fn new(columns: &'a [Bound<Column>]) -> Row<'a> {
        let columns = Vec::from_iter(columns.iter().map(Bound::get));
        Row { width: columns.iter().map(|column| column.width).sum(), columns }
    }

    pub fn read(&self, member: &Member, mut out: &mut [f64]) -> Result {
        for column in &self.columns {
            let numbers;
            (numbers, out) = out.split_at_mut(column.width);
            column.read(member)?.to_numbers(numbers);
        }
        Ok(())
    }

    pub fn write(&self, member: &mut Member, mut row: &[f64]) -> Result {
        for column in &self.columns {
            let numbers;
            (numbers, row) = row.split_at(column.width);
            column.write(member, numbers)?;
        }
        Ok(())
    }
}
