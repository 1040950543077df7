//! Every property, with the engine's calls that read and set it. Those that are objects cross as JSON.

use carom::scene::{SceneError, part};
use carom::{BodyId, JointId, Motor, SoftBodyId, Vec2};

use super::Access;
use crate::engine::energy_pair;
use crate::fault::{Fault, Result};

pub fn find(owner: &str, name: &str) -> Option<Access> {
    match owner {
        "body" => body(name),
        "joint" => joint(name),
        "soft body" => soft_body(name),
        "world" => world(name),
        _ => None,
    }
}

/// A function from a name to its [`Access`]. `open` and `open_mut` get the owner from a world and a handle's bits.
macro_rules! table {
    (
        fn $table:ident($world:ident, $id:pat) { open: $open:expr, open_mut: $open_mut:expr }
        settings { $($setting:ident: $set:ident),* $(,)? }
        measures { $($measure:ident),* $(,)? }
        $($name:literal { $(get($reader:ident) $read:expr;)? $(set($writer:ident, $value:ident: $type:ty) $write:expr;)? })*
    ) => {
        fn $table(name: &str) -> Option<Access> {
            Some(match name {
                $(stringify!($setting) => Access::new(stringify!($setting))
                    .reading(#[inline(always)] |$world, $id| Ok($open.$setting()))
                    .writing(|$world, $id, value| Ok(($open_mut).$set(value)?)),)*
                $(stringify!($measure) => Access::new(stringify!($measure)).reading(|$world, $id| Ok($open.$measure())),)*
                $($name => Access::new($name)
                    $(.reading(#[inline(always)] |$world, $id| {
                        let $reader = $open;
                        Ok($read)
                    }))?
                    $(.writing(|$world, $id, $value: $type| {
                        let $writer = &mut $open_mut;
                        $write;
                        Ok(())
                    }))?,)*
                _ => return None,
            })
        }
    };
}

fn parse<T>(
    field: &str,
    json: Option<String>,
    read: fn(&str) -> std::result::Result<T, SceneError>,
) -> Result<Option<T>> {
    json.as_deref().map(read).transpose().map_err(Fault::under(field))
}

table! {
    fn body(world, id) { open: world.body(BodyId::from_bits(id))?, open_mut: world.body_mut(BodyId::from_bits(id))? }
    settings {
        angle: set_angle,
        angular_velocity: set_angular_velocity,
        mass: set_mass,
        density: set_density,
        restitution: set_restitution,
        friction: set_friction,
        bumper: set_bumper,
        rolling_resistance: set_rolling_resistance,
        linear_damping: set_linear_damping,
        angular_damping: set_angular_damping,
        gravity_scale: set_gravity_scale,
        charge: set_charge,
        attractor_strength: set_attractor_strength,
        fixed_rotation: set_fixed_rotation,
        sensor: set_sensor,
        sees_static: set_sees_static,
        sees_sensors: set_sees_sensors,
        one_way: set_one_way,
        surface_speed: set_surface_speed,
        layers: set_layers,
        mask: set_mask,
        group: set_group,
        force_threshold: set_force_threshold,
        enabled: set_enabled,
        user: set_user,
        visible: set_visible,
        draw_order: set_draw_order,
        inertia: set_inertia,
        local_center: set_local_center,
    }
    measures { center_of_mass, area, sleeping, touched, was_hit }
    "position" { get(it) it.position(); set(it, value: Vec2) it.set_position(value)?; }
    "velocity" { get(it) it.velocity(); set(it, value: Vec2) it.set_velocity(value)?; }
    "acceleration" { get(it) it.acceleration(); set(it, value: Vec2) it.set_acceleration(value)?; }
    "roll" { get(it) it.roll(); set(it, value: Vec2) it.set_roll(value)?; }
    "radius" { get(it) it.radius(); set(it, value: f64) it.set_radius(value)?; }
    "type" { get(it) it.body_type(); set(it, value: carom::BodyType) it.set_body_type(value)?; }
    "name" { get(it) it.name().map(String::from); set(it, value: Option<String>) it.set_name(value.as_deref())?; }
    "color" { get(it) it.color().map(String::from); set(it, value: Option<String>) it.set_color(value.as_deref())?; }
    "shapes" {
        get(it) part::write_shapes(&it.shapes());
        set(it, json: String) it.set_shapes(part::read_shapes(&json).map_err(Fault::under("shapes"))?)?;
    }
    "sprite" {
        get(it) it.sprite().map(part::write_sprite);
        set(it, json: Option<String>) it.set_sprite(parse("sprite", json, part::read_sprite)?)?;
    }
    "fluid" {
        get(it) it.fluid().map(part::write_fluid);
        set(it, json: Option<String>) it.set_fluid(parse("fluid", json, part::read_fluid)?)?;
    }
    "interpolated_position" { get(it) it.interpolated_pose().position; }
    "interpolated_angle" { get(it) it.interpolated_pose().angle; }
    "energy" { get(it) energy_pair(it.energy()); }
    "soft_body" { get(it) it.soft_body().map(SoftBodyId::to_bits); }
    "drawn_color" { get(it) carom::scene::color_of(&it).to_owned(); }
    "definition" { get(it) part::write_body(&it); }
    "force" { get(it) it.applied().0; set(it, value: Vec2) it.set_force(value)?; }
    "torque" { get(it) it.applied().1; set(it, value: f64) it.set_torque(value)?; }
    "apply_local_force" { set(it, value: Vec2) it.apply_local_force(value)?; }
    "apply_force" { set(it, value: Vec2) it.apply_force(value)?; }
    "apply_torque" { set(it, value: f64) it.apply_torque(value)?; }
    "apply_impulse" { set(it, value: Vec2) it.apply_impulse(value)?; }
    "apply_angular_impulse" { set(it, value: f64) it.apply_angular_impulse(value)?; }
}

