//! Solves `A x = b` for a sparse symmetric `A`, by factoring it as `L D Lᵀ`.
//!
//! Each row is stored from its first entry that isn't zero up to the diagonal. Factoring fills in nothing outside
//! that outline (the "skyline"), so a chain, whose rows are all short, costs time in proportion to its length.

#[derive(Debug, Default)]
pub(super) struct Skyline {
    lines: Vec<Line>,
    /// `L` below the diagonal, line after line.
    lower: Vec<f64>,
}

#[derive(Clone, Copy, Debug)]
struct Line {
    /// The first column that is stored.
    first: usize,
    /// Where the line starts in `lower`.
    start: usize,
    /// `1 / D`, or zero for a row that is left out.
    inverse_pivot: f64,
}

impl Skyline {
    pub fn clear(&mut self) {
        self.lines.clear();
        self.lower.clear();
    }

    /// Adds a row whose entries before column `first` are zero.
    pub fn push(&mut self, first: usize) {
        let start = self.lower.len();
        self.lower.resize(start + self.lines.len() - first, 0.0);
        self.lines.push(Line { first, start, inverse_pivot: 0.0 });
    }

    /// Factors the matrix of `entry(row, column)`, leaving out each row whose `diagonal` is zero.
    ///
    /// A row that repeats earlier ones has a pivot near zero. It is raised to `floor` times the diagonal, which makes
    /// that row alone slightly soft.
    pub fn factor(&mut self, floor: f64, diagonal: impl Fn(usize) -> f64, entry: impl Fn(usize, usize) -> f64) {
        for row in 0..self.lines.len() {
            let Line { first, start, .. } = self.lines[row];
            let diagonal = diagonal(row);
            if diagonal == 0.0 {
                self.lines[row].inverse_pivot = 0.0;
                continue;
            }
            let (above, rest) = self.lower.split_at_mut(start);
            let (line, earlier) = (&mut rest[..row - first], &self.lines[first..row]);
            for (place, other) in earlier.iter().enumerate() {
                line[place] = if other.inverse_pivot == 0.0 {
                    0.0
                } else {
                    let shared = first.max(other.first);
                    let theirs = &above[other.start + shared - other.first..];
                    entry(row, first + place) - dot(&line[shared - first..place], theirs)
                };
            }
            let mut pivot = diagonal;
            for (value, other) in line.iter_mut().zip(earlier) {
                pivot -= *value * (*value * other.inverse_pivot);
                *value *= other.inverse_pivot;
            }
            self.lines[row].inverse_pivot = 1.0 / pivot.max(floor * diagonal);
        }
    }

    /// Turns `b` into `x`. Rows that were left out get zero.
    pub fn solve(&self, values: &mut [f64]) {
        for (row, line) in self.lines.iter().enumerate() {
            let known = &values[line.first..row];
            values[row] =
                if line.inverse_pivot == 0.0 { 0.0 } else { values[row] - dot(known, &self.lower[line.start..]) };
        }
        for (value, line) in values.iter_mut().zip(&self.lines) {
            *value *= line.inverse_pivot;
        }
        for (row, line) in self.lines.iter().enumerate().rev().filter(|(_, line)| line.inverse_pivot != 0.0) {
            let known = values[row];
            for (value, lower) in values[line.first..row].iter_mut().zip(&self.lower[line.start..]) {
                *value -= lower * known;
            }
        }
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b)
}

#[cfg(test)]
mod tests {
    use super::Skyline;

    #[test]
    fn a_ragged_system_with_a_row_left_out_is_solved() {
        let firsts = [0, 0, 2, 1, 0, 4];
        let entry = |row: usize, column: usize| match (row.max(column), row.min(column)) {
            (high, low) if high == low => 9.0,
            (high, low) if low >= firsts[high] => 1.0 / (1 + high + 2 * low) as f64,
            _ => 0.0,
        };
        let mut skyline = Skyline::default();
        firsts.iter().for_each(|&first| skyline.push(first));
        skyline.factor(0.0, |row| if row == 3 { 0.0 } else { entry(row, row) }, entry);

        let expected = [1.0, -2.0, 3.0, 0.0, 5.0, -6.0];
        let mut values: Vec<f64> = (0..6).map(|row| (0..6).map(|k| entry(row, k) * expected[k]).sum()).collect();
        skyline.solve(&mut values);
        assert!(values.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-12), "{values:?}");
    }
}
