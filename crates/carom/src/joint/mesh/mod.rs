//! Nets and cloths: groups of joints too tangled to solve directly. They are swept one joint at a time, as contacts
//! are, so they stretch a little under load and slowly lose energy.
//!
//! The joints are coloured so that no two of a colour share a body, and each colour is cut into blocks that the vector
//! lanes take at once. Blocks hold `f32`, so masses are scaled for each joint to make `1/m_a + 1/m_b = 1`, and its
//! impulses are then speeds.

mod block;
mod extra;
mod sweep;

use super::Substeps;
use super::definition::JointType;
use super::link::{End, Link, Load};
use super::part::Frame;
use super::store::Store;
use crate::body::Bodies;
use crate::lanes::{BLOCK, Quads, dispatch};
use crate::{BodyId, Vec2};
use block::Block;
use extra::Extra;

/// The share of a joint's error that a substep sets out to correct.
const CORRECTION: f64 = 0.1;

/// Sweeps in each substep that only take away speed.
const RELAXATIONS: usize = 2;

/// How hard a mesh is driven.
///
/// Its stretch is in proportion to `softness / CORRECTION`, but its slowest motions grow without end unless that ratio
/// is above `1 / (1 + RELAXATIONS ω / (2 − ω))`, where `ω` is the over-relaxation.
#[derive(Clone, Copy, Debug, Default)]
struct Pace {
    /// How much a rigid joint gives.
    softness: f64,
    /// The factor by which the relaxations overshoot.
    over_relaxation: f64,
}

impl Pace {
    /// Overshooting carries a load three times as fast across a plain net, whose bodies have about four joints each.
    const PLAIN: Pace = Pace { softness: 0.18 * CORRECTION, over_relaxation: 1.5 };
    /// Where many joints pull a body the same way their overshoots add up, and make waves. Their number makes up for
    /// their softness.
    const BRACED: Pace = Pace { softness: 0.5 * CORRECTION, over_relaxation: 1.0 };
}

/// An error of more than this many times a joint's size is corrected no faster than one of that size.
const REACH: f64 = 16.0;

/// Joints that find none of the 64 colours free have this one, and a block each.
const NO_COLOR: u32 = u64::BITS;

/// A soft row, as in Erin Catto's "soft step". With `C` its error, `w` its mobility and `λ` its impulse so far, a
/// solve adds
///
/// ```text
/// Δλ = −(rate Ċ + error C + softness λ) / (rate w + softness)
/// ```
#[derive(Clone, Copy)]
struct Gains {
    rate: f64,
    error: f64,
    softness: f64,
}

impl Gains {
    fn rigid(pace: Pace, h: f64) -> Gains {
        Gains { rate: 1.0, error: CORRECTION / h, softness: pace.softness }
    }

    /// For a unit mass that is shared `crowding` ways. A spring too stiff for the substep is damped, as in an
    /// assembly, and at its stiffest is a rigid row.
    fn spring(stiffness: f64, damping: f64, crowding: f64, h: f64) -> Gains {
        let excess = (h * h * stiffness - 2.0 / crowding).max(0.0) / CORRECTION;
        let give = 1.0 / (1.0 + h * damping + excess);
        Gains { rate: 1.0 - give, error: h * stiffness * give, softness: give * (1.0 + STIFF_SPRING * excess) }
    }
}

/// The softness of the stiffest spring. Springs are not relaxed, so it must be above [`CORRECTION`].
const STIFF_SPRING: f64 = 1.25 * CORRECTION;

/// A body as the mesh sees it. A body that nothing pushes is a knot once for each of its joints.
#[derive(Debug)]
struct Knot {
    id: Option<BodyId>,
    end: End,
    /// At the start of the step.
    frame: Frame,
    /// The sum of force × arm over its joints.
    turning_stiffness: f64,
    /// Less than the body's own where tension would turn it too quickly for a substep.
    inverse_inertia: f64,
    /// One bit for each colour that its joints have taken.
    colors: u64,
    joints: u32,
}

/// The first two parts of a joint: the pin of a hinge or a weld, or a *line*, which is a rod, a rope or a spring.
#[derive(Clone, Copy, Debug, Default)]
struct Strand {
    slot: u32,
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

impl Strand {
    fn block_and_lane(&self) -> (usize, usize) {
        (self.seat as usize / BLOCK, self.seat as usize % BLOCK)
    }
}

#[derive(Debug, Default)]
pub(super) struct Mesh {
    knots: Vec<Knot>,
    strands: Vec<Strand>,
    extras: Vec<Extra>,
    /// Those of pins come first.
    blocks: Vec<Block>,
    first_line: usize,
    pace: Pace,
    /// The substep that the blocks' gains were worked out for; zero when they are out of date.
    tuned_for: f64,
}

impl Mesh {
    pub fn clear(&mut self) {
        self.knots.clear();
        self.strands.clear();
        self.extras.clear();
    }

