//! From a world to a scene's text, with a line for each setting, body and joint.

use super::View;
use super::cache::{self, Checksum};
use super::format::{BodySpec, JointSpec, SceneSpec, VERSION, ViewSpec};
use super::json::record::Record;
use super::json::values::{Emit, Reference, Whole, into_text};
use super::limits::MAX_FILE_BYTES;
use crate::{BodyId, World};

pub fn save(world: &World, title: Option<&str>, view: &View, with_cache: bool) -> String {
    let scene = SceneSpec {
        version: Some(Whole(VERSION)),
        title: title.map(Into::into),
        view: (*view != View::default()).then(|| ViewSpec::of(view)),
        ..SceneSpec::of(world)
    };
    let mut writer = Writer { out: vec![b'{'], checksum: Checksum::new(&scene) };
    scene.each_field(&mut |key, value| {
        writer.key(key);
        value.emit(&mut writer.out);
    });

    writer.key("bodies");
    writer.out.push(b'[');
    world.bodies().for_each(|body| writer.item(&BodySpec::of(body.definition())));
    writer.end_list();

    if world.joint_count() > 0 {
        let places = Places::new(world);
        writer.key("joints");
        writer.out.push(b'[');
        world.joints().for_each(|joint| writer.item(&JointSpec::of(joint.definition(), &|id| places.refer(world, id))));
        writer.end_list();
    }

    const END: &[u8] = b"\n}\n";
    let Writer { mut out, checksum } = writer;
    if with_cache {
        let without = out.len();
        out.extend_from_slice(b",\n  \"cache\": ");
        cache::save(world, checksum).emit(&mut out);
        // A file that opens matters more than one that resumes exactly.
        if out.len() + END.len() > MAX_FILE_BYTES {
            out.truncate(without);
        }
    }
    out.extend_from_slice(END);
    into_text(out)
}

struct Writer {
    out: Vec<u8>,
    checksum: Checksum,
}

impl Writer {
    fn new_line(&mut self, indent: &[u8]) {
        if !matches!(self.out.last(), Some(b'{' | b'[')) {
            self.out.push(b',');
        }
        self.out.extend_from_slice(indent);
    }

    fn key(&mut self, key: &str) {
        self.new_line(b"\n  ");
        key.emit(&mut self.out);
        self.out.extend_from_slice(b": ");
    }

    fn item(&mut self, item: &dyn Emit) {
        self.new_line(b"\n    ");
        let start = self.out.len();
        item.emit(&mut self.out);
        self.checksum.add(&self.out[start..]);
    }

    fn end_list(&mut self) {
        self.out.extend_from_slice(if self.out.ends_with(b"[") { b"]" } else { b"\n  ]" });
    }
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

    pub fn of(&self, id: BodyId) -> Option<Whole> {
        self.0.get(slot(id)).map(|&place| Whole(place.into()))
    }

    /// What a joint calls a body of the world: its name if it has one.
    pub fn refer(&self, world: &World, id: BodyId) -> Reference {
        match world.body(id).ok().and_then(|body| body.name().map(String::from)) {
            Some(name) => Reference::Name(name),
            None => Reference::Place(Whole(self.0[slot(id)].into())),
        }
    }
}

fn slot(id: BodyId) -> usize {
    id.to_bits() as u32 as usize
}
