//! Taylor series of `1 / r`, by which two far groups of particles act on each other as wholes.
//!
//! For a point `a` from the centre of one group, and a point `b` from that of another, which is `R` behind it:
//!
//! ```text
//! 1 / |R + a − b|  =  Σ  D(m + n) · aᵐ / m! · (−b)ⁿ / n!        over |m| + |n| ≤ ORDER
//! ```
//!
//! Each of `m` and `n` is a pair of powers, of x and of y, and `D(k)` is that derivative of `1 / |R|`. Summing over a group's `b`
//! gives its *moments*. Summing over `n` then gives the other group's *local* series, a polynomial in `a`.
//!
//! The series is cut off alike for both groups, so their forces are equal and opposite, however rough it is.

use crate::Vec2;

/// The highest power that is kept.
const ORDER: usize = 5;

/// A number for each pair of powers, `[i][j]` for `xⁱ yʲ`. Only those with `i + j ≤ ORDER` are used.
#[derive(Clone, Copy, Default)]
pub(super) struct Series([[f64; ORDER + 1]; ORDER + 1]);

/// Visits the pairs of powers up to an order, each after all those below it.
#[inline(always)]
fn up_to(order: usize, mut visit: impl FnMut(usize, usize)) {
    for i in 0..order + 1 {
        for j in 0..order + 1 - i {
            visit(i, j);
        }
    }
}

impl Series {
    /// `scale × offsetᵐ / m!`, which are the moments of one particle.
    pub fn powers(offset: Vec2, scale: f64) -> Series {
        let (mut along_x, mut along_y, mut all) = ([scale; ORDER + 1], [1.0; ORDER + 1], Series::default());
        for power in 1..ORDER + 1 {
            along_x[power] = along_x[power - 1] * offset.x * (1.0 / power as f64);
            along_y[power] = along_y[power - 1] * offset.y * (1.0 / power as f64);
        }
        up_to(ORDER, |i, j| all.0[i][j] = along_x[i] * along_y[j]);
        all
    }

    /// `D(k)` at `R`, by the recurrence of Duan and Krasny (2001).
    pub fn derivatives(at: Vec2) -> Series {
        let (inverse_square, mut all) = (1.0 / at.length_squared(), Series::default());
        up_to(ORDER, |i, j| {
            let lower = |by_i: usize, by_j: usize| if i >= by_i && j >= by_j { all.0[i - by_i][j - by_j] } else { 0.0 };
            let (x, y, order) = (i as f64, j as f64, (i + j) as f64);
            let first = x * at.x * lower(1, 0) + y * at.y * lower(0, 1);
            let second = x * (x - 1.0) * lower(2, 0) + y * (y - 1.0) * lower(0, 2);
            all.0[i][j] = match i + j {
                0 => inverse_square.sqrt(),
                _ => ((1.0 - 2.0 * order) * first + (1.0 - order) * second) * (inverse_square / order),
            };
        });
        all
    }

    /// The same series with every offset turned round.
    pub fn mirrored(mut self) -> Series {
        up_to(ORDER, |i, j| self.0[i][j] *= if (i + j) % 2 == 0 { 1.0 } else { -1.0 });
        self
    }

    pub fn add(&mut self, other: &Series) {
        up_to(ORDER, |i, j| self.0[i][j] += other.0[i][j]);
    }

    /// Adds `Σ derivatives(m + n) × moments(n)` to each term `m`. With the [`powers`](Self::powers) of an offset for `moments`,
    /// that moves a local series to a new centre.
    pub fn add_sums(&mut self, derivatives: &Series, moments: &Series) {
        up_to(ORDER, |k, l| {
            up_to(ORDER - k - l, |i, j| self.0[i][j] += derivatives.0[i + k][j + l] * moments.0[k][l]);
        });
    }

    /// A local series at an offset from its centre, and minus its gradient.
    pub fn at(&self, offset: Vec2) -> (f64, Vec2) {
        let (powers, mut value, mut field) = (Series::powers(offset, 1.0).0, 0.0, Vec2::ZERO);
        up_to(ORDER, |i, j| value += self.0[i][j] * powers[i][j]);
        up_to(ORDER - 1, |i, j| field -= Vec2::new(self.0[i + 1][j], self.0[i][j + 1]) * powers[i][j]);
        (value, field)
    }
}
