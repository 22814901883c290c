//! Tokens and spans as they are stored: each number as a difference from the one before.
//!
//! A difference takes a byte where an offset takes up to four, which halves a stored document.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{PosTag, Span, SpanId, Token};
use crate::{LabelId, Origin, TextRange};

/// The start and the id of the item before.
#[derive(Default)]
pub(super) struct Last {
    start: u32,
    id: u32,
}

impl Last {
    fn pack(&mut self, range: TextRange) -> (u32, u32) {
        let start = u32::from(range.start());
        (start.wrapping_sub(std::mem::replace(&mut self.start, start)), range.len().into())
    }

    fn unpack(&mut self, (step, len): (u32, u32)) -> Option<TextRange> {
        self.start = self.start.wrapping_add(step);
        Some(TextRange::new(self.start.into(), self.start.checked_add(len)?.into()))
    }
}

pub(super) trait Pack: Sized {
    type Packed: Serialize + DeserializeOwned;

    fn pack(&self, last: &mut Last) -> Self::Packed;
    fn unpack(packed: Self::Packed, last: &mut Last) -> Option<Self>;
}

impl Pack for Token {
    type Packed = ((u32, u32), Option<PosTag>);

    fn pack(&self, last: &mut Last) -> Self::Packed {
        (last.pack(self.range), self.pos)
    }

    fn unpack((range, pos): Self::Packed, last: &mut Last) -> Option<Self> {
        Some(Self { range: last.unpack(range)?, pos })
    }
}

impl Pack for Span {
    type Packed = (i32, (u32, u32), LabelId, Origin);

    fn pack(&self, last: &mut Last) -> Self::Packed {
        let step = self.id.0.wrapping_sub(std::mem::replace(&mut last.id, self.id.0));
        (step.cast_signed(), last.pack(self.range), self.label, self.origin)
    }

    fn unpack((step, range, label, origin): Self::Packed, last: &mut Last) -> Option<Self> {
        last.id = last.id.wrapping_add_signed(step);
        Some(Self { id: SpanId(last.id), range: last.unpack(range)?, label, origin })
    }
}

pub(super) fn serialize<T: Pack, S: Serializer>(items: &[T], out: S) -> Result<S::Ok, S::Error> {
    let mut last = Last::default();
    out.collect_seq(items.iter().map(|item| item.pack(&mut last)))
}

pub(super) fn deserialize<'a, T: Pack, D: Deserializer<'a>>(input: D) -> Result<Vec<T>, D::Error> {
    let mut last = Last::default();
    let items = Vec::deserialize(input)?.into_iter().map(|packed| T::unpack(packed, &mut last));
    items.collect::<Option<_>>().ok_or_else(|| Error::custom("a range is too long"))
}
