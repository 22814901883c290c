//! The one file that holds the English models. It is compressed here, because a static host may compress nothing.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

/// The file starts with this and [`VERSION`]. The rest is a [`Pack`] in postcard, gzipped.
const MAGIC: &[u8] = b"TGLM-ENG";
const VERSION: u8 = 1;
const MAX_INFLATED_BYTES: u64 = 64 << 20;

/// A lexicon file and three model files, as `tagloom_learn` writes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pack<'a> {
    pub lexicon: &'a [u8],
    pub pos: &'a [u8],
    pub chunks: &'a [u8],
    pub entities: &'a [u8],
}

#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error("This is not Tagloom's English model pack.")]
    WrongFile,
    #[error("The English model pack has format {0}, but this Tagloom reads format {VERSION}.")]
    Version(u8),
    #[error("The English model pack is damaged or incomplete.")]
    Damaged,
    #[error("The English model pack cannot be used: {0}")]
    Model(#[from] tagloom_learn::Error),
}

impl<'a> Pack<'a> {
    /// Inflates `bytes` into `buffer`, which the parts then borrow.
    pub fn read(bytes: &[u8], buffer: &'a mut Vec<u8>) -> Result<Self, PackError> {
        let compressed = match bytes.strip_prefix(MAGIC).ok_or(PackError::WrongFile)? {
            [VERSION, compressed @ ..] => compressed,
            &[other, ..] => return Err(PackError::Version(other)),
            [] => return Err(PackError::Damaged),
        };
        buffer.clear();
        GzDecoder::new(compressed)
            .take(MAX_INFLATED_BYTES)
            .read_to_end(buffer)
            .map_err(|_| PackError::Damaged)?;
        postcard::from_bytes(buffer).map_err(|_| PackError::Damaged)
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let mut encoder = GzEncoder::new([MAGIC, &[VERSION]].concat(), Compression::best());
        let body = postcard::to_stdvec(&self).expect("bytes can be serialised");
        encoder.write_all(&body).and_then(|()| encoder.finish()).expect("memory can be written")
    }
}
