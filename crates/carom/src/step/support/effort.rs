//! How many substeps the solver takes for each island.
//!
//! Each substep carries a force about one body further through a pile. Until a load `L` (the speed that its forces would
//! give a body in a step) is carried, the pile sinks, by a share of a body's size that goes as
//!
//! ```text
//! strain / substeps²        strain = L dt / size
//! ```
//!
//! A few substeps hold an ordinary pile. A deep one of small bodies, or a light body under a very heavy one, would be
//! squashed, and gets more. Only its own island decides that, and only its own island pays.

use crate::body::{Bodies, Changes, Effort, Flags};
use crate::joint::Joints;
use crate::step::contacts::Contacts;
use crate::step::islands::{Flood, Islands};
use crate::tolerance::{
    EFFORT_EASING, EFFORT_INTERVAL, MEAN_STRAIN_BORNE, MOST_SUBSTEPS, SPARE_EFFORT, USUAL_SUBSTEPS, WORST_STRAIN_BORNE,
};

/// Strains are added up as whole numbers of this many to the unit, so that their order can't change the sum.
const STRAIN_STEPS: f64 = 1024.0;

/// What one island bears, and the most effort that any of it has.
#[derive(Clone, Copy, Default)]
struct Burden {
    strains: u64,
    worst: u32,
    loaded: u32,
    /// Those between two of its bodies count twice.
    contacts: u32,
    substeps: u8,
    called_for: u8,
}

impl Burden {
    #[inline]
    fn with(self, bodies: &Bodies, contacts: &Contacts, index: usize, dt: f64) -> Burden {
        let (strain, effort) = ((strain(bodies, index, dt) * STRAIN_STEPS) as u32, bodies.effort[index]);
        Burden {
            strains: self.strains + u64::from(strain),
            worst: self.worst.max(strain),
            loaded: self.loaded + u32::from(bodies.activity[index].load > 0.0),
            contacts: self.contacts + contacts.set().degree(index),
            substeps: self.substeps.max(effort.substeps),
            called_for: self.called_for.max(effort.called_for),
        }
    }

    fn stays_usual(&self) -> bool {
        Effort { substeps: self.substeps, called_for: self.called_for } == Effort::USUAL
            && self.effort() == Effort::USUAL
    }

    fn effort(&self) -> Effort {
        // The square root would only stop the sinking. The rest lifts a pile that sank as it landed.
        let needed = |strain: f64, borne: f64| {
            let excess = strain / STRAIN_STEPS / borne;
            USUAL_SUBSTEPS as f64 * (excess * excess.sqrt()).sqrt()
        };
        let for_the_worst =
            needed(self.worst.into(), WORST_STRAIN_BORNE).min(2.0 * SPARE_EFFORT / f64::from(self.contacts));
        let for_all = needed(self.strains as f64 / f64::from(self.loaded.max(1)), MEAN_STRAIN_BORNE);
        let now = for_all.max(for_the_worst).min(MOST_SUBSTEPS as f64).ceil() as u8;
        let (least, most) = (now.min(self.called_for), now.max(self.called_for));
        // A change of stiffness makes a pile shift a little, so going down waits until it is well worth it.
        let eases = f32::from(most) < EFFORT_EASING * f32::from(self.substeps);
        let substeps = if eases { most } else { least.max(self.substeps) };
        let usual = Effort::USUAL.substeps;
        if now.max(substeps) <= usual {
            Effort::USUAL
        } else {
            Effort { substeps: substeps.max(usual), called_for: now }
        }
    }
}

/// Working memory.
#[derive(Default)]
pub(super) struct Efforts {
    flood: Flood,
    islands: Islands,
    /// By island.
    burdens: Vec<Burden>,
}

