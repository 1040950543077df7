//! Nets and cloths: groups of joints too tangled to solve directly. They are swept one joint at a time, as contacts
//! are, so they stretch a little under load and slowly lose energy.
//!
//! The joints are coloured so that no two of a colour share a body, and each colour is cut into blocks that the vector
//! lanes take at once. Blocks hold `f32`, so masses are scaled for each joint to make `1/m_a + 1/m_b = 1`, and its
//! impulses are then speeds.

mod sweep;

use super::Substeps;
use super::definition::JointKind;
use super::link::{End, Link, Load};
use super::part::Frame;
use super::store::Store;
use crate::body::Bodies;
use crate::lanes::{BLOCK, Quads, dispatch};
use crate::{BodyId, Vec2};
use sweep::{Block, CORRECTION, SOFTNESS};

/// Joints that find none of the 64 colours free have this one, and a block each.
const NO_COLOR: u32 = u64::BITS;

/// A body as the mesh sees it. A body that nothing pushes is a knot once for each of its joints.
#[derive(Debug)]
struct Knot {
    id: Option<BodyId>,
    end: End,
    /// One bit for each colour that its joints have taken.
    colors: u64,
    joints: u32,
}

/// A joint as the mesh sees it.
#[derive(Debug, Default)]
struct Strand {
    slot: u32,
    /// Whether it spans two anchors. If not, it is a hinge.
    is_line: bool,
    color: u32,
    /// Its block times [`BLOCK`], plus its lane. Before the blocks are made, its place in the order of arrival.
    seat: u32,
    knots: [u32; 2],
    /// From the centres of mass, in the bodies' frames.
    anchors: [Vec2; 2],
    length: f64,
    /// `1 / (1/m_a + 1/m_b)`
    mass: f64,
}

#[derive(Debug, Default)]
pub(super) struct Mesh {
    knots: Vec<Knot>,
    /// By knot, at the start of the step.
    frames: Vec<Frame>,
    strands: Vec<Strand>,
    /// Those of hinges come first.
    blocks: Vec<Block>,
    first_line: usize,
    /// The substep that the blocks' gains were worked out for; zero when they are out of date.
    tuned_for: f64,
}

impl Mesh {
    /// Whether a mesh has a row for the joint: a plain hinge, a rod, a rope, or a spring with no limits.
    pub fn takes(link: &Link) -> bool {
        (link.kind == JointKind::Hinge || link.kind.has_length()) && link.parts()[2..].iter().all(Option::is_none)
    }

    pub fn clear(&mut self) {
        self.knots.clear();
        self.strands.clear();
    }

    /// Returns the knot's number.
    pub fn add_knot(&mut self, id: Option<BodyId>) -> usize {
        self.knots.push(Knot { id, end: End::default(), colors: 0, joints: 0 });
        self.knots.len() - 1
    }

    pub fn add_joint(&mut self, slot: usize, link: &Link, [a, b]: [usize; 2]) {
        let color = (self.knots[a].colors | self.knots[b].colors).trailing_ones();
        for knot in [a, b] {
            self.knots[knot].colors |= 1u64.checked_shl(color).unwrap_or(0);
            self.knots[knot].joints += 1;
        }
        let (slot, seat, knots) = (slot as u32, self.strands.len() as u32, [a as u32, b as u32]);
        self.strands.push(Strand { slot, is_line: link.kind.has_length(), color, seat, knots, ..Strand::default() });
    }

    pub fn sort_into_blocks(&mut self) {
        self.strands.sort_unstable_by_key(|strand| (strand.is_line, strand.color, strand.seat));
        let mut blocks = 0;
        self.first_line = 0;
        for group in
            self.strands.chunk_by_mut(|a, b| (a.is_line, a.color) == (b.is_line, b.color) && a.color != NO_COLOR)
        {
            (blocks * BLOCK..).zip(&mut *group).for_each(|(seat, strand)| strand.seat = seat as u32);
            blocks += group.len().div_ceil(BLOCK);
            if !group[0].is_line {
                self.first_line = blocks;
            }
        }
        self.blocks.clear();
        self.blocks.resize(blocks, Block::EMPTY);
    }

    /// Looks the bodies up again. Returns whether they are awake.
    pub fn refresh(&mut self, bodies: &Bodies) -> bool {
        self.tuned_for = 0.0;
        self.knots.iter_mut().for_each(|knot| knot.end = End::new(bodies, knot.id));
        self.knots.iter().any(|knot| knot.end.moves)
    }

