//! A sprite in a scene file.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::fields::{forward, required, unless};
use super::values::Pair;
use crate::scene::cause;
use crate::scene::error::Fault;
use crate::{Sprite, Vec2};

/// A picture that is drawn in place of the body's shapes, where whoever draws has an image of that name.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["image", "size"])))]
#[serde(deny_unknown_fields, expecting = r#"sprite_object {"image": "crate", "size": [1, 1]}"#)]
pub struct SpriteSpec {
    /// The name of the image.
    pub image: Option<String>,
    /// Its width and height in the world. A negative one mirrors it.
    pub size: Option<Pair>,
    /// Where its centre is on the body.
    pub offset: Option<Pair>,
    /// In radians, about its centre.
    pub angle: Option<f64>,
    /// The part of the image to draw, in pixels: [left, top, width, height].
    #[cfg_attr(feature = "schema", schemars(length(equal = 4)))]
    pub frame: Option<Vec<f64>>,
}

impl SpriteSpec {
    /// The sprite, with every length in the world multiplied by `scale`.
    pub fn to_sprite(&self, scale: f64) -> Result<Sprite, Fault> {
        let size = Vec2::from(required(self.size, "size")?) * scale;
        let mut sprite = Sprite::new(required(self.image.as_deref(), "image")?, size);
        forward!(self => sprite: angle);
        match self.frame.as_deref() {
            Some(&[left, top, width, height]) => sprite = sprite.frame([left, top], [width, height]),
            Some(_) => return Err(Fault::new("frame", cause::not_four_numbers())),
            None => {}
        }
        Ok(sprite.offset(Vec2::from(self.offset.unwrap_or_default()) * scale))
    }

    pub fn of(sprite: &Sprite) -> SpriteSpec {
        SpriteSpec {
            image: Some(sprite.image.clone()),
            size: Some(sprite.size.into()),
            offset: unless(sprite.offset.into(), Pair::default()),
            angle: unless(sprite.angle, 0.0),
            frame: sprite.frame.map(|[corner, size]| vec![corner.x, corner.y, size.x, size.y]),
        }
    }
}
