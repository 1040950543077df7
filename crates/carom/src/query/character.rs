//! Moving a character: as far as it can go, then along whatever stopped it.
//!
//! The character keeps a thin *skin* of air around it. Casts stop at half the skin and back off to the whole of it, so
//! the next cast starts clear of the surface and doesn't catch on it.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use super::search::{CastHit, Caster, Probe, Search};
use crate::body::{Neighbour, Solidity};
use crate::collide::{ContactPoint, clearance};
use crate::error::check;
use crate::math::Rotation;
use crate::shape::Piece;
use crate::tolerance::{
    CAST_SKINS, CHARACTER_SKIN, LANDING_SKINS, LEAST_GROUND_RISE, LEAST_LEDGE_RISE, LEDGE_SKINS, MOST_SLIDES,
    NEAR_SKINS, ONE_WAY_SKINS, OVERLAP_SKINS, SLOPE_TOLERANCE,
};
use crate::{Pose, Result, Vec2};

/// How [`World::move_and_slide`](crate::World::move_and_slide) tells ground from walls.
///
/// ```
/// let walker = carom::Character::new([0.0, -1.0]).max_slope(50_f64.to_radians()).step_height(12.0).snap(12.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character {
    up: Vec2,
    max_slope: f64,
    step_height: f64,
    snap: f64,
}

impl Character {
    /// `up` is the direction against gravity. With a zero `up`, as in a game seen from above, everything is a wall.
    pub fn new(up: impl Into<Vec2>) -> Character {
        Character { up: up.into(), max_slope: FRAC_PI_4, step_height: 0.0, snap: 0.0 }
    }

    /// The steepest ground that it can stand on and walk up, in radians up to π/2. The default is 45°.
    #[must_use]
    pub fn max_slope(self, max_slope: f64) -> Character {
        Character { max_slope, ..self }
    }

    /// The highest step that it walks up. The default is 0.
    #[must_use]
    pub fn step_height(self, step_height: f64) -> Character {
        Character { step_height, ..self }
    }

    /// How far it drops to stay on the ground when walking down slopes and steps. The default is 0.
    #[must_use]
    pub fn snap(self, snap: f64) -> Character {
        Character { snap, ..self }
    }
}

/// What [`World::move_and_slide`](crate::World::move_and_slide) found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// Where the character ends up.
    pub position: Vec2,
    /// What it then stands on, if anything. The `fraction` is 1.
    pub ground: Option<CastHit>,
    /// What it ran into, in order. Each `fraction` is of the whole move.
    pub hits: Vec<CastHit>,
}

impl Search<'_> {
    pub fn move_and_slide(
        &self,
        probe: &Probe,
        position: Vec2,
        translation: Vec2,
        character: Character,
    ) -> Result<Slide> {
        let up = check::vector("up", character.up)?.normalized().unwrap_or_default();
        let max_slope = check::range("max_slope", character.max_slope, 0.0, FRAC_PI_2)?;
        check::not_negative("step_height", character.step_height)?;
        check::not_negative("snap", character.snap)?;
        let skin = CHARACTER_SKIN * probe.form.pieces.iter().map(Piece::size).fold(f64::INFINITY, f64::min);
        let least_rise = Rotation::new(max_slope + SLOPE_TOLERANCE).cos.max(LEAST_GROUND_RISE);
        let walker = Walker { search: self, probe, character: Character { up, ..character }, skin, least_rise };
        Ok(walker.walk(position, translation))
    }
}

struct Walker<'a> {
    search: &'a Search<'a>,
    probe: &'a Probe,
    character: Character,
    skin: f64,
    /// The least that ground's normal points up.
    least_rise: f64,
}

