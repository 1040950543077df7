//! Carom, through its public API and with its default settings.

use carom::{Body, BodyId, BodyType, Bounds, Filter, Joint, Shape, World};
use carom_bench::games::Stage;
use carom_bench::scene::{self, Kind, Scene, V};
use carom_bench::{DT, Engine, Job, SnapshotCost, State, seconds};
use peak_alloc::PeakAlloc;

/// Counts the bytes in use, for the figures on memory.
#[global_allocator]
pub static HEAP: PeakAlloc = PeakAlloc;

pub struct Carom {
    pub world: World,
}

impl Carom {
    pub fn new(job: &Job) -> Result<Carom, carom::Error> {
        let scene = &job.scene;
        let mut world =
            World::builder().gravity(scene.gravity).dt(DT).sleep(scene.sleep).threads(job.threads).build()?;
        world.set_bounds(scene.room.map(|corner| Bounds::new([0.0; 2], corner)))?;
        let add = |given| world.add(body(given, scene));
        let ids: Vec<BodyId> = scene.bodies.iter().map(add).collect::<Result<_, _>>()?;
        for hinge in &scene.hinges {
            world.add_joint(Joint::hinge(ids[hinge.a], hinge.b.map(|b| ids[b]), hinge.anchor))?;
        }
        Ok(Carom { world })
    }
}

fn body(given: &scene::Body, scene: &Scene) -> Body {
    let body_type = match given.kind {
        Kind::Dynamic => BodyType::Dynamic,
        Kind::Static => BodyType::Static,
        Kind::Kinematic => BodyType::Kinematic,
    };
    let body = match given.radius() {
        Some(radius) => Body::circle(radius),
        None => Body::compound(given.shapes.iter().map(shape).collect::<Vec<_>>()),
    };
    body.body_type(body_type)
        .at(given.position)
        .velocity(given.velocity)
        .angular_velocity(given.spin)
        .density(given.density)
        .fixed_rotation(given.upright)
        .restitution(scene.restitution)
        .friction(scene.friction)
}

fn shape(given: &scene::Shape) -> Shape {
    match *given {
        scene::Shape::Circle { radius } => Shape::circle(radius),
        scene::Shape::Box { size, offset, angle } => Shape::rectangle(size).offset(offset).angle(angle),
        scene::Shape::Capsule { a, b, radius } => Shape::capsule(a, b, radius),
        scene::Shape::Segment { a, b } => Shape::segment(a, b),
        scene::Shape::Polygon { ref points } => Shape::polygon(points.clone()),
    }
}

impl Engine for Carom {
    fn step(&mut self) {
        self.world.step();
    }

    fn states(&self) -> Vec<State> {
        let states = self.world.bodies().map(|body| State {
            position: body.position().into(),
            angle: body.angle(),
            velocity: body.velocity().into(),
            spin: body.angular_velocity(),
        });
        states.collect()
    }

    fn cast_ray(&self, origin: V, translation: V) -> Option<f64> {
        let hit = self.world.cast_ray(origin, translation, Filter::default()).expect("the rays are finite");
        hit.map(|hit| hit.fraction)
    }

    fn snapshot_cost(&mut self) -> Option<SnapshotCost> {
        let before = HEAP.current_usage();
        let mut snapshot = self.world.snapshot();
        let bytes = HEAP.current_usage() - before;
        // Snapshots share what hasn't changed, so each save and each restore follows a step.
        let (mut save_seconds, mut restore_seconds) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..5 {
            self.world.step();
            save_seconds = save_seconds.min(seconds(|| self.world.snapshot_into(&mut snapshot)));
            self.world.step();
            let restore = || self.world.restore(&snapshot).expect("it is this world's snapshot");
            restore_seconds = restore_seconds.min(seconds(restore));
        }
        Some(SnapshotCost { save_seconds, restore_seconds, bytes })
    }
}

impl Stage for Carom {
    type Handle = BodyId;

    fn add(&mut self, given: &scene::Body, job: &Job) -> BodyId {
        self.world.add(body(given, &job.scene)).expect("a game's bodies are valid")
    }

    fn add_hinge(&mut self, [a, b]: [&BodyId; 2], anchor: V, limit: f64) {
        self.world.add_joint(Joint::hinge(*a, *b, anchor).limits(-limit, limit)).expect("the bodies are alive");
    }

    fn remove(&mut self, body: BodyId) {
        self.world.remove(body).expect("the body is alive");
    }

    fn position(&self, body: &BodyId) -> V {
        self.world.body(*body).expect("the body is alive").position().into()
    }

    fn velocity(&self, body: &BodyId) -> V {
        self.world.body(*body).expect("the body is alive").velocity().into()
    }

    fn set_velocity(&mut self, body: &BodyId, velocity: V) {
        self.world.body_mut(*body).expect("the body is alive").set_velocity(velocity).expect("the velocity is finite");
    }
}
