//! The hits that speculative contacts took, which are told like any others.
//!
//! Each is at the instant when its flight would have closed the gap, and has the impulse that would have stopped its two
//! bodies there, were they alone.

use crate::Vec2;
use crate::body::{Bodies, Flags};
use crate::simd::Quad;
use crate::step::contacts::shape_row::{self, Axis, Both};
use crate::step::contacts::{Contacts, Hit, Home, ball_row};
use crate::step::context::Step;
use crate::step::handover::is_a_landing;
use crate::step::solver_bodies::SolverBodies;
use crate::threads::Collected;
use crate::tolerance::KEEP_MARGIN;

/// Contacts in one job.
const GRAIN: usize = 128;

/// A point of a row, as the step began.
struct Approach {
    normal: Axis<f32>,
    /// From the centre of `a` along the normal.
    reach: f32,
    gap: f32,
    rate: f32,
    /// As a share of the reduced mass.
    mass: f32,
}

fn approaches(contacts: &Contacts, home: Home) -> [Option<Approach>; 2] {
    match home {
        Home::Balls(place) => {
            use ball_row::*;
            let field = contacts.balls.fields(place);
            let normal = Axis { x: field(NORMAL_X), y: field(NORMAL_Y), arm_a: 0.0, arm_b: 0.0 };
            [Some(Approach { normal, reach: field(RADIUS_A), gap: field(GAP), rate: field(RATE), mass: 1.0 }), None]
        }
        Home::Shapes(place) => shape_row::POINTS.map(|at| {
            use shape_row::*;
            let field = |offset: usize| contacts.shapes.fields(place)(at + offset);
            (field(RATE) < 0.0).then(|| Approach {
                normal: Axis {
                    x: field(NORMAL_X),
                    y: field(NORMAL_Y),
                    arm_a: field(NORMAL_ARM_A),
                    arm_b: field(NORMAL_ARM_B),
                },
                reach: field(TANGENT_ARM_A),
                gap: field(GAP),
                rate: field(RATE),
                mass: field(NORMAL_MASS),
            })
        }),
        Home::Dormant(_) => [None, None],
    }
}

/// Adds to `hits` those of the contacts that were [expected to land](Contacts::expect_landing) and did so hard. Call it after
/// the substeps, while the paths are still the flights.
pub(super) fn find_landings(
    step: &Step,
    bodies: &Bodies,
    contacts: &Contacts,
    solved: &SolverBodies,
    hits: &mut Collected<Hit>,
) {
    step.executor.gather(contacts.landing.chunks(GRAIN), hits, |expected, hits| {
        hits.extend(
            expected
                .iter()
                .filter_map(|&contact| landing(bodies, contacts, contacts.home(contact), solved, step.environment.dt)),
        );
    });
}

fn landing(bodies: &Bodies, contacts: &Contacts, home: Home, solved: &SolverBodies, dt: f64) -> Option<Hit> {
    let pair = contacts.pair(bodies, home);
    let ((a, b), near) = (pair.bodies(), (KEEP_MARGIN * pair.size(bodies)) as f32);
    let shifts: [Quad; 2] = [solved.shift[a], solved.shift[b]];
    let lands = |Approach { normal, gap, rate, .. }: &Approach| {
        let unhindered = gap + rate * dt as f32;
        *rate < 0.0 && unhindered < 0.0 && unhindered + Both { a: shifts[0], b: shifts[1] }.along(*normal) < near
    };
    let landed = approaches(contacts, home).into_iter().flatten().filter(lands);
    let Approach { normal, reach, gap, rate, mass } =
        landed.min_by(|first, second| first.rate.total_cmp(&second.rate))?;
    let (direction, speed) = (Vec2::from_f32([normal.x, normal.y]), -f64::from(rate));
    (is_a_landing(bodies, &pair, speed, direction, dt) && bodies.properties[a].is(Flags::HEAPED)).then(|| {
        let time = (f64::from(gap) / speed).clamp(0.0, dt);
        let point = bodies.path[a].position_at(time) + direction * f64::from(reach)
            - direction.perp() * f64::from(normal.arm_a);
        Hit { time, pair, point, normal: direction, impulse: speed * f64::from(mass) * pair.reduced_mass(bodies) }
    })
}