impl Efforts {
    /// Leaves each island with one number of substeps, and its rows in that tier.
    pub fn adapt(
        &mut self,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        joints: &Joints,
        changes: &Changes,
        step: u64,
        dt: f64,
    ) {
        for &index in changes.edited.iter().filter(|&&index| bodies.properties[index as usize].is(Flags::JOINTED)) {
            contacts.uneven.extend(joints.partners(bodies, index as usize).map(|other| [index, other as u32]));
        }
        while let Some(both) = contacts.uneven.pop() {
            self.even_out(bodies, contacts, joints, both.map(|body| body as usize));
        }
        let is_unusual = bodies.effort[bodies.awake()].iter().fold(0, |any, effort| any | effort.beyond_usual()) != 0;
        if is_unusual {
            // A body that has left its island takes none of its effort to the next.
            for index in bodies.awake() {
                if contacts.set().degree(index) == 0 && !bodies.properties[index].is(Flags::JOINTED) {
                    bodies.effort[index] = Effort::USUAL;
                }
            }
        }
        let is_strained =
            |index: usize| bodies.activity[index].load > 0.0 && strain(bodies, index, dt) > MEAN_STRAIN_BORNE;
        if step.is_multiple_of(EFFORT_INTERVAL) && (is_unusual || contacts.len() > 0 && bodies.awake().any(is_strained))
        {
            self.check(bodies, contacts, joints, dt);
        }
    }

    /// Where two islands have become one, the one with fewer substeps takes the other's.
    fn even_out(&mut self, bodies: &mut Bodies, contacts: &mut Contacts, joints: &Joints, both: [usize; 2]) {
        if both.iter().all(|&body| bodies.properties[body].is(Flags::DYNAMIC)) {
            let most = bodies.effort[both[0]].substeps.max(bodies.effort[both[1]].substeps);
            for body in both {
                self.flood.fill(bodies, contacts, joints, body, |bodies, index| {
                    let rises = bodies.effort[index].substeps < most;
                    bodies.effort[index].substeps = bodies.effort[index].substeps.max(most);
                    rises
                });
                self.flood.entered.iter().for_each(|&index| contacts.change_tier(bodies, index));
            }
        }
    }

    fn check(&mut self, bodies: &mut Bodies, contacts: &mut Contacts, joints: &Joints, dt: f64) {
        let (first, islands) = (bodies.first_awake, self.islands.number(bodies, contacts, joints, |_, _| {}));
        self.burdens.clear();
        self.burdens.resize(islands.len(), Burden::default());
        let mut start = first;
        for run in islands.chunk_by(PartialEq::eq) {
            let burden = &mut self.burdens[run[0] as usize];
            *burden =
                (start..start + run.len()).fold(*burden, |burden, index| burden.with(bodies, contacts, index, dt));
            start += run.len();
        }
        if (0..).zip(islands).all(|(place, &island)| place != island || self.burdens[island as usize].stays_usual()) {
            return;
        }
        // Where one pile has most of the rows, it is quicker to hand it a whole tier, and move the other islands' rows back.
        let (mut from, mut to) = (0, 0);
        if let Some(place) = self.burdens.iter().position(|burden| burden.contacts as usize > contacts.len()) {
            (from, to) = (bodies.effort[first + place].tier(), self.burdens[place].effort().tier());
        }
        if from != to {
            contacts.swap_tiers([from, to]);
        }
        let swapped = |tier: usize| if tier == from || tier == to { from + to - tier } else { tier };
        // An island is numbered by its first body, so its burden is worked out before any other body of it asks.
        for (index, &island) in bodies.awake().zip(islands) {
            let leader = first + island as usize;
            let effort = if leader == index { self.burdens[island as usize].effort() } else { bodies.effort[leader] };
            let rows_tier = swapped(std::mem::replace(&mut bodies.effort[index], effort).tier());
            if rows_tier != effort.tier() && bodies.properties[index].is(Flags::DYNAMIC) {
                contacts.change_tier(bodies, index);
            }
        }
    }
}

#[inline]
fn strain(bodies: &Bodies, index: usize, dt: f64) -> f64 {
    f64::from(bodies.activity[index].load) * dt / bodies.properties[index].size
}
