//! Carom is a 2D physics engine whose bounces are exact.
//!
//! Free flight is the exact parabola, and impacts happen at their true instant, in order, with nothing tunnelling. The
//! same world, with no settings touched, also holds a still pile, a stack or a hinged machine, in pixels or in metres.
//! The same calls give the same bits on any machine and any number of threads.
//!
//! ```
//! use carom::{Body, Bounds, EventType, World};
//!
//! let room = Bounds::new([0.0, 0.0], [1280.0, 720.0]);
//! let mut world = World::builder().gravity([0.0, 1200.0]).bounds(room).build()?;
//! let ball = world.add(Body::circle(70.0).at([120.0, 100.0]).velocity([120.0, 262.0]).restitution(0.8))?;
//!
//! for _frame in 0..144 {
//!     world.advance(1.0 / 144.0)?;
//!     for event in world.events().iter().filter(|event| event.event_type == EventType::Hit) {
//!         println!("a hit of {} at {} s", event.impulse, event.time);
//!     }
//!     let pose = world.body(ball)?.interpolated_pose();
//!     assert!(pose.position.y < 720.0);
//! }
//! # Ok::<(), carom::Error>(())
//! ```
//!
//! Lengths are in any one unit, time is in seconds, and angles are in radians from +x toward +y. There is no "up":
//! gravity says where down is.
//!
//! | To | See |
//! | --- | --- |
//! | make a world and step it | [`World`], [`WorldBuilder`], [`Bounds`], [`Table`] |
//! | add, read and change bodies | [`Body`], [`Shape`], [`BodyRef`], [`BodyMut`] |
//! | join them, or keep them from meeting | [`Joint`], [`PairRule`] |
//! | add water, wind or forces at a distance | [`Fluid`], [`Attractor`], [`WorldBuilder::gravitation`], [`Body::charge`] |
//! | make a blob, a rope or a cloth | [`SoftBody`] |
//! | learn what happened | [`Event`], [`Contact`], [`EnergyAccount`], [`Stats`] |
//! | ask what is where, or move a character | [`World::cast_ray`], [`Filter`], [`World::move_character`] |
//! | go back, or look ahead | [`Snapshot`], [`World::predict`] |
//!
//! # Features
//!
//! - `scene` (default): reading and writing scene files.
//! - `threads` (default): stepping on more than one thread.
//! - `mint`: conversions between [`Vec2`] and other maths libraries.
//! - `js`: does nothing.

mod body;
mod collide;
mod environment;
mod error;
mod joint;
pub mod limits;
mod lists;
mod math;
mod query;
mod reuse;
#[cfg(feature = "scene")]
pub mod scene;
mod shape;
mod simd;
mod soft;
mod step;
mod threads;
mod tolerance;
mod tree;
mod world;

pub use body::{Body, BodyId, BodyType, PairRule, Sprite};
pub use environment::{Attractor, Bounds, Fluid, Table};
pub use error::{Error, ErrorValue, Result};
pub use joint::{Joint, JointId, JointType, Motor};
pub use math::{Pose, Vec2};
pub use query::{CastHit, Character, Contact, Filter, Nearest, Slide};
pub use shape::{Geometry, Outline, Shape, ShapeProperties};
pub use soft::{SoftBody, SoftBodyId, SoftBodyType};
pub use step::{Event, EventGroups, EventType, Stats};
pub use world::{
    BodyMut, BodyRef, Energy, EnergyAccount, JointMut, JointRef, Prediction, Query, Snapshot, SoftBodyMut, SoftBodyRef,
    World, WorldBuilder,
};
#[doc(hidden)]
pub use world::{InstructionSet, lanes_available};
