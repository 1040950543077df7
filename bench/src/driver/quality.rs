//! What a scene looks like when the clock stops. A fast wrong answer is no win, so this is printed beside each time.

use std::f64::consts::PI;

use carom_bench::State;
use carom_bench::scene::{Hinge, Scene};

use crate::depth::{depths, place};
use crate::table::{error, figure, percentile};

#[derive(Clone, Copy)]
pub enum Quality {
    Energy,
    Overlap,
    /// Of shapes of any kind.
    Depth,
    Sinking,
    Sag,
    Gaps,
}

impl Quality {
    pub fn describe(self, scene: &Scene, end: &[State]) -> String {
        let drops = || scene.bodies.iter().zip(end).map(|(body, state)| body.position[1] - state.position[1]);
        match self {
            Quality::Energy => format!("energy off by {}", error(energy_error(scene, end))),
            Quality::Overlap => format!("overlap {} of a radius", error(percentile(&overlaps(scene, end), 0.99))),
            Quality::Depth => format!("overlap {:.1} mm", 1e3 * percentile(&depths(scene, end), 0.99)),
            Quality::Gaps => {
                format!("hinges open by {} mm", figure((1e6 * gaps(scene, end).fold(0.0, f64::max)).round() / 1e3))
            }
            Quality::Sinking => format!("sank {:.3} m", drops().fold(0.0, f64::max)),
            Quality::Sag => format!("sagged {:.2} m", drops().fold(0.0, f64::max)),
        }
    }
}

/// The change in the kinetic and potential energy of the scene's balls, as a share of what they began with.
pub fn energy_error(scene: &Scene, states: &[State]) -> f64 {
    let (mut before, mut after) = (0.0, 0.0);
    for (body, state) in scene.bodies.iter().zip(states) {
        let Some(radius) = body.radius() else { continue };
        let mass = body.density * PI * radius * radius;
        let energy = |[x, y]: [f64; 2], [u, v]: [f64; 2], spin: f64| {
            let kinetic = (u * u + v * v) / 2.0 + (radius * spin).powi(2) / 4.0;
            mass * (kinetic - scene.gravity[0] * x - scene.gravity[1] * y)
        };
        before += energy(body.position, body.velocity, body.spin);
        after += energy(state.position, state.velocity, state.spin);
    }
    (after / before - 1.0).abs()
}

/// How far the two halves of each hinge have come apart.
pub fn gaps(scene: &Scene, states: &[State]) -> impl Iterator<Item = f64> {
    let gap = |hinge: &Hinge| {
        let anchor_on = |body: usize| place(&states[body], scene.bodies[body].local(hinge.anchor));
        let ([x, y], [u, v]) = (anchor_on(hinge.a), hinge.b.map_or(hinge.anchor, anchor_on));
        (x - u).hypot(y - v)
    };
    scene.hinges.iter().map(gap)
}

/// Every overlap of two balls, or of a ball and a wall, as a share of the smaller radius.
fn overlaps(scene: &Scene, states: &[State]) -> Vec<f64> {
    let balls = scene.bodies.iter().zip(states).filter_map(|(body, state)| Some((state.position, body.radius()?)));
    let mut balls: Vec<_> = balls.collect();
    balls.sort_by(|(p, r), (q, s)| (p[0] - r).total_cmp(&(q[0] - s)));
    let mut depths = vec![0.0];
    for (index, &([x, y], r)) in balls.iter().enumerate() {
        let near = balls[index + 1..].iter().take_while(|([u, _], s)| u - s <= x + r);
        let pairs = near.map(|&([u, v], s)| (r + s - (x - u).hypot(y - v)) / r.min(s));
        let wall = scene.room.map(|[width, height]| (r - x.min(width - x).min(y).min(height - y)) / r);
        depths.extend(pairs.chain(wall).filter(|&depth| depth >= 0.0));
    }
    depths
}
