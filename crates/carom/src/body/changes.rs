//! What has been done to the bodies since the last step.
//!
//! An edit only writes it down here. The next step takes the list, and whoever keeps something derived from the bodies (the
//! neighbours, the contacts, the joints' plan, the sensors) reads it in its own stage and mends what is its own. So no edit
//! needs to know who they are.

#[derive(Default)]
pub(crate) struct Changes {
    /// Whatever was known by index is out of date.
    pub renumbered: bool,
    /// The walls, the table or a static body changed.
    pub surroundings: bool,
    /// A sensor was added, changed or removed.
    pub sensors: bool,
    /// The indices of the bodies that are flagged `EDITED`. Some may since have been removed.
    pub edited: Vec<u32>,
}

/// A copy counts as renumbered, since the working memory beside it is that of some other world, or none.
impl Clone for Changes {
    fn clone(&self) -> Changes {
        Changes { renumbered: true, edited: self.edited.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Changes) {
        (self.renumbered, self.surroundings, self.sensors) = (true, source.surroundings, source.sensors);
        self.edited.clone_from(&source.edited);
    }
}
