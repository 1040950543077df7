//! Checking a body's shapes, and sharing the result among bodies that are alike.

use std::sync::Arc;

use super::definition::{BodyType, Weight};
use crate::error::{check, rule};
use crate::shape::{Center, Form};
use crate::{Bounds, Error, Result, Shape, ShapeProperties, Vec2};

/// Enough for the kinds of thing that a level is built from, and few enough to search one by one.
const RECENT_FORMS: usize = 16;

/// All that a body's geometry is made from.
pub(crate) struct Recipe {
    pub shapes: Vec<Shape>,
    pub body_type: BodyType,
    pub weight: Weight,
    pub local_center: Option<Vec2>,
}

/// A body's checked geometry.
pub(crate) enum Collider {
    Ball(f64, Option<Box<ShapeProperties>>),
    Form(Arc<Form>),
}

impl Collider {
    pub fn piece_count(&self) -> u32 {
        match self {
            Collider::Ball(..) => 1,
            Collider::Form(form) => form.pieces.len() as u32,
        }
    }
}

/// The last few forms that were made, each with the centre and the density that it was made for. A thousand crates then have
/// one form, which stays in the processor's cache.
#[derive(Clone, Default)]
pub(crate) struct FormCache([Option<(Center, f64, Arc<Form>)>; RECENT_FORMS]);

impl FormCache {
    pub fn make(&mut self, recipe: Recipe, bounds: Option<&Bounds>) -> Result<Collider> {
        let (shapes, dynamic) = (recipe.shapes, recipe.body_type == BodyType::Dynamic);
        let center = if dynamic { recipe.local_center.map_or(Center::OfMass, Center::At) } else { Center::Origin };
        let is_centered = !matches!(center, Center::At(center) if center != Vec2::ZERO);
        let (width, has_mass, collider) = match shapes.first().and_then(Shape::centered_circle) {
            Some(radius) if shapes.len() == 1 && is_centered => {
                let own = shapes[0].has_properties().then(|| Box::new(shapes[0].properties().clone()));
                own.iter().try_for_each(|own| own.check())?;
                let has_mass = shapes[0].properties().density != Some(0.0);
                (2.0 * radius, has_mass, Collider::Ball(check::length("radius", radius)?, own))
            }
            _ => {
                let form = self.form(shapes, center, recipe.weight)?;
                if dynamic && form.area <= 0.0 {
                    return Err(Error::NoMass);
                }
                (form.width, form.weighed_area > 0.0, Collider::Form(form))
            }
        };
        if dynamic && !has_mass {
            return Err(Error::invalid("density", rule::no_density()));
        }
        bounds.filter(|_| dynamic).map_or(Ok(()), |bounds| bounds.check_fits(width))?;
        Ok(collider)
    }

    fn form(&mut self, shapes: Vec<Shape>, center: Center, weight: Weight) -> Result<Arc<Form>> {
        let density = if shapes.iter().any(|it| it.properties().density.is_some()) { weight.density() } else { 1.0 };
        let is_same = |it: &&(Center, f64, Arc<Form>)| (it.0, it.1) == (center, density) && it.2.shapes == shapes;
        if let Some((.., form)) = self.0.iter().flatten().find(is_same) {
            return Ok(form.clone());
        }
        let form = Arc::new(Form::build(shapes, center, density)?);
        self.0.rotate_right(1);
        self.0[0] = Some((center, density, form.clone()));
        Ok(form)
    }
}
