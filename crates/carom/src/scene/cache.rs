//! The `cache` section, which lets a saved scene resume bit for bit.
//!
//! The rest of the file describes the world fully, but not the solver's memory of the last step or who is asleep. The
//! cache holds those in the engine's own layout, so it is trusted only by the version that wrote it, and only while
//! its checksum agrees. The checksum covers values and not text: reformatting, comments, the title and the view leave
//! it whole, and any other edit sets the cache aside.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use super::format::SceneSpec;
use super::json::write;
use crate::World;

const ENGINE: &str = env!("CARGO_PKG_VERSION");

/// What this version writes under `cache`. Other versions may write anything there.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cache {
    /// The version of Carom that wrote it.
    engine: String,
    /// Of the world's settings, its bodies, its joints and `data`.
    checksum: String,
    /// The world's inner state, in Base64.
    data: String,
}

/// 64-bit FNV-1a.
pub struct Checksum(u64);

impl Checksum {
    /// Starts with the settings of a scene.
    pub fn new(scene: &SceneSpec<'_>) -> Checksum {
        let mut checksum = Checksum(0xcbf2_9ce4_8422_2325);
        let settings = SceneSpec { schema: None, version: None, title: None, view: None, cache: None, ..scene.clone() };
        checksum.add(write::to_json(&settings).as_bytes());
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
pub fn save(world: &World, checksum: Checksum) -> Cache {
    let data = world.save_cache();
    Cache { engine: ENGINE.into(), checksum: checksum.finish(&data), data: BASE64.encode(data) }
}

/// Follows the building of a world, and loads the scene's cache into it if that still applies.
pub struct Resume {
    pending: Option<(Cache, Checksum)>,
    json: Vec<u8>,
}

impl Resume {
    /// `scene` has had its lists taken out.
    pub fn new(scene: &SceneSpec<'_>) -> Resume {
        let cache = scene.cache.and_then(|raw| serde_json::from_str::<Cache>(raw.get()).ok());
        let cache = cache.filter(|cache| cache.engine == ENGINE);
        Resume { pending: cache.map(|cache| (cache, Checksum::new(scene))), json: Vec::new() }
    }

    /// Takes in a body, a soft body, a joint or a pair rule.
    pub fn note(&mut self, part: &impl Serialize) {
        if let Some((_, checksum)) = &mut self.pending {
            self.json.clear();
            write::one_line(part, &mut self.json);
            checksum.add(&self.json);
        }
    }

    pub fn finish(self, world: &mut World) {
        if let Some((cache, checksum)) = self.pending
            && let Ok(data) = BASE64.decode(cache.data)
            && cache.checksum == checksum.finish(&data)
        {
            world.load_cache(&data);
        }
    }
}
