//! The tolerances and budgets that shape the step's physics, each with its reason. A few that only one file uses are there.
//!
//! None is a length or a speed. Lengths are shares of the *size* of a pair, which is about the radius of the smaller of
//! the two that move, and times are shares of the step. So a world behaves the same in any unit.

/// A gap below this share of the size is rounding, and the pair touches.
pub const TOUCH: f64 = 1e-11;

/// A pair that closes by less than this share of the size in a step is not approaching.
pub const STILL: f64 = 1e-9;

/// Impacts within this share of a step happen at one instant. Mirror-image impacts differ by far less.
pub const INSTANT: f64 = 1e-10;

/// A pressed pair becomes a lasting contact this near, so that the solver has it before it overlaps.
pub const CONTACT_MARGIN: f64 = 0.02;

/// A pair that nothing presses must be this near.
pub const IDLE_MARGIN: f64 = 1e-6;

/// A lasting contact is dropped beyond this gap. It is wider than the margin, so that contacts don't flicker.
pub const KEEP_MARGIN: f64 = 0.05;

/// How much deeper a pair whose bounce is over may sink in one step before it is stopped by an impact after all.
pub const SLACK: f64 = 0.1;

/// However it is pushed, a body sinks no deeper than this into what is static. Past 1 it would come out on the far side.
pub const DEEPEST: f64 = 0.5;

/// A pair with less restitution than this is judged as if it had this much, so that a hard dead hit is still exact.
pub const DULL: f64 = 0.25;

/// A perfectly elastic bounce goes on until its flight is this share of a step. Others end at a whole step.
pub const SHORTEST_FLIGHT: f64 = 1.0 / 32.0;

/// A flight shorter than this share of the size counts toward a body's rattle.
pub const RATTLE_FLIGHT: f64 = 0.2;

/// A ball rides an arc by impacts once it turns by more radians than this in a step. The solver loses little below it.
pub const RIDE_TURN: f64 = 0.005;

/// The depth of a riding ball's hops, as a share of its path's radius and at most of its own. Each turns it by about 1°.
pub const HOP_DEPTH: (f64, f64) = (4e-5, 0.01);

/// Rattling impacts that a perfectly elastic body takes before it counts as wedged. A ball that still has room to fly may
/// take the second number: a light one pinned by one 1e8 times heavier needs 31,415.
pub const ELASTIC_RATTLE: (u16, u16) = (200, 50_000);

/// Dead impacts in a step after which a squeezed body gives way to whatever can move. At twice this it is held still.
pub const STRAIN: u16 = 32;

/// Predictions of an impact that a step may make: a floor, and more for each awake body.
pub const PREDICTIONS: (usize, usize) = (1_000_000, 400);

/// A prediction for anything but balls and walls counts as this many, which is about what it costs.
pub const SHAPE_PREDICTION: usize = 16;

/// Pairs of neighbours that a world keeps: a floor, and more for each awake body.
pub const PAIRS: (usize, usize) = (500_000, 24);

/// A body with this many contacts takes on no more deep overlaps with bodies of its own size until those are undone.
pub const CROWD: u32 = 20;

/// The solver's usual number of substeps, and its most.
pub const SUBSTEPS: (usize, usize) = (4, 24);

/// The `load × dt / size` that the usual substeps bear: on average over the bodies, and for the worst of them.
pub const STRAIN_BORNE: (f64, f64) = (1.75, 4.0);

/// Contacts times substeps that a world may spend for the sake of its one most loaded body.
pub const SPARE_EFFORT: f64 = 8000.0;

/// A contact is a spring that would swing this many times a step, at the usual substeps. Any stiffer, and tall stacks sway.
pub const CONTACT_FREQUENCY: f64 = 1.0;

/// The spring's damping ratio: far past critical, so that overlap eases out with no rebound.
pub const CONTACT_DAMPING: f64 = 10.0;

/// The spring is this share of the size deep. Deeper overlap is undone by moving the bodies, which can't give them speed.
pub const SPRING_DEPTH: f64 = 0.04;

/// Unless they are heavily loaded, they are moved by at most this share of the size in a step.
pub const PUSH_OUT: f64 = 0.1;

/// A contact's points are worked out again once its surfaces have moved this share of the size against each other.
/// Until then they are reused, as in Box2D's contact recycling.
pub const DRIFT: f64 = 0.02;

/// The same inside a heap, where bodies grind on each other all the time and no one path is watched.
pub const HEAP_DRIFT: f64 = 0.08;

/// Inside a heap of shapes, rolling is resisted by at least this share of the size times the friction, as the dent of a real
/// contact does. With none, two stones can rock on each other for ever and keep the whole heap awake.
pub const HEAP_ROLLING: f64 = 0.03;

/// A body that is held up may sleep when it moves less than this share of its size in a second.
pub const SLEEP_SPEED: f64 = 0.05;

/// One on a joint could be swinging gently, and must be this still.
pub const SWINGING_SLEEP_SPEED: f64 = 5e-3;

/// One that is alone could be coasting, and must be this still.
pub const COASTING_SLEEP_SPEED: f64 = 1e-4;

/// Seconds that a whole island must be still before it sleeps.
pub const SLEEP_TIME: f64 = 0.5;
