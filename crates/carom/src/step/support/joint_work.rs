//! The work that joints do in a step, for the energy account.

use crate::body::{Bodies, Flags};
use crate::joint::{End, Joints, Law, Motion, Part};
use crate::step::solver_bodies::SolverBodies;
use crate::step::tally::Tally;

/// Call when the solver has finished, and the bodies still have the paths of their flights.
pub(super) fn add_joint_work(tally: &mut Tally, bodies: &Bodies, joints: &Joints, solved: &SolverBodies, dt: f64) {
    let halfway = |end: &End| {
        let (flight, moved) = (end.flight(bodies), Motion::read(solved.shift[end.index]));
        // The flight's spin has half of what torques add to it already.
        let due = Motion { angular: bodies.forces(end.index).spin_due, ..Motion::default() };
        let velocity = flight.plus(Motion::read(solved.velocity[end.index]).plus(due, -1.0), 0.5);
        (end.frame(bodies, 0.0).moved(moved.plus(flight, dt).times(0.5)), velocity)
    };
    for slot in joints.in_order().filter(|&slot| joints.is_at_work(slot)) {
        let (joint, ends) = (&joints.records[slot], joints.records[slot].ends(bodies));
        if !ends.iter().any(|end| end.moves) {
            continue;
        }
        let [(frame_a, a), (frame_b, b)] = [&ends[0], &ends[1]].map(halfway);
        let driven = |end: &End, velocity| {
            if bodies.properties[end.index].is(Flags::KINEMATIC) { velocity } else { Motion::default() }
        };
        let span = joint.centered(&ends[0], &ends[1]).span(&frame_a, &frame_b);
        for (part, force) in joint.parts().into_iter().zip(joints.loads[slot].forces) {
            let Some(Part { coordinate, law }) = part else { continue };
            let jacobian = span.jacobian(coordinate);
            let rate = jacobian.rate(a, b);
            tally.motors -= force * jacobian.rate(driven(&ends[0], a), driven(&ends[1], b)) * dt;
            match law {
                Law::Motor { speed: 0.0, .. } => tally.friction -= force * rate * dt,
                Law::Motor { .. } => tally.motors += force * rate * dt,
                Law::Spring { rest, stiffness, damping, .. } => {
                    // A stiff damper has stopped its bodies early in the step, and then only its force tells how much it took.
                    let resisting = -(force + stiffness * (span.value(coordinate) - rest));
                    tally.damping += (resisting * rate).max(0.0).min(damping * rate * rate) * dt;
                }
                Law::Limit { .. } => tally.any_limit |= force != 0.0,
                Law::Lock { .. } | Law::Steady => {}
            }
        }
    }
}
