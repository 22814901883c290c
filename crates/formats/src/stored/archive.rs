//! The project file, which is also the backup: any number of projects, record for record.
//!
//! It is [`MAGIC`], the format version as two little-endian bytes, and then, gzipped, a postcard
//! list of projects, each a map from key to record. Records go in as they are, so even one that
//! cannot be read today survives a backup.

use std::collections::BTreeMap;
use std::io::Read;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde_bytes::{ByteBuf, Bytes};

use super::{FORMAT_VERSION, Records};

pub const MAGIC: &[u8] = b"TAGLOOM-PROJECT\n";
pub const EXTENSION: &str = "tagloom";
pub const MAX_INFLATED_BYTES: u32 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArchiveError {
    #[error("{}", t!("cause-not-an-archive"))]
    NotAnArchive,
    #[error("{}", t!("cause-newer-archive", version = .0))]
    Newer(u16),
    #[error("{}", t!("cause-damaged-archive"))]
    Damaged,
    #[error("{}", t!("cause-large-archive"))]
    TooLarge,
}

/// Fails only where the result would be too large to read back.
pub fn write(projects: &[Records]) -> Result<Vec<u8>, ArchiveError> {
    let projects: Vec<BTreeMap<_, _>> = projects
        .iter()
        .map(|records| records.iter().map(|(key, bytes)| (key, Bytes::new(bytes))).collect())
        .collect();
    let header = [MAGIC, &FORMAT_VERSION.to_le_bytes()].concat();
    let encoder = std::io::BufWriter::new(GzEncoder::new(header, Compression::fast()));
    let encoder = postcard::to_io(&projects, encoder)
        .expect("writing to memory")
        .into_inner()
        .expect("writing to memory");
    let file = encoder.finish().expect("writing to memory");
    inflated_len(&file).map(|_| file)
}

pub fn read(file: &[u8]) -> Result<Vec<Records>, ArchiveError> {
    let rest = file.strip_prefix(MAGIC).ok_or(ArchiveError::NotAnArchive)?;
    let (version, gzipped) = rest.split_first_chunk().ok_or(ArchiveError::Damaged)?;
    let version = u16::from_le_bytes(*version);
    if version > FORMAT_VERSION {
        return Err(ArchiveError::Newer(version));
    }
    // The last bytes of a file that was cut short can claim any size.
    let claimed = inflated_len(gzipped).map_err(|_| ArchiveError::Damaged)?;
    let mut payload = Vec::new();
    // One byte more, so that the decoder reaches the end and checks its CRC.
    let inflated = GzDecoder::new(gzipped).take(u64::from(claimed) + 1).read_to_end(&mut payload);
    if inflated.ok() != Some(claimed as usize) {
        return Err(ArchiveError::Damaged);
    }
    let projects: Vec<BTreeMap<String, ByteBuf>> =
        postcard::from_bytes(&payload).map_err(|_| ArchiveError::Damaged)?;
    Ok(projects
        .into_iter()
        .map(|records| records.into_iter().map(|(key, bytes)| (key, bytes.into_vec())).collect())
        .collect())
}

/// The size that gzip's trailer gives.
fn inflated_len(gzipped: &[u8]) -> Result<u32, ArchiveError> {
    let len = u32::from_le_bytes(*gzipped.last_chunk().ok_or(ArchiveError::Damaged)?);
    if len <= MAX_INFLATED_BYTES { Ok(len) } else { Err(ArchiveError::TooLarge) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cut_and_flipped_bit_of_the_payload_is_noticed() {
        let projects = vec![
            Records::from([("head".into(), vec![1, 2, 3]), ("other".into(), vec![])]),
            Records::new(),
        ];
        let file = write(&projects).unwrap();
        assert_eq!(read(&file).as_ref(), Ok(&projects));
        for at in 0..file.len() {
            assert!(read(&file[..at]).is_err());
            let mut flipped = file.clone();
            flipped[at] ^= 1;
            // A flip in gzip's own header may change nothing.
            assert!(read(&flipped).is_err() || read(&flipped).as_ref() == Ok(&projects));
        }
    }

    #[test]
    fn a_newer_file_says_so() {
        let mut file = write(&[]).unwrap();
        file[MAGIC.len()] += 1;
        assert_eq!(read(&file), Err(ArchiveError::Newer(FORMAT_VERSION + 1)));
    }
}
