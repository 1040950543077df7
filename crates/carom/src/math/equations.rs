//! A few linear equations, solved by Gaussian elimination.

use crate::tolerance::LEAST_IMPACT_PIVOT;

/// Each equation is its coefficients and then its right-hand side, and has a 1 on the diagonal. Working memory.
#[derive(Default)]
pub(crate) struct Equations {
    numbers: Vec<f64>,
    unknowns: Vec<f64>,
}

impl Equations {
    /// Starts again, and gives each equation to fill in, as zeros.
    #[inline]
    pub fn reset(&mut self, count: usize) -> impl Iterator<Item = &mut [f64]> {
        self.unknowns.resize(count, 0.0);
        self.numbers.clear();
        self.numbers.resize(count * (count + 1), 0.0);
        self.numbers.chunks_exact_mut(count + 1)
    }

    /// The unknowns, or `None` if an equation nearly follows from those before it.
    #[inline]
    pub fn solve(&mut self) -> Option<&[f64]> {
        let (count, width) = (self.unknowns.len(), self.unknowns.len() + 1);
        for place in 0..count {
            let (equation, later) = self.numbers[place * width..].split_at_mut(width);
            let pivot = Some(equation[place]).filter(|&pivot| pivot > LEAST_IMPACT_PIVOT)?;
            for other in later.chunks_exact_mut(width) {
                let share = other[place] / pivot;
                other[place + 1..].iter_mut().zip(&equation[place + 1..]).for_each(|(own, its)| *own -= share * its);
            }
        }
        for (place, equation) in self.numbers.chunks_exact(width).enumerate().rev() {
            let known: f64 = (place + 1..count).map(|later| equation[later] * self.unknowns[later]).sum();
            self.unknowns[place] = (equation[count] - known) / equation[place];
        }
        Some(&self.unknowns)
    }
}
