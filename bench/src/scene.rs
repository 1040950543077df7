//! Scenes that every engine can express exactly: in metres with +y up, unturned at the start, and of one material,
//! so that no engine's rule for mixing two materials matters.

use serde::{Deserialize, Serialize};

pub type V = [f64; 2];

pub const DOWN: V = [0.0, -9.8];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Scene {
    pub gravity: V,
    /// Walls from the origin to this corner.
    pub room: Option<V>,
    pub restitution: f64,
    pub friction: f64,
    pub sleep: bool,
    pub bodies: Vec<Body>,
    pub hinges: Vec<Hinge>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Dynamic,
    Static,
    Kinematic,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Body {
    pub kind: Kind,
    pub shapes: Vec<Shape>,
    pub position: V,
    pub velocity: V,
    pub spin: f64,
    pub density: f64,
    /// Never turns.
    pub upright: bool,
    /// Asks a peer for continuous collision with moving bodies too, which Carom gives every body.
    pub bullet: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Shape {
    Circle {
        radius: f64,
    },
    Box {
        size: V,
        offset: V,
        angle: f64,
    },
    Capsule {
        a: V,
        b: V,
        radius: f64,
    },
    Segment {
        a: V,
        b: V,
    },
    /// Convex and anticlockwise, with no more than eight corners.
    Polygon {
        points: Vec<V>,
    },
}

/// Joins body `a` to body `b`, or to the world, at a point of the world.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Hinge {
    pub a: usize,
    pub b: Option<usize>,
    pub anchor: V,
}

impl Shape {
    pub fn rectangle(size: V) -> Shape {
        Shape::Box { size, offset: [0.0; 2], angle: 0.0 }
    }
}

/// The point at a distance and an angle from the origin.
pub fn polar(distance: f64, angle: f64) -> V {
    [distance * angle.cos(), distance * angle.sin()]
}

impl Body {
    pub fn compound(kind: Kind, shapes: Vec<Shape>, position: V) -> Body {
        Body { kind, shapes, ..Body::ball(1.0, position, [0.0; 2]) }
    }

    pub fn new(shape: Shape, position: V) -> Body {
        Body {
            kind: Kind::Dynamic,
            shapes: vec![shape],
            position,
            velocity: [0.0; 2],
            spin: 0.0,
            density: 1.0,
            upright: false,
            bullet: false,
        }
    }

    pub fn ball(radius: f64, position: V, velocity: V) -> Body {
        Body { velocity, ..Body::new(Shape::Circle { radius }, position) }
    }

    /// The radius, if this is a ball.
    pub fn radius(&self) -> Option<f64> {
        match self.shapes[..] {
            [Shape::Circle { radius }] => Some(radius),
            _ => None,
        }
    }

    /// A point of the world at the start, from the body's origin.
    pub fn local(&self, point: V) -> V {
        [point[0] - self.position[0], point[1] - self.position[1]]
    }
}

impl Scene {
    /// For engines without bounds: makes the room four static boxes, each as thick as the room's longer side.
    pub fn build_walls(&mut self) {
        let Some([width, height]) = self.room.take() else { return };
        let thick = width.max(height);
        let (flat, upright) = ([width + 2.0 * thick, thick], [thick, height + 2.0 * thick]);
        for (size, position) in [
            (flat, [width / 2.0, -thick / 2.0]),
            (flat, [width / 2.0, height + thick / 2.0]),
            (upright, [-thick / 2.0, height / 2.0]),
            (upright, [width + thick / 2.0, height / 2.0]),
        ] {
            self.bodies.push(Body { kind: Kind::Static, ..Body::new(Shape::rectangle(size), position) });
        }
    }
}
