//! Where bodies fall asleep. An island sleeps as a whole, once all of it has been still for long enough.

use super::balance::Balance;
use super::lingering::Lingerer;
use super::stillness::{is_still, pace};
use crate::Pose;
use crate::body::{Bodies, Flags};
use crate::environment::Environment;
use crate::joint::Joints;
use crate::math::{Path, sort_by_number};
use crate::step::contacts::Contacts;
use crate::step::islands::Islands;
use crate::tolerance::{
    COASTING_SLEEP_SPEED, LEAST_SLEEP_CHECKS, LINGERING_REACH, LINGERING_SHARE, LINGERING_TIME, SLEEP_INTERVAL,
    SLEEP_TIME,
};

/// The steps between checks. Short steps take more, so that a byte can count the checks of the whole wait.
pub(super) fn check_interval(dt: f64) -> u64 {
    SLEEP_INTERVAL.max((SLEEP_TIME / (dt * f64::from(u8::MAX))).ceil() as u64)
}

/// Working memory.
#[derive(Default)]
pub(super) struct FallAsleep {
    islands: Islands,
    /// By place in the awake range: the body has not been still for long enough.
    restless: Vec<bool>,
    /// The same, and then by island.
    stays_awake: Vec<bool>,
    /// By island: its bodies, and those of them that are restless.
    counts: Vec<[u32; 2]>,
    /// By island: one of its bodies has lingered for long enough.
    has_waited: Vec<bool>,
    lingered: Vec<Lingerer>,
    balance: Balance,
    lacking: Vec<(u32, [f32; 2])>,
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
        lingering: &mut Vec<Lingerer>,
    ) {
        self.lingered.clear();
        self.lingered.append(lingering);
        if !self.note_stillness(bodies, environment) {
            return;
        }
        self.list_still_islands(bodies, contacts, joints, environment, lingering);
        sort_by_number(&mut self.fallen, |&index| bodies.rank[index as usize]);
        self.balance.find(bodies, contacts, environment, &self.fallen, &mut self.lacking);
        self.fallen.iter().for_each(|&index| put_to_sleep(bodies, contacts, index as usize, environment.dt));
        self.lacking.drain(..).for_each(|(contact, lack)| contacts.set_lack(contact, lack));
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

    /// An island stays awake if any of it is restless and not just lingering, rests on something that moves, coasts
    /// alone, or is driven by a motor.
    fn list_still_islands(
        &mut self,
        bodies: &Bodies,
        contacts: &Contacts,
        joints: &Joints,
        environment: &Environment,
        lingering: &mut Vec<Lingerer>,
    ) {
        let (first, FallAsleep { islands, restless, stays_awake, counts, has_waited, lingered, fallen, .. }) =
            (bodies.first_awake, self);
        stays_awake.clear();
        stays_awake.resize(restless.len(), false);
        let islands = islands.number(bodies, contacts, joints, |body, anchor| {
            stays_awake[body - first] |= bodies.is_moving(anchor) && is_carried(bodies, contacts, body, anchor);
        });
        counts.clear();
        counts.resize(restless.len(), [0; 2]);
        for (&island, &is_restless) in islands.iter().zip(&*restless) {
            let [all, moving] = &mut counts[island as usize];
            (*all, *moving) = (*all + 1, *moving + u32::from(is_restless));
        }
        let long_enough = LINGERING_TIME / (check_interval(environment.dt) as f64 * environment.dt);
        has_waited.clear();
        has_waited.resize(restless.len(), false);
        for lingerer in lingered.iter().filter(|it| f64::from(it.checks) >= long_enough) {
            let place = bodies.index(lingerer.body).ok().and_then(|index| index.checked_sub(first));
            place.into_iter().for_each(|place| has_waited[islands[place] as usize] = true);
        }
        let coasts = |index: usize| {
            !bodies.properties[index].is(Flags::JOINTED)
                && pace(bodies, index, environment) > COASTING_SLEEP_SPEED
                && !contacts.partners(bodies, index).any(|other| bodies.properties[other].is(Flags::DYNAMIC))
        };
        for (index, &island) in bodies.awake().zip(islands) {
            let ([all, moving], mut is_restless) = (counts[island as usize], restless[index - first]);
            if moving > 0
                && moving * LINGERING_SHARE <= all
                && !bodies.properties[index].is(Flags::JOINTED | Flags::GRABBED)
            {
                let before =
                    lingered.binary_search_by_key(&bodies.id(index), |it| it.body).ok().map(|place| &lingered[place]);
                if is_restless || before.is_some() {
                    let now = Lingerer::again(bodies, index, before);
                    // What a lingerer shakes need not wait in its turn, if it is too slow to get anywhere.
                    let trembles = has_waited[island as usize]
                        && pace(bodies, index, environment) * LINGERING_TIME < LINGERING_REACH;
                    is_restless &= f64::from(now.checks) < long_enough && !trembles;
                    lingering.insert(lingering.partition_point(|it| it.body < now.body), now);
                }
            }
            stays_awake[island as usize] = stays_awake[island as usize]
                || stays_awake[index - first]
                || is_restless
                || coasts(index)
                || joints.drive(bodies, index);
        }
        let still = bodies.awake().zip(islands).filter(|&(_, &island)| !stays_awake[island as usize]);
        fallen.extend(still.map(|(index, _)| index as u32));
        lingering.retain(|it| stays_awake[islands[bodies.index_of(it.body.slot) - first] as usize]);
    }
}

/// Whether a body rests on a part that moves, of one that has some. Only some shapes of a level may be conveyors.
#[inline]
fn is_carried(bodies: &Bodies, contacts: &Contacts, body: usize, anchor: usize) -> bool {
    let mut pairs = contacts.around(bodies, body).map(|contact| contacts.pair(bodies, contacts.home(contact)));
    !bodies.properties[anchor].is(Flags::VARIED)
        || bodies.is_in_motion(anchor)
        || pairs.any(|pair| pair.belt_speed(bodies) != 0.0)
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
