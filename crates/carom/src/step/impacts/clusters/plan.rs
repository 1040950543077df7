//! What rehearsals found: each cluster's bounces, and what was predicted on the way.

use crate::body::Bodies;
use crate::math::Path;
use crate::step::impacts::bounce::Bounce;
use crate::step::impacts::predict::may_come_within;
use crate::step::impacts::queue::Predicted;
use crate::step::neighbours::Disc;

/// A path that a body is on from some instant, followed to the end of the step whether the body stays on it or not.
pub(super) struct Stretch {
    pub path: Path,
    from: f64,
    radius: f64,
}

impl Stretch {
    #[inline]
    pub fn of(bodies: &Bodies, body: usize, from: f64) -> Stretch {
        Stretch { path: bodies.path[body], from, radius: bodies.properties[body].radius }
    }

    #[inline]
    fn may_enter(&self, disc: &Disc, dt: f64) -> bool {
        self.may_meet(
            &Stretch { path: Path { position: disc.center, ..Path::default() }, from: 0.0, radius: disc.radius },
            dt,
        )
    }

    #[inline]
    pub fn may_meet(&self, other: &Stretch, dt: f64) -> bool {
        may_come_within([&self.path, &other.path], self.radius + other.radius, self.from.max(other.from), dt)
    }
}

/// A cluster is known by its number.
#[derive(Default)]
pub(super) struct Plans {
    /// By cluster: what holds all its stretches.
    pub discs: Vec<Disc>,
    /// By cluster: where its part of the next two ends.
    ends: Vec<[u32; 2]>,
    pub bounces: Vec<Bounce>,
    /// Every prediction, whether it came true or not.
    pub predictions: Vec<Predicted>,
}

impl Plans {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Makes a cluster of what has been added since the last.
    #[inline]
    pub fn close(&mut self, disc: Disc) {
        self.discs.push(disc);
        self.ends.push([self.bounces.len() as u32, self.predictions.len() as u32]);
    }

    /// Forgets it instead.
    pub fn abandon(&mut self) {
        let [bounces, predictions] = self.starts(self.len());
        self.bounces.truncate(bounces);
        self.predictions.truncate(predictions);
    }

    pub fn clear(&mut self) {
        self.discs.clear();
        self.ends.clear();
        self.abandon();
    }

    pub fn append(&mut self, later: &mut Plans) {
        let before = [self.bounces.len() as u32, self.predictions.len() as u32];
        self.ends.extend(later.ends.drain(..).map(|ends| [before[0] + ends[0], before[1] + ends[1]]));
        self.discs.append(&mut later.discs);
        self.bounces.append(&mut later.bounces);
        self.predictions.append(&mut later.predictions);
    }

    #[inline]
    fn starts(&self, cluster: usize) -> [usize; 2] {
        cluster.checked_sub(1).map_or([0; 2], |before| self.ends[before].map(|end| end as usize))
    }

    /// In time order. There is at least one.
    #[inline]
    pub fn bounces(&self, cluster: usize) -> &[Bounce] {
        &self.bounces[self.starts(cluster)[0]..self.ends[cluster][0] as usize]
    }

    pub fn predictions(&self, cluster: usize) -> &[Predicted] {
        &self.predictions[self.starts(cluster)[1]..self.ends[cluster][1] as usize]
    }

    /// Whether a test holds for any path that the cluster's bounces begin or end. It must have yet to be committed.
    pub fn any_stretch(&self, cluster: usize, bodies: &Bodies, test: impl Fn(&Stretch) -> bool) -> bool {
        let bounces = self.bounces(cluster);
        let is_true_of = |body: u32, bounces: &[Bounce]| {
            let mut stretch = Stretch::of(bodies, body as usize, 0.0);
            test(&stretch)
                || bounces.iter().filter(|it| it.hit.pair.a == body || it.hit.pair.b == body).any(|bounce| {
                    bounce.kick(body, &bodies.properties[body as usize], &mut stretch.path);
                    stretch.from = bounce.hit.time;
                    test(&stretch)
                })
        };
        bounces.iter().any(|bounce| is_true_of(bounce.hit.pair.a, bounces) || is_true_of(bounce.hit.pair.b, bounces))
    }

    /// Whether any of them may meet another stretch.
    pub fn meet(&self, cluster: usize, other: &Stretch, bodies: &Bodies, dt: f64) -> bool {
        other.may_enter(&self.discs[cluster], dt) && self.any_stretch(cluster, bodies, |own| own.may_meet(other, dt))
    }
}
