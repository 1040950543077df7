//! Which events a world records.

use std::ops::{BitOr, BitOrAssign};

/// Which events a world records. Join them with `|`. Those left out cost nothing.
///
/// The default is `HITS | SENSORS | BREAKS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EventGroups(u8);

impl EventGroups {
    /// No events.
    pub const NONE: EventGroups = EventGroups(0);
    /// [`EventType::Hit`](crate::EventType::Hit).
    pub const HITS: EventGroups = EventGroups(1);
    /// [`EventType::Begin`](crate::EventType::Begin) and [`EventType::End`](crate::EventType::End).
    pub const TOUCHES: EventGroups = EventGroups(2);
    /// [`EventType::Enter`](crate::EventType::Enter) and [`EventType::Leave`](crate::EventType::Leave).
    pub const SENSORS: EventGroups = EventGroups(4);
    /// [`EventType::Sleep`](crate::EventType::Sleep) and [`EventType::Wake`](crate::EventType::Wake).
    pub const SLEEP: EventGroups = EventGroups(8);
    /// [`EventType::Break`](crate::EventType::Break), and [`EventType::Force`](crate::EventType::Force) for the bodies that
    /// ask for it.
    pub const BREAKS: EventGroups = EventGroups(16);
    /// Every event.
    pub const ALL: EventGroups = EventGroups(31);
    /// No events, and not among [`ALL`](Self::ALL): adds up every impulse of a step for [`contacts`](crate::BodyRef::contacts).
    pub const IMPULSES: EventGroups = EventGroups(32);
    /// No events either, and not among [`ALL`](Self::ALL): keeps the [`energy_account`](crate::World::energy_account).
    pub const ENERGY: EventGroups = EventGroups(64);

    /// Whether all of `groups` are among these.
    pub fn contains(self, groups: EventGroups) -> bool {
        self.0 & groups.0 == groups.0
    }
}

impl Default for EventGroups {
    fn default() -> EventGroups {
        EventGroups::HITS | EventGroups::SENSORS | EventGroups::BREAKS
    }
}

impl BitOr for EventGroups {
    type Output = EventGroups;
    fn bitor(self, other: EventGroups) -> EventGroups {
        EventGroups(self.0 | other.0)
    }
}

impl BitOrAssign for EventGroups {
    fn bitor_assign(&mut self, other: EventGroups) {
        *self = *self | other;
    }
}
