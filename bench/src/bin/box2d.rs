//! Box2D 3.2, with its default four substeps, and without the caps on speed that would change a scene's physics.

use std::ffi::{CStr, c_char};

use boxdd_sys::ffi::*;
use carom_bench::games::Stage;
use carom_bench::scene::{Body, Kind, Scene, Shape, V};
use carom_bench::{DT, Engine, Job, State, measure, serve};

const SUBSTEPS: i32 = 4;

struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
    filter: b2QueryFilter,
}

/// Box2D's own log would go to standard output, into the outcome.
unsafe extern "C" fn log(message: *const c_char) {
    // SAFETY: Box2D passes a C string.
    eprintln!("Box2D: {}", unsafe { CStr::from_ptr(message) }.to_string_lossy().trim());
}

fn main() -> std::io::Result<()> {
    // SAFETY: no world exists yet.
    unsafe { b2SetLogFcn(Some(log)) };
    serve(|job| measure(&mut Box2d::new(job), job))
}

fn vector([x, y]: V) -> b2Vec2 {
    b2Vec2 { x: x as f32, y: y as f32 }
}

fn pair(v: b2Vec2) -> V {
    [v.x.into(), v.y.into()]
}

impl Box2d {
    fn new(job: &Job) -> Box2d {
        let scene = &job.scene;
        // SAFETY: the ids come from this world, which is never destroyed, and Box2D copies each definition.
        unsafe {
            let mut def = b2DefaultWorldDef();
            def.gravity = vector(scene.gravity);
            def.enableSleep = scene.sleep;
            def.maximumLinearSpeed = 1e9;
            def.workerCount = job.threads as i32;
            if job.tuned {
                def.restitutionThreshold = 0.0;
            }
            let world = b2CreateWorld(&def);
            let bodies: Vec<_> = scene.bodies.iter().map(|body| add_body(world, body, scene, job.tuned)).collect();
            let ground = b2CreateBody(world, &b2DefaultBodyDef());
            for hinge in &scene.hinges {
                let mut def = b2DefaultRevoluteJointDef();
                def.base.bodyIdA = hinge.b.map_or(ground, |b| bodies[b]);
                def.base.localFrameA.p = vector(hinge.b.map_or(hinge.anchor, |b| scene.bodies[b].local(hinge.anchor)));
                def.base.bodyIdB = bodies[hinge.a];
                def.base.localFrameB.p = vector(scene.bodies[hinge.a].local(hinge.anchor));
                b2CreateRevoluteJoint(world, &def);
            }
            Box2d { world, bodies, filter: b2DefaultQueryFilter() }
        }
    }
}

fn add_body(world: b2WorldId, body: &Body, scene: &Scene, tuned: bool) -> b2BodyId {
    // SAFETY: as in `Box2d::new`.
    unsafe {
        let mut def = b2DefaultBodyDef();
        def.type_ = match body.kind {
            Kind::Dynamic => b2BodyType_b2_dynamicBody,
            Kind::Static => b2BodyType_b2_staticBody,
            Kind::Kinematic => b2BodyType_b2_kinematicBody,
        };
        def.position = vector(body.position);
        def.isBullet = body.bullet || tuned && body.kind == Kind::Dynamic;
        def.motionLocks.angularZ = body.upright;
        def.allowFastRotation = tuned || body.radius().is_some();
        let id = b2CreateBody(world, &def);

        let mut def = b2DefaultShapeDef();
        def.density = body.density as f32;
        def.material.friction = scene.friction as f32;
        def.material.restitution = scene.restitution as f32;
        for shape in &body.shapes {
            match *shape {
                Shape::Circle { radius } => {
                    b2CreateCircleShape(id, &def, &b2Circle { center: vector([0.0; 2]), radius: radius as f32 })
                }
                Shape::Box { size, offset, angle } => {
                    let (size, turn) = (vector(size), b2Rot { c: angle.cos() as f32, s: angle.sin() as f32 });
                    b2CreatePolygonShape(id, &def, &b2MakeOffsetBox(size.x / 2.0, size.y / 2.0, vector(offset), turn))
                }
                Shape::Capsule { a, b, radius } => {
                    let capsule = b2Capsule { center1: vector(a), center2: vector(b), radius: radius as f32 };
                    b2CreateCapsuleShape(id, &def, &capsule)
                }
                Shape::Segment { a, b } => {
                    b2CreateSegmentShape(id, &def, &b2Segment { point1: vector(a), point2: vector(b) })
                }
                Shape::Polygon { ref points } => {
                    let points = Vec::from_iter(points.iter().copied().map(vector));
                    let hull = b2ComputeHull(points.as_ptr(), points.len() as i32);
                    b2CreatePolygonShape(id, &def, &b2MakePolygon(&hull, 0.0))
                }
            };
        }
        // After the shapes, so that this is the velocity of the centre of mass.
        b2Body_SetLinearVelocity(id, vector(body.velocity));
        b2Body_SetAngularVelocity(id, body.spin as f32);
        id
    }
}

