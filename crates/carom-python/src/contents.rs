//! Adding, finding and removing what a world holds. `kind` is "body", "joint" or "soft body".

use std::fmt::Write;

use carom::scene::part;
use carom::{BodyId, JointId, PairRule, SoftBodyId, World};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::engine::Engine;
use crate::fault::{Fault, Result};
use crate::handle::Handle;
use crate::value::given;

/// A stretch of the JSON of many bodies: the same for all, or one number or one text for each.
#[derive(FromPyObject)]
enum Given<'py> {
    Shared(String),
    Numbers(PyReadonlyArray1<'py, f64>),
    Texts(Vec<String>),
}

enum Piece {
    Shared(String),
    Numbers(Vec<f64>),
    Texts(Vec<String>),
}

fn list_of_bodies(count: usize, pieces: &[Piece]) -> String {
    let mut json = String::from("[");
    for row in 0..count {
        json.push_str(if row == 0 { "" } else { "," });
        for piece in pieces {
            match piece {
                Piece::Shared(text) => json.push_str(text),
                Piece::Texts(texts) => json.push_str(&texts[row]),
                // These digits read back as the same bits. Writing to a `String` can't fail.
                Piece::Numbers(numbers) => drop(write!(json, "{:?}", numbers[row])),
            }
        }
    }
    json + "]"
}

fn bits(ids: Vec<BodyId>) -> Vec<u64> {
    ids.into_iter().map(BodyId::to_bits).collect()
}

fn contains(world: &World, kind: &str, id: u64) -> bool {
    match kind {
        "body" => world.contains(BodyId::from_bits(id)),
        "joint" => world.contains_joint(JointId::from_bits(id)),
        _ => world.soft_body(SoftBodyId::from_bits(id)).is_ok(),
    }
}

/// Ignore, restitution, friction, seconds, until apart.
type Rule = (bool, Option<f64>, Option<f64>, Option<f64>, bool);

#[pymethods]
impl Engine {
    fn add(&self, py: Python, json: &str) -> Result<Vec<u64>> {
        Ok(bits(self.with(py, |world| part::add_bodies(world, json))?))
    }

    fn add_many(&self, py: Python, count: usize, pieces: Vec<Given>) -> Result<Vec<u64>> {
        let pieces = Vec::from_iter(pieces.into_iter().map(|piece| match piece {
            Given::Shared(text) => Piece::Shared(text),
            Given::Numbers(numbers) => Piece::Numbers(numbers.as_array().to_vec()),
            Given::Texts(texts) => Piece::Texts(texts),
        }));
        self.detached(py, |world| {
            // The bodies before one that is refused may have woken others.
            let before = world.snapshot();
            let added = part::add_bodies(world, &list_of_bodies(count, &pieces));
            if added.is_err() {
                world.restore(&before)?;
            }
            added.map(bits).map_err(Fault::under("bodies"))
        })
    }

    fn add_joint(&self, py: Python, json: &str, a: &Handle, b: Option<&Handle>) -> Result<u64> {
        let bodies = (a.body_in(self, "a")?, b.map(|b| b.body_in(self, "b")).transpose()?);
        Ok(self.with(py, |world| part::add_joint(world, json, Some(bodies)))?.to_bits())
    }

    /// Its pins give their bodies by their places in `pinned`.
    fn add_soft_body(&self, py: Python, json: &str, pinned: Vec<Bound<Handle>>) -> Result<u64> {
        let pinned: Vec<_> = pinned.iter().map(|body| body.get().body_in(self, "pins")).collect::<Result<_>>()?;
        Ok(self.with(py, |world| part::add_soft_body(world, json, &pinned))?.to_bits())
    }

    /// Removes all of them, or none if one is not here. One may take another with it, as a body does its joints.
    fn remove(&self, py: Python, items: Vec<(String, Bound<Handle>)>) -> Result {
        let id = |(kind, item): (String, Bound<Handle>)| {
            Ok((item.get().body_in(self, &format!("this {kind}"))?.to_bits(), kind))
        };
        let mut items: Vec<_> = items.into_iter().map(id).collect::<Result<_>>()?;
        let remove = |world: &mut World, &(id, ref kind): &(u64, String)| match &kind[..] {
            "body" => world.remove(BodyId::from_bits(id)),
            "joint" => world.remove_joint(JointId::from_bits(id)),
            _ => world.remove_soft_body(SoftBodyId::from_bits(id)),
        };
        self.with(py, |world| {
            // One that is missing goes first, and is refused.
            items.sort_by_key(|(id, kind)| contains(world, kind, *id));
            for (place, item) in items.iter().enumerate() {
                if place == 0 || contains(world, &item.1, item.0) {
                    remove(world, item)?;
                }
            }
            Ok(())
        })
    }

    fn contains(&self, py: Python, kind: &str, id: u64) -> bool {
        self.with(py, |world| contains(world, kind, id))
    }

    fn count(&self, py: Python, kind: &str) -> usize {
        self.with(py, |world| match kind {
            "body" => world.body_count(),
            "joint" => world.joint_count(),
            _ => world.soft_bodies().count(),
        })
    }

    fn ids(&self, py: Python, kind: &str) -> Vec<u64> {
        self.with(py, |world| match kind {
            "body" => world.bodies().map(|body| body.id().to_bits()).collect(),
            "joint" => world.joints().map(|joint| joint.id().to_bits()).collect(),
            _ => world.soft_bodies().map(|soft| soft.id().to_bits()).collect(),
        })
    }

    fn find(&self, py: Python, kind: &str, name: &Bound<PyAny>) -> Result<Option<u64>> {
        let name: String = given("name", name)?;
        Ok(self.with(py, |world| match kind {
            "body" => world.find(&name).map(BodyId::to_bits),
            "joint" => world.find_joint(&name).map(JointId::to_bits),
            _ => world.find_soft_body(&name).map(SoftBodyId::to_bits),
        }))
    }

    fn pair_rule(&self, py: Python, a: &Handle, b: &Handle) -> Result<Option<Rule>> {
        let (a, b) = (a.body_in(self, "a")?, b.body_in(self, "b")?);
        let rule = self.with(py, |world| world.pair_rule(a, b))?;
        Ok(rule.map(|it| (it.ignore, it.restitution, it.friction, it.seconds, it.until_apart)))
    }

    fn set_pair_rule(&self, py: Python, a: &Handle, b: &Handle, rule: Option<[Bound<PyAny>; 5]>) -> Result {
        let (a, b) = (a.body_in(self, "a")?, b.body_in(self, "b")?);
        let read = |[ignore, restitution, friction, seconds, until_apart]: [Bound<PyAny>; 5]| -> Result<_> {
            let mut rule =
                PairRule::new().ignore(given("ignore", &ignore)?).until_apart(given("until_apart", &until_apart)?);
            (rule.restitution, rule.friction) = (given("restitution", &restitution)?, given("friction", &friction)?);
            rule.seconds = given("seconds", &seconds)?;
            Ok(rule)
        };
        let rule = rule.map(read).transpose()?;
        Ok(self.with(py, |world| world.set_pair_rule(a, b, rule))?)
    }

    fn explode(&self, py: Python, center: &Bound<PyAny>, radius: &Bound<PyAny>, impulse: &Bound<PyAny>) -> Result {
        let (center, radius): (carom::Vec2, _) = (given("center", center)?, given("radius", radius)?);
        let impulse = given("impulse", impulse)?;
        Ok(self.with(py, |world| world.explode(center, radius, impulse))?)
    }
}