    /// Returns the knot's number.
    pub fn add_knot(&mut self, id: Option<BodyId>) -> usize {
        let (end, frame) = (End::default(), Frame::new(Vec2::ZERO, 0.0));
        self.knots.push(Knot { id, end, frame, turning_stiffness: 0.0, inverse_inertia: 0.0, colors: 0, joints: 0 });
        self.knots.len() - 1
    }

    pub fn add_joint(&mut self, slot: usize, link: &Link, [a, b]: [usize; 2]) {
        let color = (self.knots[a].colors | self.knots[b].colors).trailing_ones();
        for knot in [a, b] {
            self.knots[knot].colors |= 1u64.checked_shl(color).unwrap_or(0);
            self.knots[knot].joints += 1;
        }
        let is_strand = !link.kind.has_axis();
        let others = link.parts().into_iter().enumerate().skip(if is_strand { 2 } else { 0 });
        self.extras.extend(others.filter_map(|(place, part)| Some(Extra::new(slot, place, [a, b], part?))));
        if is_strand {
            let (slot, seat, knots) = (slot as u32, self.strands.len() as u32, [a as u32, b as u32]);
            self.strands.push(Strand {
                slot,
                is_line: link.kind.has_length(),
                color,
                seat,
                knots,
                ..Strand::default()
            });
        }
    }

    pub fn sort_into_blocks(&mut self) {
        self.strands.sort_unstable_by_key(|strand| (strand.is_line, strand.color, strand.seat));
        let together = |a: &Strand, b: &Strand| (a.is_line, a.color) == (b.is_line, b.color) && a.color != NO_COLOR;
        let mut blocks = 0;
        self.first_line = 0;
        for group in self.strands.chunk_by_mut(together) {
            (blocks * BLOCK..).zip(&mut *group).for_each(|(seat, strand)| strand.seat = seat as u32);
            blocks += group.len().div_ceil(BLOCK);
            if !group[0].is_line {
                self.first_line = blocks;
            }
        }
        let joints = self.knots.iter().map(|knot| knot.joints as usize);
        let is_plain = joints.clone().all(|count| count <= 6) && joints.sum::<usize>() <= 4 * self.knots.len();
        self.pace = if is_plain { Pace::PLAIN } else { Pace::BRACED };
        self.blocks.clear();
        self.blocks.resize(blocks, Block::EMPTY);
    }

    /// Looks the bodies up again. Returns whether they are awake.
    pub fn refresh(&mut self, bodies: &Bodies) -> bool {
        self.tuned_for = 0.0;
        for knot in &mut self.knots {
            knot.end = End::new(bodies, knot.id);
            knot.inverse_inertia = knot.end.inverse_inertia;
        }
        self.knots.iter().any(|knot| knot.end.moves)
    }

    /// Fills in what stays the same from step to step.
    fn tune(&mut self, links: &[Link], h: f64) {
        self.tuned_for = h;
        for strand in &mut self.strands {
            let (block, lane) = strand.block_and_lane();
            let (block, link) = (&mut self.blocks[block], &links[strand.slot as usize]);
            let knots = strand.knots.map(|knot| &self.knots[knot as usize]);
            let mount = link.centered(&knots[0].end, &knots[1].end);
            strand.anchors = [mount.anchor_a, mount.anchor_b];
            strand.length = link.settings.length.unwrap_or(0.0);
            strand.mass = 1.0 / (knots[0].end.inverse_mass + knots[1].end.inverse_mass).max(f64::MIN_POSITIVE);
            let (mut size, mut crowding) = (strand.length, 0.0);
            for ((side, knot), anchor) in block.sides.iter_mut().zip(knots).zip(strand.anchors) {
                let end = &knot.end;
                side.read[lane] = end.index as u32;
                side.write[lane] = if end.moves { end.index as u32 } else { 0 };
                side.inverse_mass[lane] = (end.inverse_mass * strand.mass) as f32;
                side.inverse_inertia[lane] = (knot.inverse_inertia * strand.mass) as f32;
                size = size.max(end.size(anchor.length()));
                let mobility = end.inverse_mass + end.inverse_inertia * anchor.length_squared();
                crowding += mobility * strand.mass * f64::from(knot.joints);
            }
            block.reach[lane] = (REACH * size) as f32;
            if strand.is_line {
                let (line, is_spring) = (&mut block.line, link.kind == JointType::Spring);
                let (stiffness, damping) = (link.settings.stiffness / strand.mass, link.settings.damping / strand.mass);
                let gains =
                    if is_spring { Gains::spring(stiffness, damping, crowding, h) } else { Gains::rigid(self.pace, h) };
                (line.rate_gain[lane], line.error_gain[lane]) = (gains.rate as f32, gains.error as f32);
                (line.softness[lane], line.length[lane]) = (gains.softness as f32, strand.length as f32);
                (line.is_rope[lane], line.is_spring[lane]) = ((link.kind == JointType::Rope).into(), is_spring.into());
            }
        }
    }

