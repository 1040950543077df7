//! The shapes of one body, checked, cut into pieces and weighed.

use super::cut::{Cut, TOO_MANY_PARTS, cut};
use super::definition::Shape;
use super::mass::Moments;
use super::piece::Piece;
use super::properties::ShapeProperties;
use super::width::least_width;
use crate::error::rule;
use crate::limits::MAX_BODY_PARTS;
use crate::math::{Aabb, Transform};
use crate::tolerance::MOST_SEAM_NEIGHBOURS;
use crate::tree::Tree;
use crate::{Error, Result, Vec2};

/// No more pieces than this are looked at one by one, and have no tree.
const FEW_PIECES: usize = 8;

/// The point that a body turns about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Center {
    OfMass,
    /// For a body that can't be pushed.
    Origin,
    /// The centre of mass is put here, and the inertia about it stays that of the shapes.
    At(Vec2),
}

#[derive(Default)]
pub(crate) struct Form {
    pub shapes: Vec<Shape>,
    /// In the frame of the centre of mass.
    pub pieces: Vec<Piece>,
    /// The centre of mass in the body's frame; zero if there is no area.
    pub centroid: Vec2,
    /// Where shapes overlap, each counts.
    pub area: f64,
    /// The same with each shape's area weighed by its density, as a share of the body's.
    pub weighed_area: f64,
    /// Inertia over mass. With no area, that of a hoop around the pieces.
    pub gyration: f64,
    /// Of the bounding circle about the centroid.
    pub radius: f64,
    /// The narrowest gap that the body fits through, and the size of its largest piece. A sensor beside solid shapes counts
    /// toward neither.
    pub width: f64,
    pub size: f64,
    /// That of its smallest piece.
    pub least_size: f64,
    /// Whether any shape meets others differently from how the body does.
    pub is_varied: bool,
    /// Whether its shapes may not all stop the same things. Only those that do are welded here.
    pub is_mixed: bool,
    /// Of the pieces, if they are many.
    tree: Option<Box<Tree>>,
}

impl Form {
    #[cfg(any(test, feature = "scene"))]
    pub fn new(shapes: Vec<Shape>) -> Result<Form> {
        Form::build(shapes, Center::OfMass, 1.0)
    }

    /// For a body that turns about its origin, which then stands in for the centre of mass.
    pub fn about_origin(shapes: Vec<Shape>) -> Result<Form> {
        Form::build(shapes, Center::Origin, 1.0)
    }

