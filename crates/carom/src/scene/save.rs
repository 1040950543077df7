//! From a world to a scene's text, with a line for each setting, body, soft body, joint and pair rule.

use serde::Serialize;

use super::cache::{self, Checksum};
use super::format::{BodySpec, JointSpec, PairRuleSpec, Reference, SceneSpec, SoftBodySpec, VERSION, ViewSpec};
use super::json::write;
use super::limits::MAX_FILE_BYTES;
use super::view::View;
use crate::{BodyId, World};

pub fn save(world: &World, title: Option<&str>, view: &View, with_cache: bool) -> String {
    let settings = SceneSpec {
        version: Some(VERSION),
        title: title.map(Into::into),
        view: (*view != View::default()).then(|| ViewSpec::of(view)),
        ..SceneSpec::of(world)
    };
    let (mut out, mut checksum) = (Vec::new(), Checksum::new(&settings));
    write::line_by_line(&settings, &mut out);
    // The object is opened again for its lists, which are written an item at a time and never held whole.
    out.pop();

    list("bodies", world.bodies().map(|body| BodySpec::of(body.definition())), &mut out, &mut checksum);
    if world.soft_bodies().next().is_some() {
        let places = Places::new(world);
        let soft_bodies = world.soft_bodies().map(|soft| SoftBodySpec::of(soft.record, &|id| places.refer(world, id)));
        list("soft_bodies", soft_bodies, &mut out, &mut checksum);
    }
    if world.joint_count() > 0 {
        let places = Places::new(world);
        let joints = world.joints().map(|joint| JointSpec::of(joint.definition(), &|id| places.refer(world, id)));
        list("joints", joints, &mut out, &mut checksum);
    }
    let rules = world.pair_rules();
    if !rules.is_empty() {
        let places = Places::new(world);
        let rules =
            rules.into_iter().map(|(a, b, rule)| PairRuleSpec::of([a, b].map(|id| places.refer(world, id)), rule));
        list("pair_rules", rules, &mut out, &mut checksum);
    }

    const END: &[u8] = b"\n}\n";
    if with_cache {
        let without = out.len();
        out.extend_from_slice(b",\n  \"cache\": ");
        write::one_line(&cache::save(world, checksum), &mut out);
        // A file that opens matters more than one that resumes exactly.
        if out.len() + END.len() > MAX_FILE_BYTES {
            out.truncate(without);
        }
    }
    out.extend_from_slice(END);
    write::into_text(out)
}

/// Appends a field that is a list, with a line for each item.
fn list(key: &str, items: impl Iterator<Item: Serialize>, out: &mut Vec<u8>, checksum: &mut Checksum) {
    out.extend_from_slice(format!(",\n  \"{key}\": [").as_bytes());
    for (place, item) in items.enumerate() {
        out.extend_from_slice(if place == 0 { b"\n    " } else { b",\n    " });
        let start = out.len();
        write::one_line(&item, out);
        checksum.add(&out[start..]);
    }
    out.extend_from_slice(if out.ends_with(b"[") { b"]" } else { b"\n  ]" });
}

/// Each body's place in [`World::bodies`], by the slot of its handle.
pub struct Places(Vec<u32>);

impl Places {
    pub fn new(world: &World) -> Places {
        let mut places = Vec::new();
        for (place, body) in world.bodies().enumerate() {
            let slot = slot(body.id());
            places.resize(places.len().max(slot + 1), 0);
            places[slot] = place as u32;
        }
        Places(places)
    }

    pub fn of(&self, id: BodyId) -> Option<u32> {
        self.0.get(slot(id)).copied()
    }

    /// What a joint or a rule calls a body of the world: its name if it has one.
    pub fn refer(&self, world: &World, id: BodyId) -> Reference {
        match world.body(id).ok().and_then(|body| body.name().map(String::from)) {
            Some(name) => Reference::Name(name),
            None => Reference::Place(self.0[slot(id)].into()),
        }
    }
}

fn slot(id: BodyId) -> usize {
    id.to_bits() as u32 as usize
}
