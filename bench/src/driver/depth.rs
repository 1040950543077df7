//! How deeply a scene's moving shapes overlap, worked out with no engine's help.

use carom_bench::State;
use carom_bench::scene::{Kind, Scene, Shape, V};

/// A convex core in the world, and a radius around it.
struct Hull {
    body: usize,
    corners: Vec<V>,
    radius: f64,
}

/// Where a point of a body has come to.
pub fn place(state: &State, [x, y]: V) -> V {
    let (sin, cos) = state.angle.sin_cos();
    [state.position[0] + cos * x - sin * y, state.position[1] + sin * x + cos * y]
}

impl Hull {
    fn new(body: usize, shape: &Shape, state: &State) -> Hull {
        let (corners, radius) = match *shape {
            Shape::Circle { radius } => (vec![[0.0; 2]], radius),
            Shape::Capsule { a, b, radius } => (vec![a, b], radius),
            Shape::Segment { a, b } => (vec![a, b], 0.0),
            Shape::Polygon { ref points } => (points.clone(), 0.0),
            Shape::Box { size: [width, height], offset, angle } => {
                let corner = |[x, y]: V| place(&State { position: offset, angle, ..*state }, [x * width, y * height]);
                ([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(corner).to_vec(), 0.0)
            }
        };
        Hull { body, corners: corners.into_iter().map(|corner| place(state, corner)).collect(), radius }
    }

    /// The furthest that it reaches along a unit direction.
    fn reach(&self, [u, v]: V) -> f64 {
        self.corners.iter().map(|[x, y]| x * u + y * v).fold(f64::NEG_INFINITY, f64::max) + self.radius
    }

    fn normals(&self) -> impl Iterator<Item = V> {
        let sides = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        sides.map(|(from, to)| [to[1] - from[1], from[0] - to[0]])
    }

    /// The least move that parts the two, which is along a face's normal or from a corner to a corner.
    fn depth(&self, other: &Hull) -> f64 {
        let across = self.corners.iter().flat_map(|[x, y]| other.corners.iter().map(move |[u, v]| [u - x, v - y]));
        let axes = self.normals().chain(other.normals().map(|[x, y]| [-x, -y])).chain(across);
        let units = axes.filter(|&axis| axis != [0.0; 2]).map(|[x, y]| [x, y].map(|part| part / x.hypot(y)));
        units.map(|[x, y]| self.reach([x, y]) + other.reach([-x, -y])).fold(f64::INFINITY, f64::min)
    }
}

/// Every overlap of two dynamic bodies' shapes, and a zero.
pub fn depths(scene: &Scene, states: &[State]) -> Vec<f64> {
    let dynamic = scene.bodies.iter().zip(states).enumerate().filter(|(_, (body, _))| body.kind == Kind::Dynamic);
    let hulls =
        dynamic.flat_map(|(index, (body, state))| body.shapes.iter().map(move |it| Hull::new(index, it, state)));
    let mut hulls = Vec::from_iter(hulls.map(|hull| (-hull.reach([-1.0, 0.0]), hull)));
    hulls.sort_by(|first, second| first.0.total_cmp(&second.0));
    let mut depths = vec![0.0];
    for (index, (_, hull)) in hulls.iter().enumerate() {
        let [right, top, bottom] = [[1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].map(|direction| hull.reach(direction));
        let beside = hulls[index + 1..].iter().take_while(|(left, _)| *left <= right).map(|(_, other)| other);
        let near = beside.filter(|other| other.reach([0.0, -1.0]) >= -top && other.reach([0.0, 1.0]) >= -bottom);
        let others = near.filter(|other| other.body != hull.body);
        depths.extend(others.map(|other| hull.depth(other)).filter(|&depth| depth >= 0.0));
    }
    depths
}
