//! `fill` and `repeat`: many bodies from one entry.
//!
//! Only integer arithmetic, `+ − × ÷`, the square root and `libm` are used, so a seed gives the same bits everywhere.

use std::f64::consts::TAU;

use super::cause;
use super::error::Fault;
use super::format::fields::{rectangle, required};
use super::format::{BodySpec, FillSpec, Pair, RepeatSpec, ShapeSpec};
use super::limits::{MAX_COPIED_PARTS, MAX_COPIED_TEXT, MAX_FILLS};
use crate::error::check;
use crate::error::phrase::Phrase;
use crate::limits::{MAX_BODIES, MAX_MAGNITUDE, MAX_MASS, MAX_POLYGON_POINTS, MIN_LENGTH, MIN_MASS};
use crate::math::Rotation;
use crate::shape::Form;
use crate::{BodyId, Filter, Pose, Shape, Vec2, World};

/// A fill chooses among this many places for each body, where there is room, so that it doesn't look like a grid.
const PLACES_PER_BODY: f64 = 4.0;

/// Even a small fill has this many places, so that a few obstacles leave it some.
const FEWEST_PLACES: f64 = 256.0;

/// What the entries seen so far will make, counted before any of it is made.
pub struct Census {
    bodies: usize,
    parts: usize,
    fills: usize,
}

impl Census {
    /// Starts from a number of bodies, which includes one for each entry.
    pub fn new(bodies: usize) -> Result<Census, Fault> {
        within("", bodies, MAX_BODIES, too_many_bodies)?;
        Ok(Census { bodies, parts: 0, fills: 0 })
    }

    pub fn count(&mut self, spec: &BodySpec) -> Result<(), Fault> {
        let (field, copies, colors) = match (&spec.fill, &spec.repeat) {
            (None, None) => return Ok(()),
            (Some(_), Some(_)) => return Err(Fault::new("repeat", cause::conflicting_fields("fill", "repeat"))),
            (Some(fill), None) => ("fill", required(fill.count, "count").map(|count| count as f64), &fill.colors),
            (None, Some(repeat)) => ("repeat", Rows::new(repeat).map(|rows| rows.total()), &repeat.colors),
        };
        let copies = copies.map_err(|fault| fault.under(field))? as usize;
        let parts: usize = spec.shape_specs().iter().map(parts_of).sum();
        let own_colors = spec.shape_specs().iter().flat_map(|shape| &shape.color);
        let image = spec.sprite.iter().flat_map(|sprite| &sprite.image);
        let texts = colors.iter().flatten().chain(&spec.name).chain(&spec.color).chain(own_colors).chain(image);
        self.bodies = (self.bodies - 1).saturating_add(copies);
        self.parts = self.parts.saturating_add(copies.saturating_mul(parts));
        self.fills += usize::from(spec.fill.is_some());
        within(field, self.bodies, MAX_BODIES, too_many_bodies)?;
        within(field, self.parts, MAX_COPIED_PARTS, cause::too_many_copied_parts)?;
        within(field, self.fills, MAX_FILLS, cause::too_many_fills)?;
        within(field, texts.map(String::len).max().unwrap_or(0), MAX_COPIED_TEXT, cause::copied_text_too_long)
    }
}

/// The shape itself, and its points.
fn parts_of(shape: &ShapeSpec) -> usize {
    let points: usize = shape.points.iter().chain(shape.holes.iter().flatten()).map(Vec::len).sum();
    1 + points + shape.sides.unwrap_or(0).min(MAX_POLYGON_POINTS as u64) as usize
}

fn within(path: &str, count: usize, limit: usize, cause: fn(u64) -> Phrase) -> Result<(), Fault> {
    if count <= limit { Ok(()) } else { Err(Fault::new(path, cause(limit as u64))) }
}

fn too_many_bodies(limit: u64) -> Phrase {
    crate::error::cause::too_many("bodies", limit)
}

/// Adds the bodies of one entry that a [`Census`] has passed, and appends their handles to `ids`. It uses up `spec`.
pub fn add(world: &mut World, spec: &mut BodySpec, ids: &mut Vec<BodyId>) -> Result<(), Fault> {
    match (spec.fill.take(), spec.repeat.take()) {
        (Some(fill), _) => scatter(&mut Copier::new(world, spec, &fill.colors, ids), &fill),
        (_, Some(repeat)) => lay_out(&mut Copier::new(world, spec, &repeat.colors, ids), &repeat),
        _ => add_one(world, spec, 1.0, ids),
    }
}

fn add_one(world: &mut World, spec: &BodySpec, scale: f64, ids: &mut Vec<BodyId>) -> Result<(), Fault> {
    ids.push(world.add(spec.to_body(scale)?).map_err(|error| spec.blame(error, scale))?);
    Ok(())
}

