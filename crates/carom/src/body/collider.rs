//! Checking a body's shapes, and sharing the result among bodies that are alike.

use std::sync::Arc;

use super::definition::BodyType;
use crate::error::check;
use crate::shape::Form;
use crate::{Bounds, Error, Result, Shape};

/// Enough for the kinds of thing that a level is built from, and few enough to search one by one.
const RECENT_FORMS: usize = 16;

/// A body's checked geometry.
pub(crate) enum Collider {
    Ball(f64),
    Form(Arc<Form>),
}

impl Collider {
    pub fn piece_count(&self) -> u32 {
        match self {
            Collider::Ball(_) => 1,
            Collider::Form(form) => form.pieces.len() as u32,
        }
    }
}

/// The last few forms that were made, each with whether it is a dynamic body's. A thousand crates then have one form,
/// which stays in the processor's cache.
#[derive(Clone, Default)]
pub(crate) struct FormCache([Option<(bool, Arc<Form>)>; RECENT_FORMS]);

impl FormCache {
    pub fn make(&mut self, shapes: Vec<Shape>, body_type: BodyType, bounds: Option<&Bounds>) -> Result<Collider> {
        let dynamic = body_type == BodyType::Dynamic;
        let (width, outline) = match shapes.first().and_then(Shape::centered_circle) {
            Some(radius) if shapes.len() == 1 => (2.0 * radius, Collider::Ball(check::length("radius", radius)?)),
            _ => self.form(shapes, dynamic).map(|form| (form.width, Collider::Form(form)))?,
        };
        bounds.filter(|_| dynamic).map_or(Ok(()), |bounds| bounds.check_fits(width))?;
        Ok(outline)
    }

    /// A dynamic body turns about its centre of mass, and any other about its origin.
    fn form(&mut self, shapes: Vec<Shape>, dynamic: bool) -> Result<Arc<Form>> {
        if let Some((_, form)) = self.0.iter().flatten().find(|(kind, form)| *kind == dynamic && form.shapes == shapes)
        {
            return Ok(form.clone());
        }
        let form = Arc::new(if dynamic { Form::new(shapes)? } else { Form::about_origin(shapes)? });
        if dynamic && form.area <= 0.0 {
            return Err(Error::NoMass);
        }
        self.0.rotate_right(1);
        self.0[0] = Some((dynamic, form.clone()));
        Ok(form)
    }
}