    /// Measures the joints in `f64`, and adds last step's impulses to the substeps' kick.
    pub fn begin(&mut self, bodies: &Bodies, store: &Store, state: &mut Substeps) {
        if self.tuned_for != state.h {
            self.tune(&store.links, state.h);
        }
        for knot in &mut self.knots {
            (knot.frame, knot.turning_stiffness) = (knot.end.frame(bodies, 0.0), 0.0);
        }
        for strand in &self.strands {
            let (block, lane) = strand.block_and_lane();
            let (block, forces) = (&mut self.blocks[block], &store.loads[strand.slot as usize].forces);
            let set = |[x, y]: &mut [[f32; BLOCK]; 2], to: Vec2| (x[lane], y[lane]) = (to.x as f32, to.y as f32);
            let force = Vec2::new(forces[0], forces[1]);
            let [(center_a, arm_a), (center_b, arm_b)] = [0, 1].map(|side| {
                let knot = &mut self.knots[strand.knots[side] as usize];
                let arm = knot.frame.rotation.apply(strand.anchors[side]);
                knot.turning_stiffness += force.taxicab() * arm.taxicab();
                set(&mut block.sides[side].start_arm, arm);
                (knot.frame.center, arm)
            });
            let gap = (center_a - center_b) + (arm_a - arm_b);
            set(&mut block.gap, gap);
            set(&mut block.impulse, force * (state.h / strand.mass));
            if strand.is_line {
                set(&mut block.line.direction, gap.normalized().unwrap_or(Vec2::new(1.0, 0.0)));
                block.line.stretch[lane] = (gap.length() - strand.length) as f32;
            }
        }
        self.extras.iter_mut().for_each(|extra| extra.begin(&mut self.knots, &store.links, &store.loads, state.h));
        self.slow_turning(state.h);
        dispatch!(state.lanes, simd => sweep::warm_start(simd, &mut self.blocks, Quads::new(state.kick)));
        self.extras.iter_mut().for_each(|extra| extra.warm_start(&self.knots, state));
    }

    /// Gives each body at least the inertia that lets a substep follow its turning under last step's tension.
    fn slow_turning(&mut self, h: f64) {
        let mut changed = false;
        for knot in &mut self.knots {
            let quickness = h * h * knot.turning_stiffness * knot.end.inverse_inertia;
            let inverse_inertia =
                if quickness > 1.0 { knot.end.inverse_inertia / quickness } else { knot.end.inverse_inertia };
            changed |= std::mem::replace(&mut knot.inverse_inertia, inverse_inertia) != inverse_inertia;
        }
        for strand in self.strands.iter().take_while(|_| changed) {
            let (block, lane) = strand.block_and_lane();
            for (side, knot) in self.blocks[block].sides.iter_mut().zip(strand.knots) {
                side.inverse_inertia[lane] = (self.knots[knot as usize].inverse_inertia * strand.mass) as f32;
            }
        }
    }

    pub fn solve(&mut self, state: &mut Substeps) {
        self.extras.iter_mut().for_each(|extra| extra.solve(&self.knots, state));
        let (pins, lines) = self.blocks.split_at_mut(self.first_line);
        let (velocity, shift) = (Quads::new(state.velocity), Quads::new(state.shift));
        dispatch!(state.lanes, simd => sweep::solve(simd, pins, lines, velocity, shift, self.pace.softness as f32, state.h as f32));
    }

    pub fn relax(&mut self, state: &mut Substeps) {
        for _ in 0..RELAXATIONS {
            self.extras.iter_mut().for_each(|extra| extra.relax(&self.knots, state));
            let (pins, lines) = self.blocks.split_at_mut(self.first_line);
            dispatch!(state.lanes, simd => sweep::relax(simd, pins, lines, Quads::new(state.velocity), self.pace.over_relaxation as f32));
        }
    }

    /// Stores each joint's force in the last substep.
    pub fn finish(&self, loads: &mut [Load], h: f64) {
        for strand in &self.strands {
            let (block, lane) = strand.block_and_lane();
            let (load, scale) = (&mut loads[strand.slot as usize], strand.mass / h);
            *load = Load::default();
            load.forces[0] = f64::from(self.blocks[block].impulse[0][lane]) * scale;
            load.forces[1] = f64::from(self.blocks[block].impulse[1][lane]) * scale;
        }
        self.extras.iter().for_each(|extra| extra.finish(loads, h));
    }
}