table! {
    fn plain_joint(world, id) {
        open: world.joint(JointId::from_bits(id))?, open_mut: world.joint_mut(JointId::from_bits(id))?
    }
    settings {
        length: set_length,
        ratio: set_ratio,
        stiffness: set_stiffness,
        damping: set_damping,
        angular_stiffness: set_angular_stiffness,
        angular_damping: set_angular_damping,
        max_force: set_max_force,
        max_torque: set_max_torque,
        target: set_target,
        limits: set_limits,
        break_force: set_break_force,
        break_torque: set_break_torque,
        collide: set_collide,
    }
    measures { axis, travel, travel_speed, reaction_force, reaction_torque, motor_force }
    "anchor_a" { get(it) it.anchor_a(); set(it, value: Vec2) it.set_anchor_a(value)?; }
    "anchor_b" { get(it) it.anchor_b(); set(it, value: Vec2) it.set_anchor_b(value)?; }
    "motor" {
        get(it) it.motor().map(|motor| [motor.speed, motor.max_force]);
        set(it, value: Option<[f64; 2]>) it.set_motor(value.map(|[speed, max_force]| Motor::new(speed, max_force)))?;
    }
    "type" { get(it) it.joint_type().name().to_owned(); }
    "name" { get(it) it.name().map(String::from); }
    "a" { get(it) it.a().to_bits(); }
    "b" { get(it) it.b().map(BodyId::to_bits); }
    "wheel_a" { get(it) it.wheels().map(|wheels| wheels[0]); }
    "wheel_b" { get(it) it.wheels().map(|wheels| wheels[1]); }
    "interpolated_anchor_a" { get(it) it.interpolated_anchors()[0]; }
    "interpolated_anchor_b" { get(it) it.interpolated_anchors()[1]; }
}

fn joint(name: &str) -> Option<Access> {
    let motor = |world: &carom::World, id| world.joint(JointId::from_bits(id)).map(|joint| joint.motor());
    let speed = Access::new("motor_speed").reading(move |world, id| Ok(motor(world, id)?.map(|motor| motor.speed)));
    let speed = speed.writing(move |world, id, speed| {
        let max_force = motor(world, id)?.map_or(f64::INFINITY, |motor| motor.max_force);
        Ok(world.joint_mut(JointId::from_bits(id))?.set_motor(Some(Motor::new(speed, max_force)))?)
    });
    if name == speed.name { Some(speed) } else { plain_joint(name) }
}

table! {
    fn soft_body(world, id) {
        open: world.soft_body(SoftBodyId::from_bits(id))?, open_mut: world.soft_body_mut(SoftBodyId::from_bits(id))?
    }
    settings { pressure: set_pressure, stiffness: set_stiffness, damping: set_damping }
    measures { thickness, mass, area, position, velocity }
    "type" { get(it) it.soft_body_type().name().to_owned(); }
    "name" { get(it) it.name().map(String::from); }
    "apply_impulse" { set(it, value: Vec2) it.apply_impulse(value)?; }
}

table! {
    fn world(world, _) { open: world, open_mut: *world }
    settings { dt: set_dt, gravitation: set_gravitation, coulomb: set_coulomb }
    measures { time, steps, momentum, angular_momentum }
    "gravity" { get(it) it.gravity(); set(it, value: Vec2) it.set_gravity(value)?; }
    "sleep" { get(it) it.sleep(); set(it, value: bool) it.set_sleep(value); }
    "threads" { get(it) it.threads() as u32; set(it, value: u32) it.set_threads(value as usize)?; }
    "bounds" {
        get(it) it.bounds().as_ref().map(part::write_bounds);
        set(it, json: Option<String>) it.set_bounds(parse("bounds", json, part::read_bounds)?)?;
    }
    "table" {
        get(it) it.table().as_ref().map(part::write_table);
        set(it, json: Option<String>) it.set_table(parse("table", json, part::read_table)?)?;
    }
    "attractors" {
        get(it) part::write_attractors(it.attractors());
        set(it, json: Option<String>) it.set_attractors(&parse("attractors", json, part::read_attractors)?.unwrap_or_default())?;
    }
    "record" {
        get(it) part::write_record(it.record());
        set(it, json: Option<String>) it.set_record(parse("record", json, part::read_record)?.unwrap_or_default());
    }
    "energy" { get(it) energy_pair(it.energy()); }
    "hash" { get(it) format!("{:016x}", it.hash()); }
}
