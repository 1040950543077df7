//! Solves `A x = b` by Cholesky's factoring, `A = L Lᵀ`, for a sparse, symmetric, positive matrix of 3 × 3 blocks.
//!
//! A *node* is three unknowns, such as a body's velocity and spin. Only nodes that have been joined share a block.

use std::ops::Range;

use super::ordering::Ordering;
use crate::tolerance::LEAST_BLOCK_PIVOT;

pub(crate) type Triple = [f64; 3];
/// By row.
type Block = [Triple; 3];

#[inline(always)]
pub(crate) fn dot(a: &Triple, b: &Triple) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Working memory. Rows and columns are in the order of elimination.
#[derive(Debug, Default)]
pub(crate) struct SparseMatrix {
    ordering: Ordering,
    /// By column: where its blocks below the diagonal are, by rising row.
    columns: Vec<Range<usize>>,
    rows: Vec<u32>,
    lower: Vec<Block>,
    /// Once factored, these hold the inverses of their own diagonals.
    diagonal: Vec<Block>,
    unknowns: Vec<Triple>,
    /// The products of blocks in one factoring.
    pub work: usize,
}

impl SparseMatrix {
    /// Lays the matrix out for these pairs of nodes.
    pub fn plan(&mut self, nodes: usize, joined: &mut dyn Iterator<Item = [u32; 2]>) {
        self.ordering.reset(nodes);
        joined.for_each(|[a, b]| self.ordering.join(a, b));
        self.ordering.eliminate();
        self.columns.clear();
        self.rows.clear();
        self.work = 0;
        for &node in &self.ordering.nodes {
            let (start, neighbours) = (self.rows.len(), &self.ordering.neighbours[node as usize]);
            self.rows.extend(neighbours.iter().map(|&other| self.ordering.turn[other as usize]));
            self.rows[start..].sort_unstable();
            self.columns.push(start..self.rows.len());
            self.work += (neighbours.len() + 1) * (neighbours.len() + 2) / 2;
        }
        self.lower.resize(self.rows.len(), Block::default());
        self.diagonal.resize(nodes, Block::default());
        self.unknowns.resize(nodes, Triple::default());
    }

    /// Makes it a diagonal matrix.
    pub fn reset(&mut self, of_node: impl Fn(usize) -> Triple) {
        self.lower.fill(Block::default());
        for (block, &node) in self.diagonal.iter_mut().zip(&self.ordering.nodes) {
            let [x, y, z] = of_node(node as usize);
            *block = [[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, z]];
        }
    }

    /// Adds `weight × first × secondᵀ` to the block of two nodes, and its mirror image if they differ.
    #[inline]
    pub fn add(&mut self, weight: f64, first: (u32, &Triple), second: (u32, &Triple)) {
        let [first, second] = [first, second].map(|(node, vector)| (self.ordering.turn[node as usize], vector));
        let ((row, down), (column, across)) = if first.0 > second.0 { (first, second) } else { (second, first) };
        let block = if row == column {
            &mut self.diagonal[row as usize]
        } else {
            let places = self.columns[column as usize].clone();
            &mut self.lower[places.start + self.rows[places].partition_point(|&other| other < row)]
        };
        for (line, down) in block.iter_mut().zip(down) {
            line.iter_mut().zip(across).for_each(|(entry, across)| *entry += weight * down * across);
        }
    }

    pub fn factor(&mut self) {
        for (column, places) in self.columns.iter().enumerate() {
            let pivot = factor_block(self.diagonal[column]);
            self.diagonal[column] = pivot;
            let (done, later) = self.lower.split_at_mut(places.end);
            let (blocks, rows) = (&mut done[places.start..], &self.rows[places.clone()]);
            blocks.iter_mut().flatten().for_each(|line| *line = forward(&pivot, *line));
            for (number, (across, &target)) in blocks.iter().zip(rows).enumerate() {
                subtract_product(&mut self.diagonal[target as usize], across, across);
                // Every later row of this column is in the target's too.
                let mut place = self.columns[target as usize].start;
                for (down, &row) in blocks.iter().zip(rows).skip(number + 1) {
                    while self.rows[place] != row {
                        place += 1;
                    }
                    subtract_product(&mut later[place - places.end], down, across);
                }
            }
        }
    }

