//! Scene files: a world as JSON. The project's `docs/scene-format.md` lists every field.
//!
//! ```
//! use carom::scene::Scene;
//!
//! let scene: Scene = r#"{
//!     "gravity": [0, 10],
//!     "bodies": [{ "name": "ball", "shape": { "type": "circle", "radius": 1 } }], // Comments are fine.
//! }"#.parse()?;
//! let mut world = scene.build()?;
//! world.step();
//!
//! let saved = Scene::capture(&world);
//! let resumed = saved.to_json().parse::<Scene>()?.build()?;
//! assert_eq!(resumed.hash(), world.hash());
//! # Ok::<(), carom::scene::SceneError>(())
//! ```

mod build;
mod cache;
mod cause;
mod copies;
mod error;
mod format;
mod json;
pub mod limits;
// These two serve the `carom` program and the bindings, and may change with them.
#[doc(hidden)]
pub mod part;
mod report;
mod save;
#[cfg(feature = "schema")]
mod schema;
mod term;
mod view;

use std::borrow::Cow;
use std::str::FromStr;

pub use error::SceneError;
#[doc(hidden)]
pub use report::Report;
#[cfg(feature = "schema")]
pub use schema::schema;
pub use view::{BACKGROUND, KINEMATIC_COLOR, PALETTE, STATIC_COLOR, View, color_of};
#[doc(hidden)]
pub use view::{joints_to_draw, one_for_each_shape};

use crate::World;
use json::Document;

/// A scene's text, from which any number of worlds can be built.
#[derive(Clone, Debug)]
pub struct Scene {
    document: Document,
    title: Option<String>,
    view: View,
}

impl Scene {
    /// Reads a file's bytes, in UTF-8, UTF-16 or UTF-32. Given a `Vec<u8>`, it keeps that and makes no copy.
    ///
    /// This checks the syntax and the top level. [`Scene::build`] checks the rest.
    pub fn parse<'a>(bytes: impl Into<Cow<'a, [u8]>>) -> Result<Scene, SceneError> {
        Scene::from_document(Document::new(bytes.into())?)
    }

    fn from_document(document: Document) -> Result<Scene, SceneError> {
        let outline = build::outline(&document)?;
        let view = outline.view.unwrap_or_default().to_view().map_err(|fault| document.place(fault.under("view")))?;
        let title = outline.title;
        Ok(Scene { document, title, view })
    }

    /// Makes the world that the scene describes.
    pub fn build(&self) -> Result<World, SceneError> {
        build::build(&self.document)
    }

    /// The whole of a world as it is now. In the same version of Carom, the world built from it carries on bit for bit.
    pub fn capture(world: &World) -> Scene {
        Scene::capture_with(world, None, &View::default())
    }

    /// The same as [`Scene::capture`], with a title and a view.
    pub fn capture_with(world: &World, title: Option<&str>, view: &View) -> Scene {
        Scene::write(world, title, view, true)
    }

    /// The same as [`Scene::capture_with`], but with no `cache`: shorter, and made for editing. The world built from
    /// it starts from the same state, awake and with no memory of its contacts.
    pub fn describe(world: &World, title: Option<&str>, view: &View) -> Scene {
        Scene::write(world, title, view, false)
    }

    fn write(world: &World, title: Option<&str>, view: &View, with_cache: bool) -> Scene {
        let document = Document::strict(save::save(world, title, view, with_cache));
        Scene { document, title: title.map(Into::into), view: view.clone() }
    }

    /// The title, which is plain text.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// How the scene asks to be drawn.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The scene as strict JSON: any comments and trailing commas have become spaces.
    pub fn to_json(&self) -> &str {
        self.document.json()
    }
}

impl FromStr for Scene {
    type Err = SceneError;

    fn from_str(text: &str) -> Result<Scene, SceneError> {
        Scene::parse(text.as_bytes())
    }
}
