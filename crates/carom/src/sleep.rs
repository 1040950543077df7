//! Falling asleep. Bodies that touch or are joined form an island, which sleeps only when all of it has been still.

use crate::Pose;
use crate::body::{Bodies, Flags};
use crate::joint::Joints;
use crate::math::{Islands, Path};
use crate::room::Room;
use crate::support::Contacts;
use crate::tolerance::{COASTING_SLEEP_SPEED, SLEEP_SPEED, SLEEP_TIME, SWINGING_SLEEP_SPEED};

/// Stillness is looked at once in this many steps.
pub(crate) const INTERVAL: u64 = 8;

#[derive(Default)]
pub(crate) struct Sleep {
    islands: Islands,
    restless: Vec<bool>,
    alone: Vec<bool>,
    /// The bodies that [`lull`](Self::lull) last put to sleep.
    pub fallen: Vec<u32>,
}

/// How many of its sizes a body moves in a second. Being pushed out of an overlap gives no speed, but is motion.
fn pace(bodies: &Bodies, index: usize, room: &Room) -> f64 {
    let (solid, path, previous) = (&bodies.solid[index], &bodies.path[index], &bodies.previous[index]);
    let moved = (path.position - previous.position).taxicab() + (path.angle - previous.angle).abs() * solid.radius;
    let roll = if room.table.is_some() { bodies.drive(index).roll.taxicab() } else { 0.0 };
    (path.velocity.taxicab() + path.spin.abs() * solid.radius).max(moved / room.dt).max(roll) / solid.size
}

fn is_still(bodies: &Bodies, index: usize, room: &Room) -> bool {
    let (solid, drive) = (&bodies.solid[index], bodies.drive(index));
    let limit = if solid.is(Flags::JOINTED) {
        SWINGING_SLEEP_SPEED
    } else if bodies.activity[index].load > 0.0 {
        SLEEP_SPEED
    } else if drive.linear_damping > 0.0 || room.table.is_some() {
        COASTING_SLEEP_SPEED
    } else {
        // With nothing to slow it, the slowest drift goes on for ever.
        0.0
    };
    pace(bodies, index, room) <= limit && !solid.is(Flags::GRABBED)
}

impl Sleep {
    /// Flags the islands that have been still for long enough as asleep.
    pub fn lull(&mut self, bodies: &mut Bodies, contacts: &Contacts, joints: &Joints, room: &Room) {
        self.fallen.clear();
        let needed = (SLEEP_TIME / (INTERVAL as f64 * room.dt)).ceil().clamp(2.0, 255.0) as u8;
        let (awake, mut any) = (bodies.awake(), false);
        for index in awake.clone() {
            let still = bodies.solid[index].is(Flags::DYNAMIC) && is_still(bodies, index, room);
            let quiet = &mut bodies.activity[index].quiet;
            *quiet = if still { quiet.saturating_add(1) } else { 0 };
            any |= *quiet >= needed;
        }
        self.islands.reset(awake.len());
        self.restless.clear();
        self.restless.extend(bodies.activity[awake.clone()].iter().map(|activity| activity.quiet < needed));
        self.alone.clear();
        self.alone.resize(awake.len(), true);
        if !any {
            return;
        }

        let place = |body: u32| {
            (body as usize).checked_sub(awake.start).filter(|_| bodies.solid[body as usize].is(Flags::DYNAMIC))
        };
        let mut connect = |a: u32, b: u32| match (place(a), place(b)) {
            (Some(a), Some(b)) => {
                self.islands.join(a, b);
                (self.alone[a], self.alone[b]) = (false, false);
            }
            (Some(a), None) => self.restless[a] |= bodies.is_moving(b as usize),
            (None, Some(b)) => self.restless[b] |= bodies.is_moving(a as usize),
            (None, None) => {}
        };
        contacts.awake_links().for_each(|link| connect(link.a, link.b));
        joints.links(bodies, connect);
        joints.driven(bodies, |index| place(index as u32).into_iter().for_each(|place| self.restless[place] = true));
        for (place, index) in awake.clone().enumerate() {
            let root = self.islands.root(place);
            let coasts = self.alone[place]
                && !bodies.solid[index].is(Flags::JOINTED)
                && pace(bodies, index, room) > COASTING_SLEEP_SPEED;
            self.restless[root] |= self.restless[place] || coasts;
        }
        for (place, index) in awake.clone().enumerate() {
            let root = self.islands.root(place);
            if !self.restless[root] {
                bodies.record_mut(index).island = bodies.solid[awake.start + root].slot;
                bodies.solid[index].flags.set(Flags::ASLEEP, true);
                (bodies.activity[index].hits, bodies.activity[index].rattle) = (0, 0);
                let Path { position, angle, .. } = bodies.path[index];
                (bodies.path[index], bodies.previous[index]) =
                    (Path { position, angle, ..Path::default() }, Pose { position, angle });
                self.fallen.push(index as u32);
            }
        }
    }
}