    /// Fills in what stays the same from step to step.
    fn tune(&mut self, links: &[Link], h: f64) {
        self.tuned_for = h;
        for strand in &mut self.strands {
            let (block, lane) = (&mut self.blocks[strand.seat as usize / BLOCK], strand.seat as usize % BLOCK);
            let (link, knots) = (&links[strand.slot as usize], strand.knots.map(|knot| &self.knots[knot as usize]));
            let mount = link.centered(&knots[0].end, &knots[1].end);
            strand.anchors = [mount.anchor_a, mount.anchor_b];
            strand.length = link.settings.length.unwrap_or(0.0);
            strand.mass = 1.0 / (knots[0].end.inverse_mass + knots[1].end.inverse_mass).max(f64::MIN_POSITIVE);
            let (mut size, mut mobility) = (0.0f64, 0.0);
            for ((side, Knot { end, joints, .. }), anchor) in block.sides.iter_mut().zip(knots).zip(strand.anchors) {
                side.read[lane] = end.index as u32;
                side.write[lane] = if end.moves { end.index as u32 } else { 0 };
                side.inverse_mass[lane] = (end.inverse_mass * strand.mass) as f32;
                side.inverse_inertia[lane] = (end.inverse_inertia * strand.mass) as f32;
                size = size.max(end.size(anchor.length()));
                mobility += (end.inverse_mass + end.inverse_inertia * anchor.length_squared()) * f64::from(*joints);
            }
            block.reach[lane] = size as f32;

            let rigid = [1.0, CORRECTION / h, SOFTNESS];
            let [rate_gain, error_gain, softness] = if link.kind == JointKind::Spring {
                // As in an assembly, a spring too stiff for the substep is damped. At the stiffest it becomes a rod.
                let (stiffness, damping) = (link.settings.stiffness, link.settings.damping);
                let excess = (h * h * stiffness - 1.0 / mobility).max(0.0);
                let resistance = (h * damping + excess / CORRECTION) / strand.mass;
                let give = 1.0 / (1.0 + resistance);
                let floor = SOFTNESS * give * excess / (CORRECTION * strand.mass);
                [resistance * give, h * stiffness / strand.mass * give, give.max(floor)]
            } else {
                rigid
            };
            let line = &mut block.line;
            (line.rate_gain[lane], line.error_gain[lane]) = (rate_gain as f32, error_gain as f32);
            line.softness[lane] = softness as f32;
            line.is_rope[lane] = f32::from(link.kind == JointKind::Rope);
            line.is_spring[lane] = f32::from(link.kind == JointKind::Spring);
            line.length[lane] = strand.length as f32;
        }
    }

    /// Measures the joints in `f64`, and adds last step's impulses to the substeps' kick.
    pub fn begin(&mut self, bodies: &Bodies, store: &Store, state: &mut Substeps) {
        if self.tuned_for != state.h {
            self.tune(&store.links, state.h);
        }
        self.frames.clear();
        self.frames.extend(self.knots.iter().map(|knot| knot.end.frame(bodies, 0.0)));
        for strand in &self.strands {
            let (block, lane) = (&mut self.blocks[strand.seat as usize / BLOCK], strand.seat as usize % BLOCK);
            let [a, b] = strand.knots.map(|knot| &self.frames[knot as usize]);
            let arms = [a.rotation.apply(strand.anchors[0]), b.rotation.apply(strand.anchors[1])];
            let gap = (a.center - b.center) + (arms[0] - arms[1]);
            let forces = &store.loads[strand.slot as usize].forces;
            let impulse = Vec2::new(forces[0], forces[1]) * (state.h / strand.mass);
            let set =
                |field: &mut [[f32; BLOCK]; 2], to: Vec2| (field[0][lane], field[1][lane]) = (to.x as f32, to.y as f32);
            set(&mut block.gap, gap);
            set(&mut block.impulse, impulse);
            for (side, arm) in block.sides.iter_mut().zip(arms) {
                set(&mut side.start_arm, arm);
                set(&mut side.arm, arm);
            }
            if strand.is_line {
                set(&mut block.line.direction, gap.normalized().unwrap_or(Vec2::new(1.0, 0.0)));
                block.line.stretch[lane] = (gap.length() - strand.length) as f32;
            }
        }
        let (hinges, lines) = self.blocks.split_at_mut(self.first_line);
        dispatch!(state.lanes, simd => sweep::warm_start(simd, hinges, lines, Quads::new(state.kick)));
    }

    pub fn solve(&mut self, state: &mut Substeps) {
        let (hinges, lines) = self.blocks.split_at_mut(self.first_line);
        let (velocity, shift) = (Quads::new(state.velocity), Quads::new(state.shift));
        dispatch!(state.lanes, simd => sweep::solve(simd, hinges, lines, velocity, shift, state.h as f32));
    }

    pub fn relax(&mut self, state: &mut Substeps) {
        let (hinges, lines) = self.blocks.split_at_mut(self.first_line);
        dispatch!(state.lanes, simd => sweep::relax(simd, hinges, lines, Quads::new(state.velocity)));
    }

    /// Stores each joint's force in the last substep.
    pub fn finish(&self, loads: &mut [Load], h: f64) {
        for strand in &self.strands {
            let (block, lane) = (&self.blocks[strand.seat as usize / BLOCK], strand.seat as usize % BLOCK);
            let (load, scale) = (&mut loads[strand.slot as usize], strand.mass / h);
            *load = Load::default();
            load.forces[0] = f64::from(block.impulse[0][lane]) * scale;
            load.forces[1] = f64::from(block.impulse[1][lane]) * scale;
        }
    }
}