/// Adds `copy` again and again as its caller alters it, naming and colouring each.
struct Copier<'a> {
    world: &'a mut World,
    copy: &'a mut BodySpec,
    /// What the copies' names begin with.
    name: Option<String>,
    colors: &'a [String],
    ids: &'a mut Vec<BodyId>,
    made: usize,
}

impl<'a> Copier<'a> {
    fn new(
        world: &'a mut World,
        copy: &'a mut BodySpec,
        colors: &'a Option<Vec<String>>,
        ids: &'a mut Vec<BodyId>,
    ) -> Self {
        Copier { world, name: copy.name.take(), copy, colors: colors.as_deref().unwrap_or_default(), ids, made: 0 }
    }

    /// The colour is that of the band in which `place` of `places` falls.
    fn add(&mut self, position: Vec2, scale: f64, place: u64, places: u64) -> Result<(), Fault> {
        self.copy.position = Some(position.into());
        self.copy.name = self.name.as_ref().map(|name| format!("{name}-{}", self.made));
        if let Some(color) = self.colors.get((place * self.colors.len() as u64 / places) as usize) {
            self.copy.color = Some(color.clone());
        }
        self.made += 1;
        add_one(self.world, self.copy, scale, self.ids)
    }
}

/// The lengths of a repeat's rows.
struct Rows {
    first: f64,
    growth: f64,
    count: f64,
}

impl Rows {
    fn new(repeat: &RepeatSpec) -> Result<Rows, Fault> {
        let first = required(repeat.count, "count")? as f64;
        let count = check::range("rows", repeat.rows.map_or(1.0, |rows| rows as f64), 1.0, MAX_BODIES as f64)?;
        let rows = Rows { first, count, growth: check::number("row_growth", repeat.row_growth.unwrap_or(0.0))? };
        if rows.growth != libm::trunc(rows.growth) {
            Err(Fault::new("row_growth", cause::fractional_row_growth()))
        } else if count > 1.0 && first.min(rows.length(count - 1.0)) < 1.0 {
            Err(Fault::new("rows", cause::empty_row()))
        } else {
            Ok(rows)
        }
    }

    fn length(&self, row: f64) -> f64 {
        self.first + self.growth * row
    }

    fn total(&self) -> f64 {
        self.count * (self.first + self.length(self.count - 1.0)) / 2.0
    }
}

fn lay_out(copier: &mut Copier<'_>, repeat: &RepeatSpec) -> Result<(), Fault> {
    let plan = || -> Result<_, Fault> {
        let rows = Rows::new(repeat)?;
        let row_step = if rows.count > 1.0 { required(repeat.row_step, "row_step")? } else { Pair::default() };
        Ok((rows, check::vector("step", required(repeat.step, "step")?)?, check::vector("row_step", row_step)?))
    };
    let (rows, step, row_step) = plan().map_err(|fault| fault.under("repeat"))?;
    let origin = Vec2::from(copier.copy.position.unwrap_or_default());
    for row in 0..rows.count as u64 {
        let length = rows.length(row as f64) as u64;
        for column in 0..length {
            let (place, places) = if rows.count > 1.0 { (row, rows.count as u64) } else { (column, length) };
            copier.add(origin + row_step * row as f64 + step * column as f64, 1.0, place, places)?;
        }
    }
    Ok(())
}

/// SplitMix64 (Steele, Lea and Flood, 2014).
struct Random(u64);

impl Random {
    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn between(&mut self, Pair([least, most]): Pair) -> f64 {
        least + (most - least) * ((self.bits() >> 11) as f64 / (1u64 << 53) as f64)
    }

    /// `base` plus a vector in any direction whose length is in `range`.
    fn stray(&mut self, base: Option<Pair>, range: Option<Pair>) -> Option<Pair> {
        let Some(range) = range else { return base };
        let turn = Rotation::new(self.between(Pair([0.0, TAU])));
        Some((Vec2::from(base.unwrap_or_default()) + turn.apply(Vec2::new(self.between(range), 0.0))).into())
    }
}

/// A rectangle cut into cells, each with room for one copy at any angle, and a random place in each.
struct Cells {
    min: Vec2,
    size: Vec2,
    columns: u64,
    count: u64,
    /// How far an unscaled copy reaches from its origin.
    reach: f64,
    scale: Pair,
    seed: u64,
}

