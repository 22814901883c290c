//! The built-in models, and those in users' files.

use std::path::Path;

use anyhow::{Context, Result};
use tagloom_engine::English;
use tagloom_engine::import::limits::IMPORT_BYTES;
use tagloom_engine::trained::TrainedModel;

use crate::input;

static ENGLISH_PACK: &[u8] = include_bytes!("../../../assets/models/english.pack");

pub const NEEDS_POS: &str = "The model reads parts of speech from its training data's tag set, and is less accurate on input without them.";

pub fn english() -> Result<English> {
    Ok(English::from_pack(ENGLISH_PACK)?)
}

pub fn load(path: &Path) -> Result<TrainedModel> {
    let file = input::read_whole(input::name(path), input::open(path)?, IMPORT_BYTES)?;
    TrainedModel::from_bytes(&file.bytes).context(file.name)
}
