//! Mistakes are typed errors that name their cause, and leave the world as it was.

mod common;
use carom::{Body, BodyId, BodyType, Bounds, Error, ErrorValue, Joint, Shape, Table, World};
use common::*;

#[test]
fn a_bad_body_is_refused_by_its_field() {
    let mut world = room(10.0, 10.0, G);
    world.add(ball(5.0, 5.0).name("taken")).unwrap();
    let hash = world.hash();
    let good = || ball(2.0, 2.0).name("new");
    for (body, field) in [
        (Body::circle(0.0), "radius"),
        (Body::circle(f64::NAN), "radius"),
        (Body::circle(5.1), "shape"),
        (Body::new(Shape::segment([0.0, 0.0], [1.0, 0.0])), "shape"),
        (good().mass(-1.0), "mass"),
        (good().density(f64::INFINITY), "density"),
        (good().restitution(1.5), "restitution"),
        (good().friction(-0.1), "friction"),
        (good().at([f64::NAN, 0.0]), "position"),
        (good().velocity([0.0, 1e300]), "velocity"),
        (good().linear_damping(-1.0), "linear_damping"),
        (good().one_way([0.0, 0.0]), "one_way"),
        (good().body_type(BodyType::Static).velocity([1.0, 0.0]), "velocity"),
        (good().name("taken"), "name"),
    ] {
        assert_eq!(world.add(body).unwrap_err().field(), Some(field));
        assert_eq!((world.body_count(), world.find("new"), world.hash()), (1, None, hash));
    }
    assert!(matches!(world.add(good().mass(0.0)), Err(Error::NotPositive { field: "mass", .. })));
    assert_eq!(
        world.add(good().restitution(2.0)).unwrap_err().to_string(),
        "restitution must be from 0 to 1, but is 2"
    );
}

#[test]
fn a_bad_setting_or_edit_changes_nothing() {
    let mut world = room(10.0, 10.0, G);
    let id = world.add(ball(5.0, 5.0)).unwrap();
    let mut untouched = world.clone();
    assert_eq!(world.set_bounds(Some(Bounds::new([5.0, 0.0], [1.0, 9.0]))), Err(Error::InsideOutBounds));
    assert!(matches!(world.set_bounds(Some(Bounds::new([0.0, 0.0], [0.9, 9.0]))), Err(Error::TooBigForBounds { .. })));
    assert!(matches!(world.set_gravity([0.0, f64::NAN]), Err(Error::NotFinite { field: "gravity", .. })));
    let results = [
        world.set_dt(0.0),
        world.set_threads(0),
        world.set_table(Some(Table::new(-1.0))),
        world.advance(f64::NAN).map(drop),
        world.advance(-1.0).map(drop),
        world.predict(1e12, &[id]).map(drop),
        world.explode([0.0, 0.0], -1.0, 1.0),
        world.drag(id, [0.0, 0.0]),
        world.body_mut(id).unwrap().set_radius(6.0),
        world.body_mut(id).unwrap().set_mass(0.0),
        world.body_mut(id).unwrap().set_shapes([]),
        world.body_mut(id).unwrap().apply_force_at([1.0, 0.0], [f64::NAN, 0.0]),
    ];
    assert!(results.iter().all(Result::is_err), "{results:?}");
    run(&mut world, 2.0);
    run(&mut untouched, 2.0);
    assert_eq!(world.hash(), untouched.hash());
}

#[test]
fn a_handle_stays_dead_when_its_place_is_taken() {
    let mut world = World::new();
    let dead = world.add(ball(0.0, 0.0).name("ball")).unwrap();
    world.remove(dead).unwrap();
    let alive = world.add(ball(0.0, 0.0).name("ball").user(7)).unwrap();
    for id in [dead, BodyId::from_bits(0), BodyId::from_bits(1), BodyId::from_bits(u64::MAX)] {
        assert_eq!(world.remove(id), Err(Error::DeadBody));
        assert!(world.body(id).is_err() && world.body_mut(id).is_err() && !world.contains(id));
    }
    assert_eq!((world.find("ball"), get(&world, BodyId::from_bits(alive.to_bits())).user()), (Some(alive), 7));
}

#[test]
fn a_broken_rule_has_a_code_and_values_as_well_as_its_words() {
    let mut world = World::new();
    let body = world.add(ball(0.0, 0.0)).unwrap();
    let error = world.add_joint(Joint::hinge(body, None, [0.0, 0.0]).max_force(1.0)).unwrap_err();
    assert!(matches!(error, Error::Invalid { field: "max_force", cause: "applies only to a servo or a tire", .. }));
    assert_eq!(error.to_string(), "max_force applies only to a servo or a tire");
    assert_eq!(error.code(), "only_for_types");
    let types = ErrorValue::List(vec!["servo".into(), "tire".into()]);
    assert_eq!(error.values(), [("field", ErrorValue::Text("max_force".into())), ("types", types)]);
}
