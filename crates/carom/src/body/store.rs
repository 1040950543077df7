//! All the bodies of a world.
//!
//! What a step reads lies in arrays by *index*, which is the body's place in this layout and changes now and then:
//!
//! ```text
//! ground | four walls | solid static bodies | static sensors | sleeping bodies | awake bodies, in spatial order
//! ```
//!
//! A step walks only the last range. The rest lies in [`Record`]s by *slot*, which a handle names and never changes.

use super::{Activity, Body, BodyId, Drive, Flags, Outline, Outlines, Scenery, Solid, Weight};
use crate::lanes::prefetch;
use crate::limits::MAX_BODIES;
use crate::math::{Path, Rotation, Transform};
use crate::reuse::{make_room, reusable};
use crate::room::Room;
use crate::shape::{Form, Piece};
use crate::{Bounds, Error, Pose, Result, Vec2};
use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

/// The index and slot of the first wall. Before it is the ground, which joints hold on to and spare lanes point at.
pub(crate) const FIRST_WALL: usize = 1;
/// The index and slot of the first of the user's bodies.
pub(crate) const FIRST_BODY: usize = 5;
/// In place of an index or a slot: the body was removed.
pub(crate) const GONE: u32 = u32::MAX;

/// What few bodies have. Shared between a world and its snapshots.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Details {
    pub name: Option<Arc<str>>,
    pub color: Option<Box<str>>,
    pub one_way: Option<Vec2>,
    pub surface_speed: f64,
    pub rolling_resistance: f64,
}

static NO_DETAILS: Details =
    Details { name: None, color: None, one_way: None, surface_speed: 0.0, rolling_resistance: 0.0 };

#[derive(Clone)]
pub(crate) struct Record {
    generation: u32,
    pub index: u32,
    /// Its place in the roster. Of two bodies, the one added first has the lower rank.
    pub rank: u32,
    /// Sleepers with the same number wake together.
    pub island: u32,
    pub user: u64,
    pub weight: Weight,
    /// `None` for a ball.
    pub form: Option<Arc<Form>>,
    details: Option<Arc<Details>>,
}

impl Record {
    const VACANT: Record = Record {
        generation: 0,
        index: GONE,
        rank: 0,
        island: 0,
        user: 0,
        weight: Weight::Density(1.0),
        form: None,
        details: None,
    };
}

reusable! {
    pub(crate) struct Bodies {
        pub path: Vec<Path>,
        pub solid: Vec<Solid>,
        pub activity: Vec<Activity>,
        /// The centre of mass and angle when the last step began.
        pub previous: Vec<Pose>,
        pub first_moving: usize,
        pub first_awake: usize,
        /// Removed bodies that still hold an index.
        pub dead: usize,
        /// Whether any body has ever been more than a ball.
        pub has_forms: bool,
        /// Whether any body has ever been kinematic.
        pub has_kinematics: bool,

        pub records: Vec<Record>,
        /// By slot, and only as long as the last body that needs one.
        drives: Vec<Drive>,
        /// The present angles of the bodies that aren't balls: by slot, and only as long as the last of them.
        rotations: Vec<Rotation>,
        vacant: Vec<u32>,
        /// Slots in the order that the bodies were added, with `GONE` for those since removed.
        roster: Vec<u32>,
        count: usize,
        names: HashMap<Arc<str>, BodyId>,

        pub outlines: Outlines,
        pub scenery: Arc<Scenery>,
        /// A static body was added, changed or removed since `scenery` was built.
        pub scenery_is_stale: bool,
    }
}

