//! A few linear equations, solved by Gaussian elimination.

use crate::tolerance::LEAST_IMPACT_PIVOT;

/// Each equation is its coefficients and then its right-hand side, and has a 1 on the diagonal. Working memory.
#[derive(Debug, Default)]
pub(crate) struct Equations {
    numbers: Vec<f64>,
    unknowns: Vec<f64>,
}

impl Equations {
    /// Starts again with a guess at each unknown, and gives each equation to fill in, as zeros.
    #[inline]
    pub fn reset(&mut self, guesses: impl Iterator<Item = f64>) -> impl Iterator<Item = &mut [f64]> {
        self.unknowns.clear();
        self.unknowns.extend(guesses);
        let count = self.unknowns.len();
        self.numbers.clear();
        self.numbers.resize(count * (count + 1), 0.0);
        self.numbers.chunks_exact_mut(count + 1)
    }

    /// The unknowns, and whether any equation nearly followed from those before it. Such a one is left out, and its unknown
    /// keeps its guess.
    #[inline]
    pub fn solve(&mut self) -> (&[f64], bool) {
        let mut is_redundant = false;
        let (count, width) = (self.unknowns.len(), self.unknowns.len() + 1);
        for place in 0..count {
            let (equation, later) = self.numbers[place * width..].split_at_mut(width);
            if equation[place].abs() <= LEAST_IMPACT_PIVOT {
                is_redundant = true;
                equation.fill(0.0);
                (equation[place], equation[count]) = (1.0, self.unknowns[place]);
            }
            for other in later.chunks_exact_mut(width).filter(|other| other[place] != 0.0) {
                let share = other[place] / equation[place];
                other[place + 1..].iter_mut().zip(&equation[place + 1..]).for_each(|(own, its)| *own -= share * its);
            }
        }
        for (place, equation) in self.numbers.chunks_exact(width).enumerate().rev() {
            let known: f64 = (place + 1..count).map(|later| equation[later] * self.unknowns[later]).sum();
            self.unknowns[place] = (equation[count] - known) / equation[place];
        }
        (&self.unknowns, is_redundant)
    }
}