impl Cells {
    fn new([min, max]: [Vec2; 2], bodies: u64, reach: f64, scale: Pair, seed: u64) -> Cells {
        let extent = max - min;
        let [most_columns, most_rows] =
            [extent.x, extent.y].map(|length| libm::floor(length / (2.0 * reach * scale.0[1])));
        let wanted = (PLACES_PER_BODY * bodies as f64).max(FEWEST_PLACES);
        let columns = libm::ceil((wanted * extent.x / extent.y).sqrt()).min(wanted).min(most_columns).max(1.0);
        let rows = libm::ceil(wanted / columns).min(most_rows);
        let columns = libm::ceil(wanted / rows).min(most_columns);
        let size = Vec2::new(extent.x / columns, extent.y / rows);
        let count = if rows > 0.0 { columns as u64 * rows as u64 } else { 0 };
        Cells { min, size, columns: columns as u64, count, reach, scale, seed }
    }

    /// The position and the scale of the copy that `cell` would hold.
    fn place(&self, cell: u64) -> (Vec2, f64) {
        let mut random = Random(self.seed ^ Random(cell).bits());
        let scale = random.between(self.scale);
        let reach = self.reach * scale;
        let mut along = |index: u64, size: f64| index as f64 * size + random.between(Pair([reach, size - reach]));
        let offset = Vec2::new(along(cell % self.columns, self.size.x), along(cell / self.columns, self.size.y));
        (self.min + offset, scale)
    }

    /// Whether that copy would miss every solid body of the world.
    fn is_clear(&self, cell: u64, world: &World) -> bool {
        world.body_count() == 0 || {
            let (position, scale) = self.place(cell);
            let (reach, solid) = (Shape::circle(self.reach * scale), Filter::default().sensors(false));
            // A size that the query refuses is refused again, with its field, when the copy is added.
            !world.overlapping(&reach, Pose::new(position, 0.0), solid).is_ok_and(|found| !found.is_empty())
        }
    }
}

/// Checks a fill's ranges, and gives its rectangle.
fn check_fill(fill: &FillSpec, world: &World) -> Result<[Vec2; 2], Fault> {
    for (field, range, least, most) in [
        ("scale", fill.scale, MIN_LENGTH, MAX_MAGNITUDE),
        ("mass", fill.mass, MIN_MASS, MAX_MASS),
        ("speed", fill.speed, 0.0, MAX_MAGNITUDE),
        ("acceleration", fill.acceleration, 0.0, MAX_MAGNITUDE),
        ("angle", fill.angle, -MAX_MAGNITUDE, MAX_MAGNITUDE),
        ("angular_velocity", fill.angular_velocity, -MAX_MAGNITUDE, MAX_MAGNITUDE),
    ] {
        let Some(Pair([first, second])) = range else { continue };
        if check::range(field, first, least, most)? > check::range(field, second, least, most)? {
            return Err(Fault::new(field, cause::crossed_range()));
        }
    }
    let bounds = world.bounds();
    rectangle(fill.min.or(bounds.map(|bounds| bounds.min.into())), fill.max.or(bounds.map(|bounds| bounds.max.into())))
}

fn scatter(copier: &mut Copier<'_>, fill: &FillSpec) -> Result<(), Fault> {
    let original = &*copier.copy;
    if original.position.is_some() {
        return Err(Fault::new("position", cause::fill_with_position()));
    }
    let region = check_fill(fill, copier.world).map_err(|fault| fault.under("fill"))?;
    let form = Form::new(original.to_shapes(1.0)?).map_err(|error| original.blame(error, 1.0))?;
    let count = fill.count.unwrap_or(0);
    let mut random = Random(fill.seed.unwrap_or(0));
    let scale = fill.scale.unwrap_or(Pair([1.0, 1.0]));
    let cells = Cells::new(region, count, form.radius + form.centroid.length(), scale, random.bits());

    let clear: Vec<u64> = (0..cells.count).filter(|&cell| cells.is_clear(cell, copier.world)).collect();
    if (clear.len() as u64) < count {
        return Err(Fault::new("fill.count", cause::fill_too_crowded(clear.len() as u64)));
    }

    let BodySpec { velocity, acceleration, mass, angle, angular_velocity, .. } = *original;
    // Selection sampling: every subset of the cells is as likely, and they come in order.
    for (passed, &cell) in clear.iter().enumerate() {
        let made = copier.made as u64;
        if random.bits() % (clear.len() - passed) as u64 >= count - made {
            continue;
        }
        let copy = &mut *copier.copy;
        copy.velocity = random.stray(velocity, fill.speed);
        copy.acceleration = random.stray(acceleration, fill.acceleration);
        let mut vary = |base: Option<f64>, range: Option<Pair>| range.map(|range| random.between(range)).or(base);
        copy.mass = vary(mass, fill.mass);
        copy.angle = vary(angle, fill.angle);
        copy.angular_velocity = vary(angular_velocity, fill.angular_velocity);
        let (position, scale) = cells.place(cell);
        copier.add(position, scale, made, count)?;
    }
    Ok(())
}
