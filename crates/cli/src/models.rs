//! The built-in models, and those in users' files.

use std::path::Path;
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::{Context, Result};
use tagloom_engine::import::limits::IMPORT_BYTES;
use tagloom_engine::trained::TrainedModel;
use tagloom_engine::{Pack, Pipelines};

use crate::{input, site};

static ENGLISH_PACK: &[u8] = include_bytes!("../../../assets/models/english.pack");
static JAPANESE_PACK: &[u8] = include_bytes!("../../../assets/models/japanese.pack");
static LOADED: LazyLock<Mutex<Pipelines>> = LazyLock::new(Mutex::default);

pub const NEEDS_POS: &str = "The model reads parts of speech from its training data's tag set, and is less accurate on input without them.";

/// Pipelines for training or running a user's model on some languages. Any model may read English.
pub fn with_english<'a>(languages: impl IntoIterator<Item = &'a str>) -> Result<Pipelines> {
    pipelines(languages.into_iter().chain(["en"]))
}

/// Pipelines with the built-in tagger of each of these languages that has one.
pub fn pipelines<'a>(languages: impl IntoIterator<Item = &'a str>) -> Result<Pipelines> {
    load_packs(languages.into_iter().flat_map(Pack::for_tags).copied())
}

/// The models are in the executable. The dictionaries are in the site.
pub fn load_packs(packs: impl IntoIterator<Item = Pack>) -> Result<Pipelines> {
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    for pack in packs {
        match pack {
            _ if loaded.has(pack) => {}
            Pack::English => loaded.load(pack, ENGLISH_PACK)?,
            Pack::Japanese => loaded.load(pack, JAPANESE_PACK)?,
            _ => {
                let mut read = || -> Result<()> {
                    let path = site::folder_with(pack.path())?.join(pack.path());
                    let name = path.display().to_string();
                    loaded.load(pack, &std::fs::read(path).context(name.clone())?).context(name)
                };
                read().with_context(|| format!("Cannot read {}", pack.title()))?;
            }
        }
    }
    Ok(loaded.clone())
}

pub fn load(path: &Path) -> Result<TrainedModel> {
    let file = input::read_whole(input::name(path), input::open(path)?, IMPORT_BYTES)?;
    TrainedModel::from_bytes(&file.bytes).context(file.name)
}
