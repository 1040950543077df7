//! Single parts of a scene.

use carom::scene::part;
use carom::{Attractor, Bounds, Shape, Table};

use crate::{BALL, description, world};

#[test]
fn a_part_reads_back_as_it_was_written() {
    let shapes = [Shape::arc(2.0, 0.1, 3.0).offset([1.0, 0.3]), Shape::rectangle([1.0, 2.0]).corner_radius(0.1)];
    assert_eq!(part::read_shapes(&part::write_shapes(&shapes)).unwrap(), shapes);
    let bounds = Bounds::new([0.1, 0.2], [3.0, 4.0]).friction(0.3).reflect_acceleration(true);
    assert_eq!(part::read_bounds(&part::write_bounds(&bounds)).unwrap(), bounds);
    let table = Table::new(9.81).friction(0.0);
    assert_eq!(part::read_table(&part::write_table(&table)).unwrap(), table);
    let attractors = [Attractor::new([1.0, 2.0], -3.0).radius(0.5)];
    assert_eq!(part::read_attractors(&part::write_attractors(&attractors)).unwrap(), attractors);
}

#[test]
fn a_refused_body_is_blamed_from_its_own_root_and_takes_its_list_with_it() {
    let mut world = world("{}");
    let before = description(&world);
    let bad = r#"{"shape": {"type": "circle", "radius": -1}}"#;
    assert_eq!(part::add_bodies(&mut world, bad).unwrap_err().field(), "shape.radius");
    assert_eq!(part::add_bodies(&mut world, &format!("[{{{BALL}}}, {bad}]")).unwrap_err().field(), "[1].shape.radius");
    assert_eq!(description(&world), before);
}

#[test]
fn a_joint_takes_its_bodies_as_handles_or_from_its_text() {
    let mut world = world("{}");
    let ids = part::add_bodies(&mut world, &format!(r#"[{{{BALL}}}, {{"name": "base", {BALL}}}]"#)).unwrap();
    let first =
        part::add_joint(&mut world, r#"{"type": "weld", "anchor": [1, 0]}"#, Some((ids[0], Some(ids[1])))).unwrap();
    let text = part::write_joint(&world, first).unwrap();
    assert_eq!(text, r#"{"type": "weld", "a": 0, "b": "base", "anchor": [1.0, 0.0]}"#);
    let second = part::add_joint(&mut world, &text, None).unwrap();
    assert_eq!(part::write_joint(&world, second).unwrap(), text);
}
