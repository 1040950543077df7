//! Solving a system directly, however many rows it has and however its masses differ.

use super::active_set::ActiveSet;
use super::interior_point::InteriorPoint;
use super::linear::Linear;
use super::rows::System;

/// Working memory.
#[derive(Debug, Default)]
pub(crate) struct Newton {
    linear: Linear,
    active_set: ActiveSet,
    interior_point: InteriorPoint,
    allowance: usize,
}

impl Newton {
    /// Call once for these members, with every pair of them that will share a row.
    pub fn plan(&mut self, members: usize, joined: &mut dyn Iterator<Item = [u32; 2]>) {
        self.linear.plan(members, joined);
    }

    /// The work of one of its iterations, in products of blocks.
    pub fn work(&self, rows: usize) -> usize {
        self.linear.work(rows)
    }

    /// Sets how much work it may do from now on.
    pub fn allow(&mut self, work: usize) {
        (self.allowance, self.linear.spent) = (work, 0);
    }

    /// Takes in the system's masses and rows.
    pub fn load(&mut self, system: &System) {
        self.linear.load(system);
    }

    /// Takes over a system from its sweeps, if they have shown nearly which rows hold. If not, their answer stands.
    pub fn finish(&mut self, system: &mut System, tolerance: f64) -> bool {
        self.plan(system.members.len(), &mut system.constraints.iter().map(|own| [own.row.a, own.row.b]));
        self.allow(usize::MAX);
        self.load(system);
        self.active_set.solve(&mut self.linear, system, tolerance).then(|| self.linear.hand_back(system)).is_some()
    }

    /// By row: the impulse that the last answer's kicks are made of. The system's own are those put within their bounds.
    pub fn applied(&self) -> impl Iterator<Item = f64> {
        self.linear.springs.iter().map(|spring| spring.impulse)
    }

    /// Finds the impulses and the members' kicks, until no row is off by more than the speed `tolerance`. The impulses
    /// that the system has are the guess, and where more than one answer would do, it takes the nearest to them.
    /// Returns whether it did within its allowance. It may be called again with other changes asked of the same rows.
    pub fn solve(&mut self, system: &mut System, tolerance: f64) -> bool {
        let Newton { linear, active_set, interior_point, allowance } = self;
        let solved =
            active_set.solve(linear, system, tolerance) || interior_point.solve(linear, system, tolerance, *allowance);
        solved.then(|| linear.hand_back(system)).is_some()
    }
}
