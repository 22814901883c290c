//! A model's tags, and which may follow which.

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::simd::{Block, LANES};

pub(crate) const MAX_LABELS: usize = 1024;

/// An index into a model's [`Labels`].
pub type Label = u16;

/// How tags spell out spans, which decides the sequences that are legal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Encoding {
    /// Any tag may follow any other, as parts of speech do.
    Plain,
    /// `O`, `B-X` and `I-X`.
    Iob2,
    /// `O`, `B-X`, `I-X`, `L-X` for a span's last token and `U-X` for a span of one.
    Bilou,
}

/// A tag's place in its span, in the order that [`Labels`] keeps within one type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Alone,
    Begin,
    Inside,
    Last,
}

impl Encoding {
    fn parse(self, tag: &str) -> Option<(&str, Role)> {
        match (self, tag.split_at_checked(2)) {
            (Self::Plain, _) => Some((tag, Role::Alone)),
            _ if tag == "O" => Some(("", Role::Alone)),
            (_, Some((_, ""))) => None,
            (_, Some(("B-", kind))) => Some((kind, Role::Begin)),
            (_, Some(("I-", kind))) => Some((kind, Role::Inside)),
            (Self::Bilou, Some(("L-", kind))) => Some((kind, Role::Last)),
            (Self::Bilou, Some(("U-", kind))) => Some((kind, Role::Alone)),
            _ => None,
        }
    }

    pub(crate) fn check(self, tag: &str) -> Result<(), Error> {
        match self.parse(tag) {
            Some(_) => Ok(()),
            None => Err(Error::Label { label: tag.to_owned(), encoding: self }),
        }
    }

    /// Whether `next` may follow `previous`, where `None` is the edge of the sentence.
    pub(crate) fn allows(self, previous: Option<&str>, next: Option<&str>) -> bool {
        let [(previous_kind, previous), (next_kind, next)] = [previous, next]
            .map(|tag| tag.and_then(|tag| self.parse(tag)).unwrap_or(("", Role::Alone)));
        let unfinished = matches!(previous, Role::Begin | Role::Inside);
        match next {
            Role::Inside | Role::Last => unfinished && previous_kind == next_kind,
            Role::Alone | Role::Begin => !(unfinished && self == Self::Bilou),
        }
    }
}

/// The tags of a model. Those of one span type are adjacent, in the order U, B, I, L, so that a
/// tag that continues a span is at most two places after each tag that may precede it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Labels {
    encoding: Encoding,
    names: Vec<String>,
}

impl Labels {
    pub(crate) fn new(encoding: Encoding, mut names: Vec<String>) -> Self {
        names.sort_by(|a, b| encoding.parse(a).cmp(&encoding.parse(b)));
        Self { encoding, names }
    }

    pub(crate) fn is_valid(&self) -> bool {
        let parsed = self.names.iter().map(|name| self.encoding.parse(name));
        (1..=MAX_LABELS).contains(&self.count())
            && parsed.clone().all(|tag| tag.is_some())
            && parsed.is_sorted_by(|a, b| a < b)
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Every tag, indexed by [`Label`].
    pub fn names(&self) -> &[String] {
        &self.names
    }

    #[inline]
    pub fn name(&self, label: Label) -> &str {
        &self.names[usize::from(label)]
    }

    pub fn find(&self, name: &str) -> Option<Label> {
        self.names.iter().position(|known| known == name).map(|index| index as Label)
    }

    pub(crate) fn count(&self) -> usize {
        self.names.len()
    }

    /// SIMD blocks in a row of one score for each label.
    pub(crate) fn blocks(&self) -> usize {
        self.count().div_ceil(LANES)
    }

    /// Lanes in such a row, padding included.
    pub(crate) fn stride(&self) -> usize {
        self.blocks() * LANES
    }

    pub(crate) fn allows(&self, previous: Option<usize>, next: Option<usize>) -> bool {
        let name = |label: usize| self.names[label].as_str();
        self.encoding.allows(previous.map(name), next.map(name))
    }
}

/// Which steps a path through the lattice may take: 0 where allowed and minus infinity where not,
/// or in the padding, to be added to scores.
#[derive(Debug, Clone)]
pub(crate) struct Rules {
    pub labels: usize,
    pub blocks: usize,
    pub start: Vec<Block>,
    pub middle: Vec<Block>,
    pub end: Vec<Block>,
    /// For a sentence of one token.
    pub alone: Vec<Block>,
    /// A row for each previous label.
    pub steps: Vec<Block>,
}

impl Rules {
    pub fn legal(labels: &Labels) -> Self {
        Self::new(labels, |previous, next| labels.allows(previous, next))
    }

    pub fn unconstrained(labels: &Labels) -> Self {
        Self::new(labels, |_, _| true)
    }

    fn new(labels: &Labels, allows: impl Fn(Option<usize>, Option<usize>) -> bool) -> Self {
        let row = |allowed: &dyn Fn(usize) -> bool| {
            let mut row = vec![[f32::NEG_INFINITY; LANES]; labels.blocks()];
            for label in (0..labels.count()).filter(|&label| allowed(label)) {
                row.as_flattened_mut()[label] = 0.0;
            }
            row
        };
        Self {
            labels: labels.count(),
            blocks: labels.blocks(),
            start: row(&|next| allows(None, Some(next))),
            end: row(&|previous| allows(Some(previous), None)),
            middle: row(&|_| true),
            alone: row(&|label| allows(None, Some(label)) && allows(Some(label), None)),
            steps: (0..labels.count())
                .flat_map(|previous| row(&|next| allows(Some(previous), Some(next))))
                .collect(),
        }
    }
}
