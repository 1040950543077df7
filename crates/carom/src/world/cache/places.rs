//! How the cache names a body: by its place in the scene's list, after the ground and the walls.

use super::bytes::{Reader, Writer};
use crate::body::{Bodies, FIRST_BODY};

pub(super) struct Places {
    /// By place.
    indices: Vec<usize>,
    /// By index.
    places: Vec<usize>,
}

impl Places {
    pub fn new(bodies: &Bodies) -> Places {
        let (indices, mut places) = (Vec::from_iter((0..FIRST_BODY).chain(bodies.in_order())), vec![0; bodies.len()]);
        indices.iter().enumerate().for_each(|(place, &index)| places[index] = place);
        Places { indices, places }
    }

    /// The indices of the user's bodies.
    pub fn bodies(&self) -> &[usize] {
        &self.indices[FIRST_BODY..]
    }

    pub fn write(&self, index: usize, out: &mut Writer) {
        out.count(self.places[index]);
    }

    /// Returns the index.
    pub fn read(&self, bytes: &mut Reader) -> Option<usize> {
        self.indices.get(bytes.word()? as usize).copied()
    }
}
