//! A picture that is drawn in place of a body's shapes.

use crate::error::{check, rule};
use crate::{Error, Result, Vec2};

/// A picture that is drawn in place of a body's shapes. It never changes the physics.
///
/// The world keeps only the image's name. Whoever draws looks that up, and draws the shapes if it has no such image.
///
/// ```
/// use carom::{Body, Sprite};
/// let second_frame = Sprite::new("hero", [1.0, 2.0]).frame([32.0, 0.0], [32.0, 64.0]);
/// let hero = Body::circle(0.5).sprite(second_frame.offset([0.0, 0.5]));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Sprite {
    /// The name of the image.
    pub image: String,
    /// Its width and height in the world. A negative one mirrors it.
    pub size: Vec2,
    /// Where its centre is on the body.
    pub offset: Vec2,
    /// How far it is turned about its centre.
    pub angle: f64,
    /// The part of the image to draw: its top left corner and its size, in pixels. `None` for all of it.
    pub frame: Option<[Vec2; 2]>,
}

impl Sprite {
    /// A whole image, centred on the body's origin.
    pub fn new(image: impl Into<String>, size: impl Into<Vec2>) -> Sprite {
        Sprite { image: image.into(), size: size.into(), offset: Vec2::ZERO, angle: 0.0, frame: None }
    }

    /// Puts its centre here on the body.
    pub fn offset(self, offset: impl Into<Vec2>) -> Sprite {
        Sprite { offset: offset.into(), ..self }
    }

    /// Turns it about its centre.
    pub fn angle(self, angle: f64) -> Sprite {
        Sprite { angle, ..self }
    }

    /// Draws only this part of the image, given in pixels from its top left corner.
    pub fn frame(self, corner: impl Into<Vec2>, size: impl Into<Vec2>) -> Sprite {
        Sprite { frame: Some([corner.into(), size.into()]), ..self }
    }

    /// How far it reaches from the body's origin.
    pub(crate) fn reach(&self) -> f64 {
        self.offset.length() + 0.5 * self.size.length()
    }

    pub(crate) fn check(&self) -> Result<()> {
        if check::vector("sprite.size", self.size)?.x * self.size.y == 0.0 {
            return Err(Error::invalid("sprite.size", rule::empty_sprite()));
        }
        check::vector("sprite.offset", self.offset)?;
        check::number("sprite.angle", self.angle)?;
        if let Some([corner, size]) = self.frame {
            [corner.x, corner.y].into_iter().try_for_each(|it| check::not_negative("sprite.frame", it).map(drop))?;
            [size.x, size.y].into_iter().try_for_each(|it| check::length("sprite.frame", it).map(drop))?;
        }
        Ok(())
    }
}
