//! Adding, finding and removing a world's joints.

mod read;
mod write;

use crate::world::state::World;
use crate::{Joint, JointId, Result};
pub use read::JointRef;
pub use write::JointMut;

impl World {
    /// Checks a joint and adds it, waking its bodies.
    ///
    /// ```
    /// use carom::{Body, Joint, World};
    ///
    /// let mut world = World::builder().gravity([0.0, 10.0]).build()?;
    /// let lamp = world.add(Body::circle(0.2).at([0.0, 2.0]).mass(3.0))?;
    /// let cord = world.add_joint(Joint::rope(lamp, None, [0.0, 2.0], [0.0, 0.0], 2.0))?;
    /// world.step();
    /// assert!((world.joint(cord)?.reaction_force().y + 30.0).abs() < 1e-3);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId> {
        let (a, b) = (joint.a, joint.b);
        let id = self.joints.add(joint, &mut self.bodies)?;
        self.wake_jointed([Some(a), b]);
        Ok(id)
    }

    /// Removes a joint, waking its bodies. Removing a body removes its joints too.
    pub fn remove_joint(&mut self, id: JointId) -> Result<()> {
        let ends = self.joints.remove(self.joints.slot(id)?, &mut self.bodies);
        self.wake_jointed(ends);
        Ok(())
    }

    /// Reads a joint. It fails once the joint has broken or been removed.
    pub fn joint(&self, id: JointId) -> Result<JointRef<'_>> {
        JointRef::new(self, id)
    }

    /// Changes a joint.
    pub fn joint_mut(&mut self, id: JointId) -> Result<JointMut<'_>> {
        JointMut::new(self, id)
    }

    /// Every joint, in the order that they were added.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_>> + Clone {
        self.joints.in_order().filter_map(|slot| self.joint(self.joints.id(slot)).ok())
    }

    /// Whether the joint is still there: neither removed nor broken.
    pub fn contains_joint(&self, id: JointId) -> bool {
        self.joint(id).is_ok()
    }

    /// How many joints there are.
    pub fn joint_count(&self) -> usize {
        self.joints.count()
    }

    /// The joint with this name.
    pub fn find_joint(&self, name: &str) -> Option<JointId> {
        self.joints.find(name)
    }
}
