//! The passes over the rows, and the part of their mathematics that both kinds of row share.
//!
//! Impulses are kept as the change of relative speed that they make, `impulse × (1/m_a + 1/m_b)`, and each body takes its
//! *share* `(1/m) / (1/m_a + 1/m_b)` of that. So no row holds a mass, and `f32` serves for any mass at all. Between
//! steps they are those of one of the usual number of substeps.

use crate::lanes::{ExtractToken, Lanes, Select, Simd, SimdBase, SimdMask, larger, smaller};
use crate::tolerance::{CONTACT_DAMPING, CONTACT_FREQUENCY, KEEP_MARGIN, PUSH_OUT, SPRING_DEPTH, STILL, SUBSTEPS};

/// Follows the last step's motion, and flags the rows that need a closer look. Here `shift` is that motion, with the
/// body's jam as its fourth number, or −1 if it was edited.
pub(super) struct Refresh {
    pub dt: f32,
}

/// Adds the last step's impulses to the first substep's kick, which it is given as `velocity`.
pub(super) struct WarmStart;

/// Solves the normal impulses as stiff, heavily damped springs, so that overlap is pushed out (Catto's soft step).
pub(super) struct Solve {
    pub h: f32,
    per_h: f32,
    bias_rate: f32,
    mass_scale: f32,
    push_share: f32,
}

/// Solves friction, and the normal impulses rigidly, which takes back the speed that pushing out gave.
pub(super) struct Relax;

impl Refresh {
    /// The fast, cautious form of [`Judge::verdict`](crate::handover::Judge::verdict): whether a point stays apart, and
    /// whether its approach matters.
    #[inline(always)]
    pub fn doubts<S: Simd>(
        &self,
        gap: Lanes<S>,
        rate: Lanes<S>,
        size: Lanes<S>,
        liveliness: Lanes<S>,
        hold: Lanes<S>,
    ) -> (S::mask32s, S::mask32s) {
        let apart = (gap + rate * self.dt).simd_gt(size * KEEP_MARGIN as f32);
        (apart, !apart & (liveliness * (-rate - size * (STILL as f32 / self.dt))).simd_gt(hold))
    }
}

impl Solve {
    pub fn new(dt: f64, substeps: usize) -> Solve {
        let h = dt / substeps as f64;
        // Extra substeps go mostly to convergence. A spring that kept pace with them would set a deep pile swaying.
        let omega =
            std::f64::consts::TAU * CONTACT_FREQUENCY / dt * (substeps as f64 / SUBSTEPS.0 as f64).sqrt().sqrt();
        let damped = 2.0 * CONTACT_DAMPING + h * omega;
        let stiffness = h * omega * damped;
        Solve {
            h: h as f32,
            push_share: (PUSH_OUT / substeps as f64) as f32,
            per_h: (1.0 / h) as f32,
            bias_rate: (omega / damped) as f32,
            mass_scale: (stiffness / (1.0 + stiffness)) as f32,
        }
    }

    /// How far an impulse is beyond what pushing out could account for.
    #[inline(always)]
    fn overload<S: Simd>(&self, size: Lanes<S>, total: Lanes<S>) -> Lanes<S> {
        total - size * (4.0 * SPRING_DEPTH as f32 * self.bias_rate)
    }

    /// The new total impulse of a point. An open gap may close within the substep, and no further. The spring eases to
    /// a stop at its full depth, however heavy the load, and pushes no faster past that. Under a light
    /// load, where its speed would show, it fades there and leaves the work to [`push_out`](Self::push_out).
    #[inline(always)]
    pub fn impulse<S: Simd>(
        &self,
        gap: Lanes<S>,
        rate: Lanes<S>,
        size: Lanes<S>,
        mass: Lanes<S>,
        total: Lanes<S>,
    ) -> Lanes<S> {
        let (zero, full_depth) = (Lanes::<S>::splat(gap.token(), 0.0), size * -SPRING_DEPTH as f32);
        let rigid = total - mass * (rate + larger::<S>(gap, zero) * self.per_h);
        let faded = smaller::<S>(full_depth * 2.0 - gap, zero);
        let stretch = larger::<S>(gap, self.overload::<S>(size, total).simd_gt(zero).select(full_depth, faded));
        let soft = (total - mass * (rate + stretch * self.bias_rate)) * self.mass_scale;
        let stop = total - mass * (rate + larger::<S>(gap - full_depth, zero) * (0.25 * self.per_h));
        let closed = larger::<S>(soft, stop);
        larger::<S>(gap.simd_gt(zero).select(rigid, closed), zero)
    }

    /// How far to move a point out in this substep, with no change of speed, or `None` if no lane is past the spring's
    /// full depth. What is very deep, as when the walls have closed in, comes out in proportion. So does what is
    /// heavily loaded: if every overlap in a crushed pile pushed alike, balls would merge in twos and stay so.
    #[inline(always)]
    pub fn push_out<S: Simd>(&self, gap: Lanes<S>, size: Lanes<S>, total: Lanes<S>) -> Option<Lanes<S>> {
        let (zero, excess) = (Lanes::<S>::splat(gap.token(), 0.0), -gap - size * SPRING_DEPTH as f32);
        if !excess.simd_gt(zero).any_true() {
            return None;
        }
        let most = larger::<S>(size, excess * 0.5) * self.push_share;
        let overload = larger::<S>(self.overload::<S>(size, total), zero);
        Some(larger::<S>(smaller::<S>(excess * 0.5, most + overload * (100.0 * self.h)), zero))
    }

    /// A token load for a push. Any load at all marks a body as one that follows the solver.
    #[inline(always)]
    pub fn mark<S: Simd>(&self, push: Lanes<S>) -> Lanes<S> {
        push * (1e-3 * self.per_h)
    }

    /// The closing speed that the gap will still allow after this substep.
    #[inline(always)]
    pub fn allowance<S: Simd>(&self, gap: Lanes<S>, rate: Lanes<S>) -> Lanes<S> {
        larger::<S>(gap * self.per_h + rate, Lanes::<S>::splat(gap.token(), 0.0))
    }
}

/// The impulses that a contact carries over when its row is built again.
#[derive(Clone, Copy, Default)]
pub(super) struct Memory {
    pub features: [u32; 2],
    pub normal: [f32; 2],
    pub tangent: [f32; 2],
    pub rolling: f32,
}

impl Memory {
    /// The contact's force, as the speed that it gives in a step.
    pub fn load(&self) -> f64 {
        f64::from((self.normal[0] + self.normal[1]) * SUBSTEPS.0 as f32)
    }
}
