//! The linear system that every iteration of a direct solve comes down to.
//!
//! Each row stands in as a spring, whose impulse falls by a stiffness `k` for each unit that its rate rises. Then the
//! members' kicks `u` must change by `δ`, where
//!
//! ```text
//! (M + Jᵀ k J) δ = Jᵀ λ − M u
//! ```
//!
//! The unknowns are the bodies' velocities, so rows that repeat each other, as under any crate, do no harm.

use super::rows::{Constraint, System};
use crate::Vec2;
use crate::math::{SparseMatrix, Triple, dot};
use crate::tolerance::{MOST_MASS_RATIO, RIGIDITY, SOLVES_A_FACTORING, WORK_A_ROW};

/// A row as a spring.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spring {
    members: [u32; 2],
    /// Its part of `J`, for each of them.
    jacobian: [Triple; 2],
    pub stiffness: f64,
    pub impulse: f64,
    /// `J u`
    pub rate: f64,
    /// `J δ`
    pub slope: f64,
}

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Linear {
    matrix: SparseMatrix,
    pub springs: Vec<Spring>,
    /// By member, as are the next two.
    masses: Vec<Triple>,
    kicks: Vec<Triple>,
    direction: Vec<Triple>,
    pub total_mass: f64,
    /// The stiffnesses that the matrix is the factor for.
    factored: Vec<f64>,
    /// The work done so far, in products of blocks.
    pub spent: usize,
}

impl Linear {
    pub fn plan(&mut self, members: usize, joined: &mut dyn Iterator<Item = [u32; 2]>) {
        self.matrix.plan(members, &mut joined.filter(|&[a, b]| a != 0 && b != 0));
    }

    /// The work of an iteration that factors the matrix.
    pub fn work(&self, rows: usize) -> usize {
        self.matrix.work + WORK_A_ROW * rows
    }

    /// Takes in a system's masses and rows.
    pub fn load(&mut self, system: &System) {
        let inverses = || system.members.iter().map(|member| member.inverse_mass).filter(|&inverse| inverse > 0.0);
        let lightest = inverses().fold(f64::INFINITY, f64::min) * MOST_MASS_RATIO;
        self.total_mass = inverses().map(|inverse| 1.0 / inverse).sum();
        self.masses.clear();
        self.masses.extend(system.members.iter().map(|member| {
            let scale = (member.inverse_mass / lightest).max(1.0);
            [member.inverse_mass, member.inverse_mass, member.inverse_inertia]
                .map(|inverse| if inverse > 0.0 { scale / inverse } else { 1.0 })
        }));
        self.springs.clear();
        self.springs.extend(system.constraints.iter().map(|constraint| {
            let part = |member: u32, linear: Vec2, angular: f64, sign: f64| {
                let (own, Vec2 { x, y }) = (&system.members[member as usize], linear * sign);
                if member == 0 {
                    Triple::default()
                } else {
                    [x, y, if own.inverse_inertia > 0.0 { angular * sign } else { 0.0 }]
                }
            };
            let row = &constraint.row;
            let jacobian =
                [part(row.a, row.linear_a(), row.angular_a, -1.0), part(row.b, row.linear, row.angular_b, 1.0)];
            Spring { members: [row.a, row.b], jacobian, ..Spring::default() }
        }));
        self.factored.clear();
    }

    /// Takes back all the kicks.
    pub fn rewind(&mut self) {
        self.kicks.clear();
        self.kicks.resize(self.masses.len(), Triple::default());
        self.springs.iter_mut().for_each(|spring| spring.rate = 0.0);
    }

    /// Whether the springs are as stiff as at the last [`aim`](Self::aim), so that the next is cheap.
    pub fn is_factored(&self) -> bool {
        self.springs.iter().map(|spring| spring.stiffness).eq(self.factored.iter().copied())
    }

    /// Finds `δ`, and each spring's slope.
    pub fn aim(&mut self) {
        self.spent += self.work(self.springs.len()) / SOLVES_A_FACTORING;
        if !self.is_factored() {
            self.factor();
        }
        self.direction.clear();
        let momenta = self.masses.iter().zip(&self.kicks);
        self.direction.extend(momenta.map(|(mass, kick)| [0, 1, 2].map(|part| -mass[part] * kick[part])));
        for spring in &self.springs {
            for (member, jacobian) in spring.members.into_iter().zip(&spring.jacobian) {
                self.direction[member as usize]
                    .iter_mut()
                    .zip(jacobian)
                    .for_each(|(sum, part)| *sum += part * spring.impulse);
            }
        }
        self.matrix.solve(&mut self.direction);
        for spring in &mut self.springs {
            let [a, b] = spring.members.map(|member| &self.direction[member as usize]);
            spring.slope = dot(&spring.jacobian[0], a) + dot(&spring.jacobian[1], b);
        }
    }

    fn factor(&mut self) {
        self.spent += self.work(self.springs.len());
        self.factored.clear();
        self.factored.extend(self.springs.iter().map(|spring| spring.stiffness));
        self.matrix.reset(|member| self.masses[member]);
        for spring in self.springs.iter().filter(|spring| spring.stiffness > 0.0) {
            let [a, b] = [0, 1].map(|side| (spring.members[side], &spring.jacobian[side]));
            for (first, second) in [(a, a), (b, b), (a, b)] {
                if first.0 != 0 && second.0 != 0 {
                    self.matrix.add(spring.stiffness, first, second);
                }
            }
        }
        self.matrix.factor();
    }

    /// Adds a share of `δ` to the kicks.
    pub fn advance(&mut self, share: f64) {
        let moves = self.kicks.as_flattened_mut().iter_mut().zip(self.direction.as_flattened());
        moves.for_each(|(kick, direction)| *kick += share * direction);
        self.springs.iter_mut().for_each(|spring| spring.rate += share * spring.slope);
    }

    /// Gives the members their kicks.
    pub fn hand_back(&self, system: &mut System) {
        for (member, &[x, y, twist]) in system.members.iter_mut().zip(&self.kicks) {
            (member.kick, member.twist) = (Vec2::new(x, y), twist);
        }
    }

    /// Whether the kicks are still numbers.
    pub fn is_sound(&self) -> bool {
        self.kicks.as_flattened().iter().all(|kick| kick.is_finite())
    }

    /// The stiffness of a row that holds: that of a spring which all of the system's mass would hardly stretch.
    pub fn rigid(&self, own: &Constraint) -> f64 {
        1.0 / (1.0 / (RIGIDITY * self.total_mass * own.leverage) + own.compliance)
    }
}
