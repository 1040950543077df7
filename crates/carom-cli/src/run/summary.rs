//! The few lines that `carom run` prints for people.

use std::collections::BTreeMap;
use std::time::Duration;

use carom::{EnergyAccount, World};

use crate::error::printable;

/// What is compared before and after.
const QUANTITIES: [&str; 6] = ["energy", "  kinetic", "  potential", "momentum x", "momentum y", "angular momentum"];
/// The entries of the energy account.
const ENTRIES: [&str; 6] = ["motors gave", "outside gave", "impacts took", "friction took", "damping took", "error"];

pub struct Summary {
    first_step: u64,
    before: [f64; 6],
    /// How many there were of each kind of event, if they were asked for.
    events: Option<BTreeMap<&'static str, u64>>,
}

impl Summary {
    pub fn new(world: &World, events: bool) -> Summary {
        Summary { first_step: world.steps(), before: measure(world), events: events.then(BTreeMap::new) }
    }

    pub fn record(&mut self, world: &World) {
        if let Some(counts) = &mut self.events {
            for event in world.events() {
                *counts.entry(event.event_type.name()).or_default() += 1;
            }
        }
    }

    /// `busy` is the wall time of the steps.
    pub fn finish(self, heading: &str, world: &World, busy: Duration) -> String {
        let steps = world.steps() - self.first_step;
        let asleep = world.bodies().filter(|body| body.sleeping()).count();
        let mut text = format!("{}\n", printable(heading));
        text += &format!("{} ({asleep} asleep)", count(world.body_count() as u64, "body", "bodies"));
        if world.joint_count() > 0 {
            text += &format!(", {}", count(world.joint_count() as u64, "joint", "joints"));
        }
        text += &format!(", {} to {} s", count(steps, "step", "steps"), number(world.time()));
        if steps > 0 {
            text += &format!(" in {busy:.1?} ({:.1?} a step)", busy.div_f64(steps as f64));
        }

        text += &format!("\n\n{:16} {:>14} {:>14}\n", "", "before", "after");
        for ((name, before), after) in QUANTITIES.iter().zip(self.before).zip(measure(world)) {
            text += &format!("{name:16} {:>14} {:>14}\n", number(before), number(after));
        }

        if let Some(EnergyAccount { motors, applied, impacts, friction, damping, error, .. }) = world.energy_account() {
            text.push('\n');
            for (name, entry) in ENTRIES.iter().zip([motors, applied, impacts, friction, damping, error]) {
                text += &format!("{name:16} {:>14}\n", number(entry));
            }
        }

        text.push('\n');
        if let Some(counts) = self.events {
            let counts: Vec<String> = counts.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
            text += &format!("events: {}\n", if counts.is_empty() { "none".into() } else { counts.join(", ") });
        }
        text + &format!("hash: {:016x}\n", world.hash())
    }
}

fn measure(world: &World) -> [f64; 6] {
    let (energy, momentum) = (world.energy(), world.momentum());
    [energy.total(), energy.kinetic, energy.potential, momentum.x, momentum.y, world.angular_momentum()]
}

fn count(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Seven significant digits, with an exponent only for the very large and the very small.
fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.6e}").parse().unwrap_or(value);
    match rounded.abs() {
        0.0 => "0".into(),
        1e-3..1e7 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}
