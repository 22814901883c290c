//! spaCy's DocBin: msgpack under zlib, with a row of 64-bit attributes for each token.

mod strings;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufWriter};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::Serialize;
use serde_bytes::ByteBuf;
use tagloom_doc::{Layer, Sentence, Status};

use self::strings::Strings;
use crate::write::Page;

/// The ids of ORTH, TAG, ENT_IOB, ENT_TYPE and SENT_START.
const ATTRIBUTES: [u64; 5] = [65, 75, 77, 78, 80];

/// The values of ENT_IOB.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Iob {
    Unset,
    Inside,
    Outside,
    Begin,
}

#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    tag: &'a str,
    iob: Iob,
    entity: &'a str,
    starts_sentence: bool,
    /// One space follows. Any other white space is a token.
    space: bool,
}

#[derive(Debug, Default)]
pub(crate) struct DocBin {
    tokens: Vec<u8>,
    spaces: Vec<u8>,
    lengths: Vec<u8>,
    strings: Strings,
    classes: Vec<Option<String>>,
}

impl DocBin {
    /// Adds the excerpt as one `Doc`, with exactly its text.
    pub fn add(&mut self, page: &mut Page) {
        let tokens = tokens(page);
        self.lengths.extend((tokens.len() as i32).to_le_bytes());
        for (index, token) in tokens.into_iter().enumerate() {
            let [text, tag, entity] =
                [token.text, token.tag, token.entity].map(|it| self.strings.id(it));
            let starts: i64 = if index == 0 || token.starts_sentence { 1 } else { -1 };
            let row = [text, tag, token.iob as u64, entity, starts.cast_unsigned()];
            self.tokens.extend(row.into_iter().flat_map(u64::to_le_bytes));
            self.spaces.push(token.space.into());
        }
        self.classes.push(page.class().map(str::to_owned));
    }

    pub fn into_bytes(self) -> Vec<u8> {
        #[derive(Serialize)]
        struct Message<'a> {
            version: &'a str,
            attrs: [u64; 5],
            tokens: ByteBuf,
            spaces: ByteBuf,
            lengths: ByteBuf,
            strings: Vec<String>,
            cats: Vec<&'a BTreeMap<&'a str, f64>>,
        }
        let all: BTreeSet<&str> = self.classes.iter().flatten().map(String::as_str).collect();
        // A class that a document does not list is unknown to spaCy, not false.
        let scores = |own| all.iter().map(|&class| (class, f64::from(class == own))).collect();
        let mut scores: BTreeMap<_, _> = all.iter().map(|&own| (Some(own), scores(own))).collect();
        scores.insert(None, BTreeMap::new());
        let message = Message {
            version: "0.1",
            attrs: ATTRIBUTES,
            tokens: self.tokens.into(),
            spaces: self.spaces.into(),
            lengths: self.lengths.into(),
            strings: self.strings.into_sorted(),
            cats: self.classes.iter().map(|class| &scores[&class.as_deref()]).collect(),
        };
        let mut zlib = BufWriter::new(ZlibEncoder::new(Vec::new(), Compression::fast()));
        rmp_serde::encode::write_named(&mut zlib, &message)
            .expect("bytes, lists and maps are msgpack");
        let zlib = zlib.into_inner().map_err(io::Error::from);
        zlib.and_then(ZlibEncoder::finish).expect("memory takes any write")
    }
}

fn tokens<'a>(page: &mut Page<'a>) -> Vec<Token<'a>> {
    let (text, range) = (page.excerpt.document_text, page.excerpt.range);
    let mut tokens: Vec<Token> = Vec::new();
    let mut end = usize::from(range.start());
    for (number, sentence) in page.excerpt.sentences.iter().enumerate() {
        let entities = entities(page, sentence);
        for (index, (token, (iob, entity))) in sentence.tokens().iter().zip(entities).enumerate() {
            let tag = token
                .pos
                .filter(|_| page.has(Layer::Pos))
                .map_or("", |pos| page.labels.name(pos.label));
            let starts_sentence = index == 0 && number > 0;
            let word =
                Token { text: &text[token.range], tag, iob, entity, starts_sentence, space: false };
            push_gap(&mut tokens, &text[end..token.range.start().into()], word);
            tokens.push(word);
            end = token.range.end().into();
        }
    }
    if let Some(&last) = tokens.last() {
        let iob = if last.iob == Iob::Unset { Iob::Unset } else { Iob::Outside };
        push_gap(&mut tokens, &text[end..range.end().into()], Token { iob, ..last });
    }
    tokens
}

/// Adds the white space before `next`, which is inside an entity if `next` carries one on.
fn push_gap<'a>(tokens: &mut Vec<Token<'a>>, mut gap: &'a str, next: Token<'a>) {
    if let (Some(last), Some(rest)) = (tokens.last_mut(), gap.strip_prefix(' ')) {
        last.space = true;
        gap = rest;
    }
    if !gap.is_empty() {
        let (iob, entity) = match next.iob {
            Iob::Inside => (Iob::Inside, next.entity),
            Iob::Unset => (Iob::Unset, ""),
            Iob::Begin | Iob::Outside => (Iob::Outside, ""),
        };
        let tag = if next.tag.is_empty() { "" } else { "_SP" };
        tokens.push(Token { text: gap, tag, iob, entity, starts_sentence: false, space: false });
    }
}

fn entities<'a>(page: &mut Page<'a>, sentence: &Sentence) -> Vec<(Iob, &'a str)> {
    let count = sentence.tokens().len();
    let Some(layer) = page.span_layer().filter(|&layer| sentence.status[layer] != Status::Blank)
    else {
        return vec![(Iob::Unset, ""); count];
    };
    let mut entities = vec![(Iob::Outside, ""); count];
    for span in page.outermost(sentence, layer) {
        entities[span.tokens.clone()].fill((Iob::Inside, page.labels.name(span.span.label)));
        entities[span.tokens.start].0 = Iob::Begin;
    }
    entities
}