    /// Turns `b` into `x`, by node.
    pub fn solve(&mut self, values: &mut [Triple]) {
        let unknowns = &mut self.unknowns[..];
        values.iter().zip(&self.ordering.turn).for_each(|(value, &turn)| unknowns[turn as usize] = *value);
        let below = |places: &Range<usize>| self.lower[places.clone()].iter().zip(&self.rows[places.clone()]);
        for (column, places) in self.columns.iter().enumerate() {
            let known = forward(&self.diagonal[column], unknowns[column]);
            unknowns[column] = known;
            for (block, &row) in below(places) {
                unknowns[row as usize].iter_mut().zip(block).for_each(|(value, line)| *value -= dot(line, &known));
            }
        }
        for (column, places) in self.columns.iter().enumerate().rev() {
            let mut left = unknowns[column];
            for (block, &row) in below(places) {
                for (line, known) in block.iter().zip(unknowns[row as usize]) {
                    left.iter_mut().zip(line).for_each(|(value, entry)| *value -= entry * known);
                }
            }
            unknowns[column] = backward(&self.diagonal[column], left);
        }
        values.iter_mut().zip(&self.ordering.turn).for_each(|(value, &turn)| *value = unknowns[turn as usize]);
    }
}

/// `block −= down × acrossᵀ`
#[inline(always)]
fn subtract_product(block: &mut Block, down: &Block, across: &Block) {
    for (line, down) in block.iter_mut().zip(down) {
        line.iter_mut().zip(across).for_each(|(entry, across)| *entry -= dot(down, across));
    }
}

/// One block's own `L`, with the inverses on its diagonal. A pivot that rounding has all but cancelled is raised.
#[inline]
fn factor_block(a: Block) -> Block {
    let inverse = |entry: f64, taken: f64| {
        1.0 / (entry - taken).abs().max(LEAST_BLOCK_PIVOT * taken).max(f64::MIN_POSITIVE).sqrt()
    };
    let x = inverse(a[0][0], 0.0);
    let (yx, zx) = (a[1][0] * x, a[2][0] * x);
    let y = inverse(a[1][1], yx * yx);
    let zy = (a[2][1] - zx * yx) * y;
    [[x, 0.0, 0.0], [yx, y, 0.0], [zx, zy, inverse(a[2][2], zx * zx + zy * zy)]]
}

/// `L⁻¹ b`
#[inline(always)]
fn forward(l: &Block, b: Triple) -> Triple {
    let x = b[0] * l[0][0];
    let y = (b[1] - l[1][0] * x) * l[1][1];
    [x, y, (b[2] - l[2][0] * x - l[2][1] * y) * l[2][2]]
}

/// `L⁻ᵀ b`
#[inline(always)]
fn backward(l: &Block, b: Triple) -> Triple {
    let z = b[2] * l[2][2];
    let y = (b[1] - l[2][1] * z) * l[1][1];
    [(b[0] - l[1][0] * y - l[2][0] * z) * l[0][0], y, z]
}

#[cfg(test)]
mod tests {
    use super::{SparseMatrix, Triple, dot};

    #[test]
    fn a_grid_of_springs_is_solved_and_a_chain_fills_in_nothing() {
        let grid = (0..36u32).flat_map(|node| [[node, node + 1], [node, node + 6]]).filter(|[_, other]| *other < 36);
        let vector = |seed: u32| [1.0, 2.0, 3.0].map(|part: f64| (part * f64::from(seed + 1)).sin());
        let mut matrix = SparseMatrix::default();
        matrix.plan(36, &mut grid.clone());
        matrix.reset(|_| [1.0; 3]);
        let expected: Vec<Triple> = (100..136).map(vector).collect();
        let mut values = expected.clone();
        for [a, b] in grid {
            let ends = [(a, &vector(a + b)), (b, &vector(a * b))];
            [[0, 0], [1, 1], [0, 1]].into_iter().for_each(|[i, j]| matrix.add(5.0, ends[i], ends[j]));
            let stretch: f64 = ends.iter().map(|&(node, along)| dot(along, &expected[node as usize])).sum();
            for (node, along) in ends {
                (0..3).for_each(|part| values[node as usize][part] += 5.0 * stretch * along[part]);
            }
        }
        matrix.factor();
        matrix.solve(&mut values);
        assert!(values.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-12));

        matrix.plan(50, &mut (0..49).map(|node| [node * 7 % 50, (node + 1) * 7 % 50]));
        assert_eq!(matrix.rows.len(), 49);
    }
}
