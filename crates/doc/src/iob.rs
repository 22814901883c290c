//! IOB tags as a view of spans, in each of the usual schemes.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scheme {
    /// Every span starts with `B`.
    #[default]
    Iob2,
    /// `B` only parts two touching spans of one type.
    Iob1,
    Bioes,
    Bilou,
    /// Cannot part two touching spans of one type.
    Io,
}

impl Scheme {
    pub const ALL: [Self; 5] = [Self::Iob2, Self::Iob1, Self::Bioes, Self::Bilou, Self::Io];
    /// The schemes that lose nothing.
    pub const LOSSLESS: [Self; 4] = [Self::Iob2, Self::Iob1, Self::Bioes, Self::Bilou];

    pub fn name(self) -> &'static str {
        match self {
            Self::Iob2 => "IOB2",
            Self::Iob1 => "IOB1",
            Self::Bioes => "BIOES",
            Self::Bilou => "BILOU",
            Self::Io => "IO",
        }
    }

    /// The prefixes that the scheme writes.
    pub fn prefixes(self) -> &'static [Prefix] {
        use Prefix::{B, E, I, L, S, U};
        match self {
            Self::Iob2 | Self::Iob1 => &[B, I],
            Self::Bioes => &[B, I, E, S],
            Self::Bilou => &[B, I, L, U],
            Self::Io => &[I],
        }
    }

    fn prefix(self, first: bool, last: bool, follows_same_type: bool) -> Prefix {
        match (self, first, last) {
            (Self::Bioes, true, true) => Prefix::S,
            (Self::Bioes, false, true) => Prefix::E,
            (Self::Bilou, true, true) => Prefix::U,
            (Self::Bilou, false, true) => Prefix::L,
            (Self::Iob1, true, _) if follows_same_type => Prefix::B,
            (Self::Iob2 | Self::Bioes | Self::Bilou, true, _) => Prefix::B,
            _ => Prefix::I,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    B,
    I,
    E,
    S,
    L,
    U,
}

impl Prefix {
    /// The prefix with its hyphen.
    pub fn as_str(self) -> &'static str {
        ["B-", "I-", "E-", "S-", "L-", "U-"][self as usize]
    }

    /// Whether it carries on a span of the same type that reaches the token before.
    pub fn continues(self) -> bool {
        matches!(self, Self::I | Self::E | Self::L)
    }

    /// Whether its span ends with this token.
    pub fn closes(self) -> bool {
        !matches!(self, Self::B | Self::I)
    }
}

/// One token's tag, over any type of label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag<T> {
    Outside,
    Inside(Prefix, T),
}

impl<T> Tag<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Tag<U> {
        match self {
            Self::Outside => Tag::Outside,
            Self::Inside(prefix, label) => Tag::Inside(prefix, convert(label)),
        }
    }
}

impl<'a> Tag<&'a str> {
    /// Reads a tag of any scheme. The prefix may be lower case; the label keeps its case.
    pub fn parse(text: &'a str) -> Option<Self> {
        let prefix = match text.as_bytes() {
            [b'O' | b'o'] => return Some(Self::Outside),
            [letter, b'-', _, ..] => match letter.to_ascii_uppercase() {
                b'B' => Prefix::B,
                b'I' => Prefix::I,
                b'E' => Prefix::E,
                b'S' => Prefix::S,
                b'L' => Prefix::L,
                b'U' => Prefix::U,
                _ => return None,
            },
            _ => return None,
        };
        Some(Self::Inside(prefix, &text[2..]))
    }
}

impl<T: fmt::Display> fmt::Display for Tag<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outside => f.write_str("O"),
            Self::Inside(prefix, label) => write!(f, "{}{label}", prefix.as_str()),
        }
    }
}

/// The spans, as token ranges, that tags of any scheme stand for. A tag that continues nothing
/// starts a span, so every sequence has a reading.
///
/// ```
/// use tagloom_doc::iob::{Tag, decode};
///
/// let tags = ["I-PER", "B-PER", "I-PER", "O"].map(|tag| Tag::parse(tag).unwrap());
/// assert_eq!(decode(tags), [(0..1, "PER"), (1..3, "PER")]);
/// ```
pub fn decode<T: PartialEq>(tags: impl IntoIterator<Item = Tag<T>>) -> Vec<(Range<usize>, T)> {
    let mut spans = Vec::new();
    decode_into(tags, &mut spans);
    spans
}

/// [`decode`], into an empty list that may have room already.
pub fn decode_into<T: PartialEq>(
    tags: impl IntoIterator<Item = Tag<T>>,
    spans: &mut Vec<(Range<usize>, T)>,
) {
    let mut open = false;
    for (index, tag) in tags.into_iter().enumerate() {
        let Tag::Inside(prefix, label) = tag else {
            open = false;
            continue;
        };
        match spans.last_mut() {
            Some((tokens, last)) if open && prefix.continues() && *last == label => tokens.end += 1,
            _ => spans.push((index..index + 1, label)),
        }
        open = !prefix.closes();
    }
}

/// The tags of `len` tokens, from spans that are in order and do not overlap.
pub fn encode<T: Copy + PartialEq>(
    spans: impl IntoIterator<Item = (Range<usize>, T)>,
    len: usize,
    scheme: Scheme,
) -> Vec<Tag<T>> {
    let mut tags = vec![Tag::Outside; len];
    let mut previous = None;
    for (tokens, label) in spans {
        let follows_same_type = previous == Some((tokens.start, label));
        for index in tokens.clone() {
            let prefix =
                scheme.prefix(index == tokens.start, index + 1 == tokens.end, follows_same_type);
            tags[index] = Tag::Inside(prefix, label);
        }
        previous = Some((tokens.end, label));
    }
    tags
}
