//! The `cache` section, which lets a saved scene resume bit for bit.
//!
//! The rest of the file describes the world fully, but not the solver's memory of the last step or who is asleep. The
//! cache holds those in the engine's own layout, so it is trusted only by the version that wrote it, and only while
//! its checksum agrees. The checksum covers values and not text: reformatting, comments, the title and the view leave
//! it whole, and any other edit sets the cache aside.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::format::{CacheSpec, SceneSpec};
use super::json::Document;
use super::json::values::Emit;
use crate::World;

const ENGINE: &str = env!("CARGO_PKG_VERSION");

/// 64-bit FNV-1a.
pub struct Checksum(u64);

impl Checksum {
    /// Starts with the settings of a scene.
    pub fn new(scene: &SceneSpec<'_>) -> Checksum {
        let mut checksum = Checksum(0xcbf2_9ce4_8422_2325);
        let mut json = Vec::new();
        super::json::record::Record::each_field(scene, &mut |key, value| {
            if !matches!(key, "$schema" | "version" | "title" | "view" | "cache") {
                json.extend_from_slice(key.as_bytes());
                value.emit(&mut json);
            }
        });
        checksum.add(&json);
        checksum
    }

    pub fn add(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }

    fn finish(mut self, data: &[u8]) -> String {
        self.add(data);
        format!("{:016x}", self.0)
    }
}

/// The cache of a world whose settings, bodies and joints are in `checksum`.
pub fn save(world: &World, checksum: Checksum) -> CacheSpec {
    let data = world.save_cache();
    CacheSpec { engine: Some(ENGINE.into()), checksum: Some(checksum.finish(&data)), data: Some(BASE64.encode(data)) }
}

/// Follows the building of a world, and loads the scene's cache into it if that still applies.
pub struct Resume {
    pending: Option<(CacheSpec, Checksum)>,
    json: Vec<u8>,
}

impl Resume {
    /// `scene` has had its bodies and joints taken out.
    pub fn new(document: &Document, scene: &SceneSpec<'_>) -> Resume {
        let cache = scene.cache.and_then(|raw| document.read::<CacheSpec>(raw.0).ok());
        let cache = cache.filter(|cache| cache.engine.as_deref() == Some(ENGINE));
        Resume { pending: cache.map(|cache| (cache, Checksum::new(scene))), json: Vec::new() }
    }

    /// Takes in a body or a joint.
    pub fn note(&mut self, part: &dyn Emit) {
        if let Some((_, checksum)) = &mut self.pending {
            self.json.clear();
            part.emit(&mut self.json);
            checksum.add(&self.json);
        }
    }

    pub fn finish(self, world: &mut World) {
        if let Some((cache, checksum)) = self.pending
            && let Some(data) = cache.data.and_then(|data| BASE64.decode(data).ok())
            && cache.checksum == Some(checksum.finish(&data))
        {
            world.load_cache(&data);
        }
    }
}