impl Walker<'_> {
    fn walk(&self, start: Vec2, translation: Vec2) -> Slide {
        let Character { up, snap, .. } = self.character;
        let mut position = self.clear_of_overlaps(start);
        let is_walking = translation.dot(up) <= 0.0 && self.land(position, 0.0).is_some();
        let mut hits: Vec<CastHit> = Vec::new();
        // What is left of the move as it was asked for, and as the last surface bent it.
        let (mut wish, mut motion, mut share_left) = (translation, translation, 1.0);
        while motion != Vec2::ZERO && hits.len() < MOST_SLIDES {
            let (end, hit) = self.advance(position, motion);
            position = end;
            let Some(hit) = hit else { break };
            wish *= 1.0 - hit.fraction;
            share_left *= 1.0 - hit.fraction;
            let across = wish - up * wish.dot(up);
            if self.is_walkable(hit.normal) {
                // Following the slope with only the level part of the move keeps a character from creeping down it.
                (wish, motion) = (across, across - up * (across.dot(hit.normal) / up.dot(hit.normal)));
            } else if is_walking && let Some(above) = self.step_up(position, across, &hit) {
                position = above;
                break;
            } else if self.is_ground(&hit) && wish.dot(up) < 0.0 {
                (wish, motion) = (across, if across.dot(hit.normal) > 0.0 { across } else { Vec2::ZERO });
            } else {
                motion = self.along_wall(wish, hit.normal);
            }
            // In a hollow, the way along one surface leads back into the other.
            let leads_into = |last: &CastHit| motion.dot(last.normal) < -SLOPE_TOLERANCE * motion.length();
            if hits.last().is_some_and(|last| leads_into(last) && self.is_near(position, last)) {
                motion = Vec2::ZERO;
            }
            hits.push(CastHit { fraction: 1.0 - share_left, ..hit });
        }
        let landing = self.land(position, if is_walking { snap } else { 0.0 });
        // A jump leaves the ground, however short it is.
        let landing = landing.filter(|(_, ground)| translation.dot(up) <= 0.0 || translation.dot(ground.normal) <= 0.0);
        let ground = landing.map(|(_, ground)| CastHit { fraction: 1.0, ..ground });
        Slide { position: landing.map_or(position, |(position, _)| position), ground, hits }
    }

    fn clear_of_overlaps(&self, mut position: Vec2) -> Vec2 {
        for _ in 0..MOST_SLIDES {
            let Some(contact) = self.search.deepest(self.probe, position, OVERLAP_SKINS * self.skin, self) else {
                break;
            };
            position += contact.normal * (self.skin - contact.gap);
        }
        position
    }

    fn sweep(&self, position: Vec2, motion: Vec2) -> Option<CastHit> {
        self.search.sweep(self.probe, position, motion, CAST_SKINS * self.skin, self)
    }

    /// Where a straight move ends, and what ended it.
    fn advance(&self, position: Vec2, motion: Vec2) -> (Vec2, Option<CastHit>) {
        let hit = self.sweep(position, motion);
        (hit.map_or(position + motion, |hit| self.stop(position, motion, &hit)), hit)
    }

    /// Where a move ends at a hit, with the skin restored. A standing character would drift if it backed off along a
    /// tilted normal, so from a slope it goes straight up, and from a ledge back the way it came.
    fn stop(&self, start: Vec2, motion: Vec2, hit: &CastHit) -> Vec2 {
        let position = start + motion * hit.fraction;
        let missing =
            (self.skin - self.height_over(position, hit.point, hit.normal)).clamp(0.0, (1.0 - CAST_SKINS) * self.skin);
        let way = match -motion / motion.length() {
            _ if self.is_walkable(hit.normal) => self.character.up,
            back if self.is_ground(hit) => back,
            _ => hit.normal,
        };
        position + way * (missing / way.dot(hit.normal).max(LEAST_LEDGE_RISE))
    }

    /// The gap between the character and the plane through `point`.
    fn height_over(&self, position: Vec2, point: Vec2, normal: Vec2) -> f64 {
        let (plane, at) = (Piece::half_plane(normal), self.probe.at(position - point));
        let origin = Pose::default().into();
        self.probe.form.pieces.iter().map(|piece| clearance(piece, &at, &plane, &origin)).fold(f64::INFINITY, f64::min)
    }

    fn is_near(&self, position: Vec2, surface: &CastHit) -> bool {
        self.height_over(position, surface.point, surface.normal).abs() < NEAR_SKINS * self.skin
    }

    fn is_walkable(&self, normal: Vec2) -> bool {
        normal.dot(self.character.up) >= self.least_rise
    }

    /// A round character meets the edge of a ledge at a steep angle, so the surface just past the edge decides.
    fn is_ground(&self, hit: &CastHit) -> bool {
        let up = self.character.up;
        let is_ledge = || {
            let inward = (up * hit.normal.dot(up) - hit.normal).normalized().unwrap_or_default();
            let top = self
                .search
                .cast_ray(hit.point + (inward + up * LEDGE_SKINS) * self.skin, up * (-2.0 * LEDGE_SKINS * self.skin));
            top.is_some_and(|top| self.is_walkable(top.normal))
        };
        self.is_walkable(hit.normal) || (hit.normal.dot(up) > LEAST_LEDGE_RISE && is_ledge())
    }

    /// The place on the ground up to `drop` below.
    fn land(&self, position: Vec2, drop: f64) -> Option<(Vec2, CastHit)> {
        let down = self.character.up * -(drop + LANDING_SKINS * self.skin / LEAST_LEDGE_RISE);
        let ground = self.sweep(position, down).filter(|hit| self.is_ground(hit))?;
        Some((self.stop(position, down, &ground), ground))
    }

    /// Slides along a wall, a ceiling or a steep slope, but rises no more than was asked for.
    fn along_wall(&self, wish: Vec2, normal: Vec2) -> Vec2 {
        let along = wish - normal * wish.dot(normal).min(0.0);
        let (rise, most_rise) = (along.dot(self.character.up), wish.dot(self.character.up).max(0.0));
        if rise > most_rise { along * (most_rise / rise) } else { along }
    }

    /// Tries going up, across and down again, to get past a `wall`.
    fn step_up(&self, position: Vec2, across: Vec2, wall: &CastHit) -> Option<Vec2> {
        let Character { up, step_height, .. } = self.character;
        if step_height == 0.0 || across.dot(wall.normal) >= 0.0 {
            return None;
        }
        let (raised, _) = self.advance(position, up * (step_height + self.skin));
        let (over, _) = self.advance(raised, across);
        let (landed, ground) = self.land(over, (raised - position).dot(up))?;
        let climbed = -self.height_over(position, ground.point, up);
        let gains = (landed - position).dot(across) > self.skin * across.length() && (landed - position).dot(up) > 0.0;
        (gains && climbed <= step_height).then_some(landed)
    }
}

impl Caster for Walker<'_> {
    /// A one-way body stops only what meets it from its far side.
    fn blocks(&self, index: usize, contact: &ContactPoint) -> bool {
        let way = self.search.bodies.details(index).one_way.and_then(Vec2::normalized);
        way.is_none_or(|way| contact.normal.dot(way) > SLOPE_TOLERANCE && contact.gap > -ONE_WAY_SKINS * self.skin)
    }

    fn solidity(&self, neighbour: &Neighbour) -> Solidity {
        neighbour.solidity()
    }
}