impl Engine for Box2d {
    fn step(&mut self) {
        // SAFETY: the world is alive.
        unsafe { b2World_Step(self.world, DT as f32, SUBSTEPS) }
    }

    fn states(&self) -> Vec<State> {
        // SAFETY: the scene's bodies are never removed.
        let state = |&id: &b2BodyId| unsafe {
            let turn = b2Body_GetRotation(id);
            State {
                position: pair(b2Body_GetPosition(id)),
                angle: turn.s.atan2(turn.c).into(),
                velocity: pair(b2Body_GetLinearVelocity(id)),
                spin: b2Body_GetAngularVelocity(id).into(),
            }
        };
        self.bodies.iter().map(state).collect()
    }

    fn cast_ray(&self, origin: V, translation: V) -> Option<f64> {
        // SAFETY: the world is alive and between steps.
        let result = unsafe { b2World_CastRayClosest(self.world, vector(origin), vector(translation), self.filter) };
        result.hit.then_some(result.fraction.into())
    }
}

/// A body that is alive: only `add` makes one, it can't be copied, and `remove` uses it up.
struct Handle(b2BodyId);

impl Stage for Box2d {
    type Handle = Handle;

    fn add(&mut self, body: &Body, job: &Job) -> Handle {
        Handle(add_body(self.world, body, &job.scene, job.tuned))
    }

    fn add_hinge(&mut self, [a, b]: [&Handle; 2], anchor: V, limit: f64) {
        let local = |body: &Handle| vector([0, 1].map(|axis| anchor[axis] - self.position(body)[axis]));
        // SAFETY: the handles' bodies are alive, and the world is between steps.
        unsafe {
            let mut def = b2DefaultRevoluteJointDef();
            (def.base.bodyIdA, def.base.localFrameA.p) = (b.0, local(b));
            (def.base.bodyIdB, def.base.localFrameB.p) = (a.0, local(a));
            (def.enableLimit, def.lowerAngle, def.upperAngle) = (true, -limit as f32, limit as f32);
            b2CreateRevoluteJoint(self.world, &def);
        }
    }

    fn remove(&mut self, body: Handle) {
        // SAFETY: a handle's body is alive, and the world is between steps.
        unsafe { b2DestroyBody(body.0) }
    }

    fn position(&self, body: &Handle) -> V {
        // SAFETY: a handle's body is alive.
        pair(unsafe { b2Body_GetPosition(body.0) })
    }

    fn velocity(&self, body: &Handle) -> V {
        // SAFETY: a handle's body is alive.
        pair(unsafe { b2Body_GetLinearVelocity(body.0) })
    }

    fn set_velocity(&mut self, body: &Handle, velocity: V) {
        // SAFETY: a handle's body is alive, and the world is between steps.
        unsafe { b2Body_SetLinearVelocity(body.0, vector(velocity)) }
    }
}