    /// `density` is that of the shapes that have none of their own.
    pub fn build(shapes: Vec<Shape>, center: Center, density: f64) -> Result<Form> {
        if shapes.is_empty() {
            return Err(Error::invalid("shapes", rule::no_shapes()));
        }
        if shapes.len() > MAX_BODY_PARTS {
            return Err(TOO_MANY_PARTS);
        }
        let mut pieces = Vec::with_capacity(shapes.len());
        let mut cuts = shapes.iter().map(|shape| cut(shape, &mut pieces)).collect::<Result<Vec<Cut>>>()?;
        let area = cuts.iter().fold(0.0, |sum, cut| sum + cut.moments.area);
        weigh(&mut cuts, &shapes, density);
        let total =
            |cuts: &[Cut]| cuts.iter().fold(Moments::default(), |sum, cut| sum + cut.moments.placed(&cut.placement));

        let Moments { area: weighed_area, first, .. } = total(&cuts);
        let centroid = match (center, &cuts[..]) {
            (Center::At(center), _) => center,
            _ if weighed_area == 0.0 || center == Center::Origin => Vec2::ZERO,
            (_, [only]) => only.placement.apply(only.moments.first / weighed_area),
            _ => first / weighed_area,
        };
        let mut end = pieces.len();
        for (shape, cut) in cuts.iter_mut().enumerate().rev() {
            cut.placement.position -= centroid;
            for piece in &mut pieces[cut.first_piece..end] {
                piece.place(&cut.placement);
                piece.shape = shape as u32;
            }
            end = cut.first_piece;
        }
        let radius = pieces.iter().map(Piece::reach_from_origin).fold(0.0, f64::max);
        let gyration = match (total(&cuts), center) {
            _ if weighed_area == 0.0 => radius * radius,
            (moments, Center::At(_)) => moments.moved(-moments.first / weighed_area).second / weighed_area,
            (moments, _) => moments.second / weighed_area,
        };
        let boxes = pieces.iter().map(|piece| piece.aabb(&Transform::IDENTITY));
        let tree = (pieces.len() > FEW_PIECES).then(|| Box::new(boxes.collect()));
        let is_varied = shapes.iter().any(|shape| shape.properties().changes_contacts());
        let is_mixed = is_varied && shapes.iter().any(|it| !it.properties().stops_the_same(shapes[0].properties()));
        let is_solid = |piece: &&Piece| is_mixed && !is_sensor(&shapes[piece.shape as usize]);
        let solid = Vec::from_iter(pieces.iter().filter(is_solid).cloned());
        let solid = if solid.is_empty() { &pieces } else { &solid };
        let (width, size) = (least_width(solid), solid.iter().map(Piece::size).fold(0.0, f64::max));
        let least_size = pieces.iter().map(Piece::size).fold(size, f64::min);
        let mut form = Form {
            shapes,
            pieces,
            centroid,
            area,
            weighed_area,
            gyration,
            radius,
            width,
            size,
            least_size,
            is_varied,
            is_mixed,
            tree,
        };
        if form.pieces.len() > 1 {
            (0..form.pieces.len()).for_each(|number| form.weld(number));
        }
        Ok(form)
    }

    /// A wall of the bounds.
    pub fn half_plane(outward_normal: Vec2) -> Form {
        Form { pieces: vec![Piece::half_plane(outward_normal)], ..Form::default() }
    }

    /// What the shape that a piece is a part of has of its own.
    pub fn properties(&self, piece: u32) -> &ShapeProperties {
        self.shapes[self.pieces[piece as usize].shape as usize].properties()
    }

    pub fn tree(&self) -> Option<&Tree> {
        self.tree.as_deref()
    }

    /// Whether a piece passes a test, of at least those that are in a region. Stops at the first that does.
    #[inline]
    pub fn any_piece_in(&self, region: &Aabb, mut test: impl FnMut(u32) -> bool) -> bool {
        match self.tree() {
            Some(tree) => tree.any(region, test),
            None => (0..self.pieces.len() as u32).any(&mut test),
        }
    }

    fn weld(&mut self, number: usize) {
        let welded = self.pieces[number].welded(&Transform::IDENTITY, |region, meet| {
            let mut tried = 0;
            self.any_piece_in(region, |other| {
                let is_alike = || self.properties(other).stops_the_same(self.properties(number as u32));
                if other as usize != number && (!self.is_mixed || is_alike()) {
                    meet(&self.pieces[other as usize], &Transform::IDENTITY);
                }
                tried += 1;
                tried == MOST_SEAM_NEIGHBOURS
            });
        });
        welded.into_iter().for_each(|welded| self.pieces[number] = welded);
    }
}

fn is_sensor(shape: &Shape) -> bool {
    shape.properties().sensor == Some(true)
}

/// Multiplies each shape's moments by its density, as a share of the body's.
fn weigh(cuts: &mut [Cut], shapes: &[Shape], density: f64) {
    let has_solid = cuts.iter().zip(shapes).any(|(cut, shape)| cut.moments.area > 0.0 && !is_sensor(shape));
    for (cut, shape) in cuts.iter_mut().zip(shapes) {
        let usual = if has_solid && is_sensor(shape) { 0.0 } else { 1.0 };
        cut.moments = cut.moments.times(shape.properties().density.map_or(usual, |own| own / density));
    }
}
