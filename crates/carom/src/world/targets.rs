//! Moving kinematic bodies to poses. Each gets there at a steady velocity, so it carries and hits others like any body.

use std::f64::consts::TAU;

use super::body_mut::BodyMut;
use super::state::World;
use crate::body::{Bodies, Flags, Target};
use crate::error::{check, rule};
use crate::{BodyId, Error, Pose, Result, Vec2};

impl BodyMut<'_> {
    /// Takes a kinematic body to a pose over the next step, or over the steps of the next [`advance`](World::advance) that takes
    /// any. It turns the short way round, carries what stands on it, and then stops unless it is sent on.
    ///
    /// ```
    /// # use carom::{Body, BodyType, Pose, World};
    /// # let mut world = World::new();
    /// let lift = world.add(Body::circle(1.0).body_type(BodyType::Kinematic))?;
    /// world.body_mut(lift)?.move_to(Pose::new([0.0, 0.5], 0.0))?;
    /// (0..10).for_each(|_| world.step());
    /// assert_eq!(world.body(lift)?.position().y, 0.5);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn move_to(&mut self, pose: Pose) -> Result<()> {
        let pose = Pose::new(check::vector("position", pose.position)?, check::number("angle", pose.angle)?);
        self.world.check_movable(self.index)?;
        let body = self.world.bodies.id(self.index);
        self.world.send(self.index, Target { body, pose: Some(pose), pushes: [None; 2] }, &[]);
        Ok(())
    }
}

impl World {
    pub(super) fn check_movable(&self, index: usize) -> Result<()> {
        match self.bodies.properties[index].flags {
            flags if flags.any(Flags::KINEMATIC) => Ok(()),
            flags if flags.any(Flags::DISABLED) => Err(Error::invalid("enabled", rule::move_needs_enabled())),
            _ => Err(Error::invalid("type", rule::move_needs_kinematic())),
        }
    }

    fn place_of_target(&self, body: BodyId) -> std::result::Result<usize, usize> {
        self.targets.binary_search_by_key(&body, |target| target.body)
    }

    /// Gives a body a target in place of any other, and the bodies that it `passes` on the way without a contact.
    pub(super) fn send(&mut self, index: usize, target: Target, passes: &[BodyId]) {
        match self.place_of_target(target.body) {
            Ok(place) => self.targets[place] = target,
            Err(place) => self.targets.insert(place, target),
        }
        target.pose.into_iter().for_each(|pose| self.head_for(index, pose, 1));
        self.set_passes(index, passes);
    }

    /// Stops a body that is being taken somewhere.
    #[inline]
    pub(super) fn drop_target(&mut self, index: usize) {
        if !self.targets.is_empty() {
            self.find_and_drop_target(index);
        }
    }

    #[cold]
    fn find_and_drop_target(&mut self, index: usize) {
        if let Ok(place) = self.place_of_target(self.bodies.id(index)) {
            self.targets.remove(place);
            self.halt(index);
        }
    }

    /// Call as a frame of one or more steps begins, once its forces have been delivered.
    pub(super) fn follow_targets(&mut self, steps: u32) {
        let mut targets = std::mem::take(&mut self.targets);
        targets.retain_mut(|target| {
            let Ok(index) = self.bodies.index(target.body) else { return false };
            let Some(pose) = target.pose.take() else {
                self.halt(index);
                return false;
            };
            self.head_for(index, pose, steps);
            for (id, push) in std::mem::take(&mut target.pushes).into_iter().flatten() {
                if let Some(index) =
                    self.bodies.index(id).ok().filter(|&index| self.bodies.properties[index].is(Flags::DYNAMIC))
                {
                    self.wake(index);
                    self.bodies.add_to_acting(index, push);
                }
            }
            true
        });
        self.targets = targets;
    }

    /// Sets the motion that gets there in so many steps.
    fn head_for(&mut self, index: usize, pose: Pose, steps: u32) {
        let (now, time) = (self.bodies.pose(index), f64::from(steps) * self.environment.dt);
        let (way, turn) = (pose.position - now.position, pose.angle - now.angle);
        BodyMut { world: self, index }.set_motion(way / time, (turn - TAU * (turn / TAU).round()) / time);
    }

    fn halt(&mut self, index: usize) {
        BodyMut { world: self, index }.set_motion(Vec2::ZERO, 0.0);
        self.set_passes(index, &[]);
    }

    fn set_passes(&mut self, index: usize, passes: &[BodyId]) {
        let before = &self.bodies.details(index).passes;
        if before == passes {
            return;
        }
        let note = |bodies: &mut Bodies| bodies.edit_details(index, &mut |details| details.passes = passes.to_vec());
        // Forgetting a body that has been removed changes nobody's contacts, and a saved scene has forgotten it already.
        let only_forgets = before.iter().filter(|&&id| self.contains(id)).eq(passes);
        if only_forgets { note(&mut self.bodies) } else { self.edit(index, note) }
    }
}
