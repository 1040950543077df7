//! Where bodies fall asleep. An island sleeps as a whole, once all of it has been still for long enough.

use super::stillness::{is_still, pace};
use crate::Pose;
use crate::body::{Bodies, Flags};
use crate::environment::Environment;
use crate::joint::Joints;
use crate::math::Path;
use crate::step::contacts::Contacts;
use crate::step::islands::Islands;
use crate::tolerance::{COASTING_SLEEP_SPEED, LEAST_SLEEP_CHECKS, SLEEP_INTERVAL, SLEEP_TIME};

/// The steps between checks. Short steps take more, so that a byte can count the checks of the whole wait.
pub(super) fn check_interval(dt: f64) -> u64 {
    SLEEP_INTERVAL.max((SLEEP_TIME / (dt * f64::from(u8::MAX))).ceil() as u64)
}

/// Working memory.
#[derive(Default)]
pub(super) struct FallAsleep {
    islands: Islands,
    /// By place in the awake range: the body keeps its island awake.
    restless: Vec<bool>,
    /// The bodies that have fallen asleep in this step.
    pub fallen: Vec<u32>,
}

impl FallAsleep {
    pub fn put_still_islands_to_sleep(
        &mut self,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        joints: &Joints,
        environment: &Environment,
    ) {
        if !self.note_stillness(bodies, environment) {
            return;
        }
        self.list_still_islands(bodies, contacts, joints, environment);
        self.fallen.sort_unstable_by_key(|&index| bodies.rank[index as usize]);
        self.fallen.iter().for_each(|&index| put_to_sleep(bodies, contacts, index as usize, environment.dt));
    }

    /// Counts the checks at which each body has been still. Returns whether any has been for long enough.
    fn note_stillness(&mut self, bodies: &mut Bodies, environment: &Environment) -> bool {
        let checks = (SLEEP_TIME / (check_interval(environment.dt) as f64 * environment.dt)).ceil();
        let needed = checks.clamp(LEAST_SLEEP_CHECKS.into(), u8::MAX.into()) as u8;
        self.restless.clear();
        for index in bodies.awake() {
            let still = bodies.properties[index].is(Flags::DYNAMIC) && is_still(bodies, index, environment);
            let still_checks = &mut bodies.activity[index].still_checks;
            *still_checks = if still { still_checks.saturating_add(1) } else { 0 };
            self.restless.push(*still_checks < needed);
        }
        self.restless.contains(&false)
    }

    /// An island is restless if any of it is, rests on something that moves, coasts alone, or is driven by a motor.
    fn list_still_islands(&mut self, bodies: &Bodies, contacts: &Contacts, joints: &Joints, environment: &Environment) {
        let (first, restless) = (bodies.first_awake, &mut self.restless);
        let islands = self
            .islands
            .number(bodies, contacts, joints, |body, anchor| restless[body - first] |= bodies.is_moving(anchor));
        let coasts = |index: usize| {
            !bodies.properties[index].is(Flags::JOINTED)
                && pace(bodies, index, environment) > COASTING_SLEEP_SPEED
                && !contacts.partners(bodies, index).any(|other| bodies.properties[other].is(Flags::DYNAMIC))
        };
        for (index, &island) in bodies.awake().zip(islands) {
            restless[island as usize] =
                restless[island as usize] || restless[index - first] || coasts(index) || joints.drive(bodies, index);
        }
        let still = bodies.awake().zip(islands).filter(|&(_, &island)| !restless[island as usize]);
        self.fallen.extend(still.map(|(index, _)| index as u32));
    }
}

/// Stops a body dead, and takes its contacts out of the solver. It leaves the awake range before the next step.
fn put_to_sleep(bodies: &mut Bodies, contacts: &mut Contacts, index: usize, dt: f64) {
    contacts.put_to_sleep(bodies, index, dt);
    bodies.set_asleep(index, true);
    (bodies.activity[index].hits, bodies.activity[index].rattle) = (0, 0);
    let Path { position, angle, .. } = bodies.path[index];
    (bodies.path[index], bodies.previous[index]) =
        (Path { position, angle, ..Path::default() }, Pose { position, angle });
}