impl Default for Bodies {
    fn default() -> Bodies {
        let mut bodies = Bodies {
            path: vec![Path::default(); FIRST_BODY],
            solid: vec![Solid::default(); FIRST_BODY],
            activity: vec![Activity::default(); FIRST_BODY],
            previous: vec![Pose::default(); FIRST_BODY],
            first_moving: FIRST_BODY,
            first_awake: FIRST_BODY,
            dead: 0,
            has_forms: false,
            has_kinematics: false,
            records: vec![Record::VACANT; FIRST_BODY],
            drives: Vec::new(),
            rotations: vec![Rotation::IDENTITY; FIRST_BODY],
            vacant: Vec::new(),
            roster: Vec::new(),
            count: 0,
            names: HashMap::new(),
            outlines: Outlines::default(),
            scenery: Arc::default(),
            scenery_is_stale: false,
        };
        for index in 0..FIRST_BODY {
            (bodies.solid[index].slot, bodies.records[index].index) = (index as u32, index as u32);
        }
        bodies
    }
}

impl Bodies {
    /// How many indices are in use.
    pub fn len(&self) -> usize {
        self.path.len()
    }

    /// How many bodies the user has.
    pub fn count(&self) -> usize {
        self.count
    }

    /// May hold a few removed bodies, flagged `DEAD`.
    pub fn awake(&self) -> Range<usize> {
        self.first_awake..self.len()
    }

    /// Whether all the awake bodies are sure to be dynamic. A loop that then leaves `solid` unread moves half the memory.
    pub fn all_dynamic(&self) -> bool {
        !self.has_kinematics && self.dead == 0
    }

    /// Whether there are too many for the processor's nearer caches, so that fetching them ahead pays.
    #[inline]
    pub fn outgrow_cache(&self) -> bool {
        self.len() > 4096
    }

    /// Starts to fetch what a contact or an impact reads of a body.
    #[inline]
    pub fn warm(&self, index: usize) {
        prefetch(&self.path, index);
        prefetch(&self.solid, index);
        prefetch(&self.activity, index);
    }

    pub fn asleep(&self) -> Range<usize> {
        self.first_moving..self.first_awake
    }

    pub fn index(&self, id: BodyId) -> Result<usize> {
        let record = self.records.get(id.slot as usize).filter(|_| id.slot as usize >= FIRST_BODY);
        let alive = record.filter(|record| record.generation == id.generation && record.index != GONE);
        alive.map(|record| record.index as usize).ok_or(Error::DeadBody)
    }

    #[inline]
    pub fn id(&self, index: usize) -> BodyId {
        BodyId { slot: self.solid[index].slot, generation: self.record(index).generation }
    }

    pub fn find(&self, name: &str) -> Option<BodyId> {
        self.names.get(name).copied()
    }

    /// The indices of the user's bodies, in the order that they were added.
    pub fn in_order(&self) -> impl Iterator<Item = usize> + Clone {
        self.roster.iter().filter(|&&slot| slot != GONE).map(|&slot| self.records[slot as usize].index as usize)
    }

    #[inline]
    pub fn record(&self, index: usize) -> &Record {
        &self.records[self.solid[index].slot as usize]
    }

    #[inline]
    pub fn record_mut(&mut self, index: usize) -> &mut Record {
        &mut self.records[self.solid[index].slot as usize]
    }

    #[inline]
    pub fn form(&self, index: usize) -> Option<&Form> {
        self.record(index).form.as_deref()
    }

    pub fn details(&self, index: usize) -> &Details {
        self.record(index).details.as_deref().unwrap_or(&NO_DETAILS)
    }

    pub fn drive(&self, index: usize) -> &Drive {
        self.drives.get(self.solid[index].slot as usize).unwrap_or(&Drive::NONE)
    }

    /// Whether any body may be flagged `DRIVEN`.
    pub fn has_drives(&self) -> bool {
        !self.drives.is_empty()
    }

    /// Flags the body `DRIVEN`, and returns its drive with what the drive works on.
    pub fn drive_mut(&mut self, index: usize) -> (&mut Drive, &Solid, &mut Path) {
        let slot = self.solid[index].slot as usize;
        if self.drives.len() <= slot {
            self.drives.resize(slot + 1, Drive::NONE);
        }
        self.solid[index].flags.set(Flags::DRIVEN, true);
        (&mut self.drives[slot], &self.solid[index], &mut self.path[index])
    }

