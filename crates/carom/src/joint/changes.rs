//! What has been done to the joints since their solver last looked.

/// How much of the solver's plan is out of date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outdated {
    #[default]
    Nothing,
    /// What it has looked up about bodies and settings.
    Details,
    Everything,
}

#[derive(Default)]
pub(super) struct JointChanges(Outdated);

/// In a copy everything counts as changed, since the plan beside it is that of some other world, or none.
impl Clone for JointChanges {
    fn clone(&self) -> JointChanges {
        JointChanges(Outdated::Everything)
    }
}

impl JointChanges {
    pub fn note(&mut self, outdated: Outdated) {
        self.0 = self.0.max(outdated);
    }

    pub fn take(&mut self) -> Outdated {
        std::mem::take(&mut self.0)
    }
}
