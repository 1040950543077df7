//! Rapier, with its default four iterations, and without the caps on speed that would change a scene's physics.

use carom_bench::games::Stage;
use carom_bench::scene::{Body, Kind, Shape, V};
use carom_bench::{DT, Engine, Job, SnapshotCost, State, best_seconds, measure, serve};
use rapier2d::prelude::*;

struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

fn main() -> std::io::Result<()> {
    serve(|job| {
        let run = || measure(&mut Rapier::new(job), job);
        // The whole loop runs inside the pool, so that no step pays for a hand-over from the main thread.
        #[cfg(feature = "rapier-parallel")]
        let run = || {
            let pool = rapier2d::rayon::ThreadPoolBuilder::new().num_threads(job.threads).build();
            pool.expect("the threads start").install(run)
        };
        run()
    })
}

fn vector([x, y]: V) -> Vector {
    Vector::new(x as f32, y as f32)
}

fn pair(v: Vector) -> V {
    [v.x.into(), v.y.into()]
}

impl Rapier {
    fn new(job: &Job) -> Rapier {
        let scene = &job.scene;
        let mut world = PhysicsWorld::new();
        world.gravity = vector(scene.gravity);
        world.integration_parameters.dt = DT as f32;
        world.integration_parameters.normalized_max_linear_velocity = Real::MAX;
        world.integration_parameters.warmstart_joints = job.tuned;
        let bodies: Vec<_> = scene.bodies.iter().map(|body| add_body(&mut world, body, job)).collect();
        let ground = world.insert_body(RigidBodyBuilder::fixed());
        for hinge in &scene.hinges {
            let joint = RevoluteJointBuilder::new()
                .local_anchor1(vector(hinge.b.map_or(hinge.anchor, |b| scene.bodies[b].local(hinge.anchor))))
                .local_anchor2(vector(scene.bodies[hinge.a].local(hinge.anchor)))
                .contacts_enabled(false);
            world.insert_impulse_joint(hinge.b.map_or(ground, |b| bodies[b]), bodies[hinge.a], joint);
        }
        Rapier { world, bodies }
    }
}

fn add_body(world: &mut PhysicsWorld, body: &Body, job: &Job) -> RigidBodyHandle {
    let builder = match body.kind {
        Kind::Dynamic => RigidBodyBuilder::dynamic().ccd_enabled(job.tuned || body.bullet),
        Kind::Static => RigidBodyBuilder::fixed(),
        Kind::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
    };
    let builder = if body.upright { builder.lock_rotations() } else { builder };
    let handle = world.insert_body(
        builder
            .translation(vector(body.position))
            .linvel(vector(body.velocity))
            .angvel(body.spin as f32)
            .allow_fast_rotation(job.tuned || body.radius().is_some())
            .can_sleep(job.scene.sleep),
    );
    for shape in &body.shapes {
        let collider = match *shape {
            Shape::Circle { radius } => ColliderBuilder::ball(radius as f32),
            Shape::Box { size, offset, angle } => ColliderBuilder::cuboid(size[0] as f32 / 2.0, size[1] as f32 / 2.0)
                .position(Pose::new(vector(offset), angle as f32)),
            Shape::Capsule { a, b, radius } => {
                ColliderBuilder::capsule_from_endpoints(vector(a), vector(b), radius as f32)
            }
            Shape::Segment { a, b } => ColliderBuilder::segment(vector(a), vector(b)),
            Shape::Polygon { ref points } => {
                ColliderBuilder::convex_polyline(points.iter().copied().map(vector).collect()).expect("it is convex")
            }
        };
        let collider = collider
            .density(body.density as f32)
            .restitution(job.scene.restitution as f32)
            .friction(job.scene.friction as f32);
        world.insert_collider(collider, Some(handle));
    }
    handle
}

impl Engine for Rapier {
    fn step(&mut self) {
        self.world.step_with_events(&(), &());
    }

    fn states(&self) -> Vec<State> {
        let state = |&handle: &RigidBodyHandle| {
            let body = &self.world.bodies[handle];
            State {
                position: pair(body.translation()),
                angle: body.rotation().angle().into(),
                velocity: pair(body.linvel()),
                spin: body.angvel().into(),
            }
        };
        self.bodies.iter().map(state).collect()
    }

    fn cast_ray(&self, origin: V, translation: V) -> Option<f64> {
        // With the normal, which the other engines give too.
        let ray = Ray::new(vector(origin), vector(translation));
        let (_, hit) = self.world.cast_ray_and_get_normal(&ray, 1.0, true, QueryFilter::default())?;
        Some(hit.time_of_impact.into())
    }

    /// Through serde and bincode, into a buffer that is used again.
    fn snapshot_cost(&mut self) -> Option<SnapshotCost> {
        let mut bytes = Vec::new();
        let save_seconds = best_seconds(|| {
            bytes.clear();
            bincode::serialize_into(&mut bytes, &self.world).expect("a world can be saved");
        });
        let restore_seconds = best_seconds(|| self.world = bincode::deserialize(&bytes).expect("and read back"));
        Some(SnapshotCost { save_seconds, restore_seconds, bytes: bytes.len() })
    }
}

impl Stage for Rapier {
    type Handle = RigidBodyHandle;

    fn add(&mut self, body: &Body, job: &Job) -> RigidBodyHandle {
        add_body(&mut self.world, body, job)
    }

    fn add_hinge(&mut self, [a, b]: [&RigidBodyHandle; 2], anchor: V, limit: f64) {
        let local = |body: &RigidBodyHandle| vector(anchor) - vector(self.position(body));
        let joint = RevoluteJointBuilder::new().local_anchor1(local(b)).local_anchor2(local(a));
        self.world.insert_impulse_joint(*b, *a, joint.limits([-limit as f32, limit as f32]).contacts_enabled(false));
    }

    fn remove(&mut self, body: RigidBodyHandle) {
        self.world.remove_body(body);
    }

    fn position(&self, body: &RigidBodyHandle) -> V {
        pair(self.world.bodies[*body].translation())
    }

    fn velocity(&self, body: &RigidBodyHandle) -> V {
        pair(self.world.bodies[*body].linvel())
    }

    fn set_velocity(&mut self, body: &RigidBodyHandle, velocity: V) {
        self.world.bodies[*body].set_linvel(vector(velocity), true);
    }
}