    /// Whether it moves, or its surface does.
    pub fn is_moving(&self, index: usize) -> bool {
        let belt = self.solid[index].is(Flags::SPECIAL_SURFACE) && self.details(index).surface_speed != 0.0;
        belt || self.path[index].velocity != Vec2::ZERO || self.path[index].spin != 0.0
    }

    /// The centre of mass in the body's own frame.
    pub fn centroid(&self, index: usize) -> Vec2 {
        self.form(index).map_or(Vec2::ZERO, |form| form.centroid)
    }

    /// The pose of the body's origin, given that of its centre of mass.
    pub fn origin(&self, index: usize, center: Pose) -> Pose {
        let centroid = self.centroid(index);
        if centroid == Vec2::ZERO { center } else { Pose::new(center.transform(-centroid), center.angle) }
    }

    pub fn pose(&self, index: usize) -> Pose {
        self.origin(index, Pose::new(self.path[index].position, self.path[index].angle))
    }

    /// Puts the body's origin at `pose`, with no motion to interpolate.
    pub fn set_pose(&mut self, index: usize, pose: Pose) {
        let centroid = self.centroid(index);
        let center = if centroid == Vec2::ZERO { pose.position } else { pose.transform(centroid) };
        (self.path[index].position, self.path[index].angle) = (center, pose.angle);
        self.previous[index] = Pose::new(center, pose.angle);
        self.refresh_rotation(index);
    }

    #[inline]
    pub fn refresh_rotation(&mut self, index: usize) {
        if !self.solid[index].is(Flags::BALL) {
            let slot = self.solid[index].slot as usize;
            if self.rotations.len() <= slot {
                self.rotations.resize(slot + 1, Rotation::IDENTITY);
            }
            self.rotations[slot] = Rotation::new(self.path[index].angle);
        }
    }

    /// Places the body's pieces, between steps or at the start of one.
    #[inline]
    pub fn transform(&self, index: usize) -> Transform {
        let solid = &self.solid[index];
        let rotation = if solid.is(Flags::BALL) { Rotation::IDENTITY } else { self.rotations[solid.slot as usize] };
        Transform { position: self.path[index].position, rotation }
    }

    /// Places the body's pieces at an instant of a step.
    #[inline(always)]
    pub fn transform_at(&self, index: usize, time: f64) -> Transform {
        let (path, solid) = (&self.path[index], &self.solid[index]);
        let turned = !solid.is(Flags::BALL) && !solid.is_static() && path.angle_at(time) != self.previous[index].angle;
        if turned {
            path.transform_at(time)
        } else {
            Transform { position: path.position_at(time), ..self.transform(index) }
        }
    }

    #[inline]
    pub fn piece_count(&self, index: usize) -> u32 {
        let compound = self.solid[index].is(Flags::COMPOUND).then(|| self.form(index)).flatten();
        compound.map_or(1, |form| form.pieces.len() as u32)
    }

