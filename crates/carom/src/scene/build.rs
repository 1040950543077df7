//! From a scene's text to a world.
//!
//! The top level is read with its bodies and joints left as slices of the text. Each is then read and added in turn,
//! so a scene of millions of bodies needs no memory but its text and its world.

use serde_json::value::RawValue;

use super::cache::Resume;
use super::cause;
use super::copies::{self, Census};
use super::error::{Fault, SceneError};
use super::format::fields::required;
use super::format::{BodySpec, JointSpec, PairRuleSpec, Reference, SceneSpec, SoftBodySpec, VERSION};
use super::json::{Document, locate, suggest};
use crate::{BodyId, JointId, World};

/// Reads the top level.
pub fn outline(document: &Document) -> Result<SceneSpec<'_>, SceneError> {
    let spec = document.read::<SceneSpec<'_>>(document.json());
    // A later version's new fields are no mistake, so the version is the first thing to complain of.
    let version = match &spec {
        Ok(spec) => spec.version,
        Err(_) => locate::value(document.json(), "version").and_then(|token| token.parse().ok()),
    };
    let cause = match version {
        None | Some(VERSION) => return spec,
        Some(0) => cause::version_zero(),
        Some(later) => cause::later_version(later, VERSION),
    };
    Err(document.place(Fault::new("version", cause)))
}

/// Reads the rest.
pub fn build(document: &Document) -> Result<World, SceneError> {
    let mut spec = outline(document)?;
    let (bodies, joints) = (spec.bodies.take().unwrap_or_default(), spec.joints.take().unwrap_or_default());
    let (soft_bodies, rules) =
        (spec.soft_bodies.take().unwrap_or_default(), spec.pair_rules.take().unwrap_or_default());
    let mut world = spec.to_world().map_err(|fault| document.place(fault))?;
    let mut resume = Resume::new(&spec);

    let mut ids = Vec::new();
    let entries = Entries { document, list: &bodies, path: Some("bodies") };
    entries.add_to(&mut world, &mut ids, &mut |body| resume.note(body))?;
    let mut count = world.body_count();
    for (index, raw) in soft_bodies.iter().enumerate() {
        count += document.read::<SoftBodySpec>(raw.get())?.count();
        Census::new(count).map_err(|fault| document.place(fault.in_item("soft_bodies", index)))?;
    }
    for (index, raw) in soft_bodies.iter().enumerate() {
        let soft: SoftBodySpec = document.read(raw.get())?;
        add_soft_body(&mut world, &soft, &mut ids)
            .map_err(|fault| document.place(fault.in_item("soft_bodies", index)))?;
        resume.note(&soft);
    }
    for (index, raw) in joints.iter().enumerate() {
        let joint: JointSpec = document.read(raw.get())?;
        add_joint(&mut world, &joint, &ids).map_err(|fault| document.place(fault.in_item("joints", index)))?;
        resume.note(&joint);
    }
    for (index, raw) in rules.iter().enumerate() {
        let rule: PairRuleSpec = document.read(raw.get())?;
        add_rule(&mut world, &rule, &ids).map_err(|fault| document.place(fault.in_item("pair_rules", index)))?;
        resume.note(&rule);
    }
    resume.finish(&mut world);
    Ok(world)
}

/// Entries of `bodies`, not yet read.
pub struct Entries<'a> {
    pub document: &'a Document,
    pub list: &'a [&'a RawValue],
    /// The path of the list, or `None` when the document is one entry alone.
    pub path: Option<&'a str>,
}

impl Entries<'_> {
    /// Adds the bodies and appends their handles to `ids`. `seen` is shown each entry.
    pub fn add_to(
        &self,
        world: &mut World,
        ids: &mut Vec<BodyId>,
        seen: &mut dyn FnMut(&BodySpec),
    ) -> Result<(), SceneError> {
        let blame = |fault: Fault, index| {
            self.document.place(match self.path {
                Some(path) => fault.in_item(path, index),
                None => fault,
            })
        };
        let census = Census::new(world.body_count() + self.list.len());
        let mut census = census.map_err(|fault| self.document.place(fault.under(self.path.unwrap_or(""))))?;
        for (index, raw) in self.list.iter().enumerate() {
            // A backslash could spell either word with an escape.
            let may_copy = |word: &[u8]| matches!(word, b"fill" | b"repeat") || word.contains(&b'\\');
            if raw.get().as_bytes().split(|&byte| byte == b'"').any(may_copy) {
                census.count(&self.document.read(raw.get())?).map_err(|fault| blame(fault, index))?;
            }
        }
        for (index, raw) in self.list.iter().enumerate() {
            let mut body = self.document.read(raw.get())?;
            seen(&body);
            copies::add(world, &mut body, ids).map_err(|fault| blame(fault, index))?;
        }
        Ok(())
    }
}

/// Appends the handles of the parts that it makes to `ids`.
fn add_soft_body(world: &mut World, spec: &SoftBodySpec, ids: &mut Vec<BodyId>) -> Result<(), Fault> {
    let id = spec.add_to(world, &|world, body| resolve(world, ids, body))?;
    ids.extend(world.soft_body(id)?.parts().filter(|_| spec.parts.is_none()));
    Ok(())
}

/// Adds a joint whose bodies are given by name, or by their place in `ids`.
pub fn add_joint(world: &mut World, spec: &JointSpec, ids: &[BodyId]) -> Result<JointId, Fault> {
    let a = resolve(world, ids, required(spec.a.as_ref(), "a")?).map_err(|fault| fault.under("a"))?;
    let b = spec.b.as_ref().map(|b| resolve(world, ids, b)).transpose().map_err(|fault| fault.under("b"))?;
    Ok(world.add_joint(spec.to_joint(a, b)?)?)
}

fn add_rule(world: &mut World, spec: &PairRuleSpec, ids: &[BodyId]) -> Result<(), Fault> {
    let body = |field, body: &Option<Reference>| {
        resolve(world, ids, required(body.as_ref(), field)?).map_err(|fault| fault.under(field))
    };
    let (a, b) = (body("a", &spec.a)?, body("b", &spec.b)?);
    if world.pair_rule(a, b)?.is_some() {
        return Err(Fault::new("b", cause::duplicate_rule()));
    }
    Ok(world.set_pair_rule(a, b, Some(spec.to_rule()))?)
}

pub fn resolve(world: &World, ids: &[BodyId], body: &Reference) -> Result<BodyId, Fault> {
    let found = match body {
        &Reference::Place(place) => {
            let id = usize::try_from(place).ok().and_then(|place| ids.get(place).copied());
            id.ok_or_else(|| cause::no_body_at(place, ids.len() as u64))
        }
        Reference::Name(name) => world.find(name).ok_or_else(|| {
            match suggest::nearest(name, &mut world.bodies().filter_map(|body| body.name())) {
                Some(meant) => cause::misspelt_body(locate::shorten(name), locate::shorten(meant)),
                None => cause::no_body_named(locate::shorten(name)),
            }
        }),
    };
    found.map_err(|cause| Fault::new("", cause))
}
