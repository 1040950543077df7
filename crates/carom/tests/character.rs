//! Characters on floors, slopes, steps and platforms, each as a box and as a capsule 1 wide and 2 tall.

use carom::{Body, BodyType, Character, Filter, Pose, Shape, Slide, Vec2, World};

/// A little more than the skin that a character keeps around it.
const NEAR: f64 = 0.003;

struct Walker {
    world: World,
    shape: Shape,
    character: Character,
    position: Vec2,
}

fn fixed(shape: Shape) -> Body {
    Body::new(shape).body_type(BodyType::Static)
}

fn upright() -> Character {
    Character::new([0.0, 1.0])
}

/// Both shapes, with their feet at the origin, before and after the level's first step.
fn walkers(level: &[Body], character: Character) -> impl Iterator<Item = Walker> {
    let shapes = [Shape::rectangle([1.0, 2.0]), Shape::capsule([0.0, -0.5], [0.0, 0.5], 0.5)];
    shapes.into_iter().flat_map(move |shape| {
        [0, 1].map(|steps| {
            let mut world = World::new();
            level.iter().for_each(|body| _ = world.add(body.clone()).unwrap());
            (0..steps).for_each(|_| world.step());
            Walker { world, shape: shape.clone().offset([0.0, 1.0]), character, position: Vec2::ZERO }
        })
    })
}

impl Walker {
    fn go(&mut self, translation: impl Into<Vec2>) -> Slide {
        let pose = Pose::new(self.position, 0.0);
        let slide =
            self.world.move_and_slide(&self.shape, pose, translation, self.character, Filter::default()).unwrap();
        self.position = slide.position;
        slide
    }

    /// Walks under a little gravity, and says whether it stayed on the ground. It never overlaps anything.
    fn walk(&mut self, pace: f64, frames: usize) -> bool {
        let frame = |_| {
            let on_ground = self.go([pace, -0.01]).ground.is_some();
            assert_eq!(
                self.world.overlapping(&self.shape, Pose::new(self.position, 0.0), Filter::default()),
                Ok(vec![])
            );
            on_ground
        };
        (0..frames).map(frame).filter(|&on_ground| on_ground).count() == frames
    }

    #[track_caller]
    fn assert_at(&self, x: f64, y: f64, within: f64) {
        assert!(
            (self.position - Vec2::new(x, y)).length() < within,
            "{:?} at {:?}",
            self.shape.geometry(),
            self.position
        );
    }
}

#[test]
fn a_character_crosses_tiles_at_full_speed_and_stops_at_a_wall() {
    let mut level: Vec<Body> = (-1..20).map(|x| fixed(Shape::rectangle([1.0, 1.0])).at([f64::from(x), -0.5])).collect();
    level.push(fixed(Shape::segment([15.0, 0.0], [15.0, 5.0])));
    for mut walker in walkers(&level, upright()) {
        let start = walker.go(Vec2::ZERO).position;
        assert!(walker.walk(0.1, 100));
        assert!((walker.position.x - start.x - 10.0).abs() < 1e-6, "{:?}", walker.position);
        assert!(walker.walk(0.1, 100));
        walker.assert_at(14.5, 0.0, NEAR);
        assert!(walker.go([1000.0, 0.5]).hits.iter().any(|hit| hit.normal.x == -1.0));
        walker.assert_at(14.5, 0.5, NEAR);
    }
}

#[test]
fn a_character_walks_over_a_gentle_hill_without_leaving_it_and_stands_still_on_its_side() {
    let hill = [fixed(Shape::chain([[-2.0, 0.0], [2.0, 0.0], [6.0, 3.0], [8.0, 3.0], [12.0, 0.0], [20.0, 0.0]]))];
    for mut walker in walkers(&hill, upright().snap(0.2)) {
        assert!(walker.walk(0.1, 40));
        let Vec2 { x, y } = walker.position;
        assert!(walker.walk(0.0, 500));
        walker.assert_at(x, y, 1e-9);
        assert!(walker.walk(0.1, 110));
        walker.assert_at(15.0, 0.0, NEAR);
    }
}

#[test]
fn a_slope_past_the_limit_cannot_be_climbed_or_stood_on() {
    let level = [fixed(Shape::polygon([[-9.0, 0.0], [2.0, 0.0], [6.0, 8.0], [6.0, -1.0], [-9.0, -1.0]]))];
    for mut walker in walkers(&level, upright().step_height(0.3)) {
        assert!(walker.walk(0.1, 100));
        assert!(walker.position.y < NEAR && walker.position.x > 1.49, "{:?}", walker.position);
        walker.position = Vec2::new(4.0, 6.0);
        assert!(walker.go([0.0, -2.0]).ground.is_none());
        assert!(walker.go([0.0, -20.0]).ground.is_some() && walker.position.y < NEAR);
    }
}

#[test]
fn a_character_climbs_steps_up_to_its_step_height_and_no_higher() {
    let stairs = [(0.0, 0.0), (2.0, 0.3), (3.0, 0.6), (4.0, 0.9), (8.0, 1.3)];
    let level = stairs.map(|(left, top)| fixed(Shape::rectangle([20.0, 1.0])).at([left + 9.0, top - 0.5]));
    for pace in [0.02, 0.1, 0.4] {
        for mut walker in walkers(&level, upright().step_height(0.35).snap(0.35)) {
            assert!(walker.walk(pace, 500));
            walker.assert_at(6.5, 0.9, 0.02);
            assert!(walker.walk(-pace, (6.4 / pace) as usize));
            walker.assert_at(0.1, 0.0, 0.02);
        }
    }
}

#[test]
fn a_character_jumps_through_a_one_way_platform_and_lands_on_it() {
    let level = [fixed(Shape::rectangle([6.0, 0.2])).at([0.0, 2.9]).one_way([0.0, 1.0])];
    for mut walker in walkers(&level, upright()) {
        assert!((0..40).all(|_| walker.go([0.0, 0.1]).hits.is_empty()));
        assert!(walker.go([0.0, -5.0]).ground.is_some());
        walker.assert_at(0.0, 3.0, NEAR);
        assert!(walker.go([0.0, 1e-3]).ground.is_none());
    }
}

#[test]
fn a_character_that_starts_in_the_ground_is_lifted_out() {
    for mut walker in walkers(&[fixed(Shape::rectangle([9.0, 2.0])).at([0.0, -0.7])], upright()) {
        assert!(walker.go(Vec2::ZERO).ground.is_some());
        walker.assert_at(0.0, 0.3, NEAR);
    }
}

#[test]
fn seen_from_above_a_character_slides_along_a_wall_and_is_held_by_a_wedge() {
    let wedge = [fixed(Shape::chain([[-20.0, -1.0], [30.0, -1.0], [0.0, 9.0]]))];
    for mut walker in walkers(&wedge, Character::new(Vec2::ZERO)) {
        assert!(walker.go([4.0, -3.0]).ground.is_none());
        walker.assert_at(4.0, -1.0, NEAR);
        walker.walk(3.0, 50);
        walker.assert_at(23.7, -1.0, 0.3);
    }
}

#[test]
fn a_bad_character_is_an_error_that_names_the_field() {
    let slide = World::new().move_and_slide(
        &Shape::circle(1.0),
        Pose::default(),
        Vec2::ZERO,
        upright().max_slope(45.0),
        Filter::default(),
    );
    assert_eq!(slide.unwrap_err().field(), Some("max_slope"));
}