    /// One convex piece, about the centre of mass. During a step, a static body's come with their seams.
    pub fn piece(&self, index: usize, piece: u32) -> Cow<'_, Piece> {
        self.kept_piece(index, piece).map_or_else(|| Cow::Owned(Piece::circle(self.solid[index].radius)), Cow::Borrowed)
    }

    /// The same without moving a piece about, which is dear. A ball's is made in `spare`.
    #[inline]
    pub fn piece_in<'a>(&'a self, index: usize, piece: u32, spare: &'a mut Option<Piece>) -> &'a Piece {
        self.kept_piece(index, piece).unwrap_or_else(|| spare.insert(Piece::circle(self.solid[index].radius)))
    }

    #[inline]
    fn kept_piece(&self, index: usize, piece: u32) -> Option<&Piece> {
        if let Some(welded) = self.scenery.piece(index, piece).filter(|_| !self.scenery_is_stale) {
            return Some(welded);
        }
        // A ball's record isn't worth fetching.
        if self.solid[index].is(Flags::BALL) { None } else { Some(&self.form(index)?.pieces[piece as usize]) }
    }

    #[inline(never)]
    pub fn piece_size(&self, index: usize, piece: u32) -> f64 {
        self.piece(index, piece).size()
    }

    /// The body's area, and its inertia for each unit of mass. On a table a ball is a sphere.
    pub fn area_and_gyration(&self, index: usize, room: &Room) -> (f64, f64) {
        let square = self.solid[index].radius * self.solid[index].radius;
        let ball = (std::f64::consts::PI * square, if room.table.is_some() { 0.4 } else { 0.5 } * square);
        self.form(index).map_or(ball, |form| (form.area, form.gyration))
    }

    pub fn refresh_mass(&mut self, index: usize, room: &Room) {
        let (area, gyration) = self.area_and_gyration(index, room);
        let mass = self.record(index).weight.mass(area);
        let solid = &mut self.solid[index];
        solid.inverse_mass = if solid.is(Flags::DYNAMIC) { 1.0 / mass } else { 0.0 };
        let turns = solid.is(Flags::DYNAMIC) && !solid.is(Flags::FIXED_ROTATION);
        solid.inverse_inertia = if turns { solid.inverse_mass / gyration } else { 0.0 };
    }

    /// Gives the body new geometry, and puts its origin at `pose`.
    pub fn set_outline(&mut self, index: usize, outline: Outline, pose: Pose, room: &Room) {
        let (radius, size, form) = match outline {
            Outline::Ball(radius) => (radius, radius, None),
            Outline::Form(form) => (form.radius, form.pieces.iter().map(Piece::size).fold(0.0, f64::max), Some(form)),
        };
        let solid = &mut self.solid[index];
        (solid.radius, solid.size) = (radius, size);
        solid.flags.set(Flags::BALL, form.is_none());
        solid.flags.set(Flags::COMPOUND, form.as_ref().is_some_and(|form| form.pieces.len() > 1));
        self.has_kinematics |= solid.is(Flags::KINEMATIC);
        self.has_forms |= form.is_some();
        self.record_mut(index).form = form;
        self.set_pose(index, pose);
        self.refresh_mass(index, room);
    }

    /// The name must be free or already the body's own.
    pub fn set_details(&mut self, index: usize, details: Details) {
        if let Some(old) = self.details(index).name.clone() {
            self.names.remove(&old);
        }
        if let Some(name) = &details.name {
            self.names.insert(name.clone(), self.id(index));
        }
        let special = details.one_way.is_some() || details.surface_speed != 0.0 || details.rolling_resistance > 0.0;
        self.solid[index].flags.set(Flags::SPECIAL_SURFACE, special);
        self.record_mut(index).details = (details != NO_DETAILS).then(|| Arc::new(details));
    }

    /// Into the room, in the order of [`Bounds::walls`].
    #[inline]
    pub fn wall_normal(index: usize) -> Vec2 {
        [Vec2::new(1.0, 0.0), Vec2::new(-1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(0.0, -1.0)][index - FIRST_WALL]
    }

    /// Without bounds the four bodies stay, but as nothing that can be hit.
    pub fn set_walls(&mut self, bounds: Option<&Bounds>) {
        (FIRST_WALL..FIRST_BODY).for_each(|index| self.solid[index].flags.set(Flags::WALL, bounds.is_some()));
        let Some(bounds) = bounds else { return };
        for (index, point) in (FIRST_WALL..).zip(bounds.walls()) {
            self.path[index].position = point;
            self.records[index].form.get_or_insert_with(|| {
                Arc::new(Form { pieces: vec![Piece::half_plane(Bodies::wall_normal(index))], ..Form::default() })
            });
            self.solid[index].set_material(bounds.restitution, bounds.friction);
        }
    }

    /// Checks a body and appends it to the awake range, whatever its type. Returns its index.
    pub fn add(&mut self, body: Body, room: &Room) -> Result<usize> {
        if self.count == MAX_BODIES {
            return Err(Error::TooMany { field: "bodies", limit: MAX_BODIES });
        }
        body.check()?;
        if let Some(name) = body.name.as_ref().filter(|name| self.find(name).is_some()) {
            return Err(Error::NameTaken(name.clone()));
        }
        let outline = self.outlines.make(body.shapes, body.body_type, room.bounds.as_ref())?;

        let index = self.len();
        make_room(&mut self.path, index + 1);
        make_room(&mut self.solid, index + 1);
        make_room(&mut self.activity, index + 1);
        make_room(&mut self.previous, index + 1);
        make_room(&mut self.records, FIRST_BODY + self.count + 1);
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.records.push(Record::VACANT);
            self.records.len() as u32 - 1
        });
        let record = &mut self.records[slot as usize];
        (record.index, record.rank, record.user, record.weight) =
            (index as u32, self.roster.len() as u32, body.user, body.weight);
        self.roster.push(slot);
        self.count += 1;

        let mut solid = Solid::default();
        (solid.slot, solid.layers, solid.mask) = (slot, body.layers, body.mask);
        solid.set_body_type(body.body_type);
        solid.set_material(body.restitution, body.friction);
        solid.flags.set(Flags::SENSOR, body.sensor);
        solid.flags.set(Flags::FIXED_ROTATION, body.fixed_rotation);
        self.solid.push(solid);
        self.path.push(Path { velocity: body.velocity, spin: body.angular_velocity, ..Path::default() });
        self.activity.push(Activity::default());
        self.previous.push(Pose::default());
        self.set_outline(index, outline, Pose::new(body.position, body.angle), room);

        let (name, color) = (body.name.map(Arc::from), body.color.map(Box::from));
        let Body { one_way, surface_speed, rolling_resistance, .. } = body;
        self.set_details(index, Details { name, color, one_way, surface_speed, rolling_resistance });
        let mut drive = Drive::NONE;
        (drive.acceleration, drive.gravity_scale, drive.roll) = (body.acceleration, body.gravity_scale, body.roll);
        (drive.linear_damping, drive.angular_damping) = (body.linear_damping, body.angular_damping);
        if drive != Drive::NONE {
            *self.drive_mut(index).0 = drive;
        }
        Ok(index)
    }

    /// Frees the handle at once. The index stays, inert, until the next rearrangement.
    pub fn remove(&mut self, index: usize) {
        self.set_details(index, Details::default());
        let slot = self.solid[index].slot;
        let record = &mut self.records[slot as usize];
        self.roster[record.rank as usize] = GONE;
        *record = Record { generation: record.generation.wrapping_add(1), ..Record::VACANT };
        if let Some(drive) = self.drives.get_mut(slot as usize) {
            *drive = Drive::NONE;
        }
        self.vacant.push(slot);
        (self.solid[index], self.path[index]) = (Solid::default(), Path::default());
        self.solid[index].flags = Flags::DEAD | Flags::EDITED | Flags::BALL;
        self.activity[index] = Activity::default();
        self.count -= 1;
        self.dead += 1;
        if self.roster.len() > 2 * self.count {
            self.roster.retain(|&slot| slot != GONE);
            (0..).zip(&self.roster).for_each(|(rank, &slot)| self.records[slot as usize].rank = rank);
        }
    }

    /// Moves the body at `sources[i]` to index `i`, and keeps the first `kept`. Uses up `sources`, a permutation.
    pub fn rearrange(&mut self, sources: &mut [u32], kept: usize) {
        for start in 0..sources.len() {
            let mut here = start;
            while sources[here] != GONE {
                let source = std::mem::replace(&mut sources[here], GONE) as usize;
                if source != start {
                    self.path.swap(here, source);
                    self.solid.swap(here, source);
                    self.activity.swap(here, source);
                    self.previous.swap(here, source);
                    here = source;
                }
            }
        }
        self.path.truncate(kept);
        self.solid.truncate(kept);
        self.activity.truncate(kept);
        self.previous.truncate(kept);
        self.dead = 0;
        (0..kept).for_each(|index| self.record_mut(index).index = index as u32);
    }
}
