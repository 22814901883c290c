//! The frame around every stored value: a format version, the value in postcard, and a CRC-32.

use serde::{Deserialize, Serialize};

/// Raise this when any stored type changes, and migrate the older records in [`decode`].
pub const FORMAT_VERSION: u16 = 1;

/// A record that cannot be read. It is reported, and never written over.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", t!("cause-record", key = .key, cause = .cause))]
pub struct Damage {
    pub key: String,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("{}", t!("cause-missing"))]
    Missing,
    #[error("{}", t!("cause-corrupt"))]
    Corrupt,
    #[error("{}", t!("cause-newer", version = .0))]
    Newer(u16),
}

impl Damage {
    pub(super) fn corrupt(key: &str) -> Self {
        Self { key: key.to_owned(), cause: Cause::Corrupt }
    }
}

pub(super) fn encode(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    let version = FORMAT_VERSION.to_le_bytes().to_vec();
    let mut bytes = postcard::to_extend(value, version).expect("stored types always serialise");
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(super) fn decode<'a, T: Deserialize<'a>>(
    key: &str,
    bytes: Option<&'a Vec<u8>>,
) -> Result<T, Damage> {
    let value = bytes.ok_or(Cause::Missing).and_then(|bytes| unframe(bytes));
    value.map_err(|cause| Damage { key: key.to_owned(), cause })
}

fn unframe<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Cause> {
    let (checked, checksum) = bytes.split_last_chunk().ok_or(Cause::Corrupt)?;
    let (version, payload) = checked.split_first_chunk().ok_or(Cause::Corrupt)?;
    if crc32fast::hash(checked) != u32::from_le_bytes(*checksum) {
        return Err(Cause::Corrupt);
    }
    match u16::from_le_bytes(*version) {
        FORMAT_VERSION => postcard::from_bytes(payload).map_err(|_| Cause::Corrupt),
        version if version > FORMAT_VERSION => Err(Cause::Newer(version)),
        _ => Err(Cause::Corrupt),
    }
}
