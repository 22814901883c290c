//! Trains one Japanese model from its recipe.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use fastrand::Rng;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use tagloom_doc::{Layer, built_in};
use tagloom_engine::japanese::{self, Word};
use tagloom_learn::{self as learn, Encoding, Gold};
use tagloom_text::ipadic::{Analyser, Dictionary};

use super::corpora::{Corpus, Example, Mention};
use crate::corpus::{Data, Split};
use crate::recipe::{self, Fitting, round_randomly};

#[derive(Deserialize)]
struct Recipe {
    /// How many times each of a corpus's sentences is used, on average.
    copies: BTreeMap<Corpus, f32>,
    /// The share of those that get other names, from any corpus.
    #[serde(default)]
    renamed: f32,
    /// The share whose ASCII is made full-width, which IPADIC analyses differently.
    widened: f32,
    #[serde(flatten)]
    fitting: Fitting,
}

pub fn model(
    layer: Layer,
    recipe: &Path,
    dictionary: &Arc<Dictionary>,
    data: &Data,
    splits: &[Split],
) -> Result<Vec<u8>> {
    let recipe: Recipe = recipe::read(recipe)?;
    let mut examples = Vec::new();
    for &source in recipe.copies.keys() {
        for &split in splits {
            examples.extend(source.read(data, split)?.into_iter().map(|it| (source, it)));
        }
    }
    examples.retain(|(_, example)| layer == Layer::Entity || !example.phrases.is_empty());
    let names = names(&examples);

    let encoding = if layer == Layer::Entity { Encoding::Bilou } else { Encoding::Plain };
    let mut corpus = learn::Corpus::new(&recipe.fitting.templates.parse()?, encoding, None)?;
    let (mut analyser, mut morphemes) = (Analyser::of(Arc::clone(dictionary)), Vec::new());
    let (mut input, mut golds) = (learn::Sentence::default(), FxHashMap::default());
    let mut random = Rng::with_seed(0);
    for (source, example) in &examples {
        for _ in 0..round_randomly(recipe.copies[source], &mut random) {
            let mut example = example.clone();
            if random.f32() < recipe.renamed {
                rename(&mut example, &names, &mut random);
            }
            if random.f32() < recipe.widened {
                widen(&mut example);
            }
            analyser.analyse(&example.text, &mut morphemes);
            let words = japanese::words(dictionary, &example.text, &morphemes);
            let allowed = if layer == Layer::Entity {
                entity_tags(
                    *source,
                    &example,
                    &japanese::set_pieces(&mut input, &words, source.style()),
                )
            } else {
                japanese::set_words(&mut input, &words, source.style());
                phrase_tags(*source, &example, &words)
            };
            let gold = allowed.into_iter().map(|allowed| -> Result<Gold> {
                if !golds.contains_key(&allowed) {
                    golds.insert(allowed.clone(), corpus.any_of(allowed.tags())?);
                }
                Ok(golds[&allowed])
            });
            let gold = gold.collect::<Result<Vec<_>>>()?;
            corpus.add(&input, &gold, 1.0)?;
        }
    }
    Ok(crate::train::fit(corpus, &recipe.fitting)?.to_bytes())
}

/// The tags that a token may have. Lists are parted by spaces.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Allowed {
    Plain(&'static str),
    /// A prefix, with any of some types.
    Inside(char, String),
    /// Outside, or anywhere in one of these types.
    Perhaps(String),
}

impl Allowed {
    fn tags(&self) -> Vec<String> {
        let tags = |prefix, types: &str| -> Vec<_> {
            types.split_whitespace().map(|name| format!("{prefix}-{name}")).collect()
        };
        match self {
            Self::Plain(tags) => tags.split(' ').map(str::to_owned).collect(),
            Self::Inside(prefix, types) => tags(*prefix, types),
            Self::Perhaps(types) => {
                let inside = "UBIL".chars().flat_map(|prefix| tags(prefix, types));
                ["O".into()].into_iter().chain(inside).collect()
            }
        }
    }
}

fn entity_tags(source: Corpus, example: &Example, pieces: &[Range<usize>]) -> Vec<Allowed> {
    let mut allowed = vec![Allowed::Perhaps(source.unlabelled().into()); pieces.len()];
    for Mention { range, types, is_vague } in &example.mentions {
        let first = pieces.partition_point(|piece| piece.end <= range.start);
        let own = first..pieces.partition_point(|piece| piece.start < range.end);
        // GSD has a few types that are too rare to learn.
        if own.is_empty() || types.split(' ').any(|it| built_in::id(Layer::Entity, it).is_none()) {
            continue;
        }
        if *is_vague || *range != (pieces[first].start..pieces[own.end - 1].end) {
            allowed[own].fill(Allowed::Perhaps(format!("{types} {}", source.unlabelled())));
        } else {
            for piece in own.clone() {
                let [is_first, is_last] = [piece == first, piece + 1 == own.end].map(usize::from);
                allowed[piece] =
                    Allowed::Inside([['I', 'L'], ['B', 'U']][is_first][is_last], types.clone());
            }
        }
    }
    allowed
}

fn phrase_tags(source: Corpus, example: &Example, words: &[Word]) -> Vec<Allowed> {
    let tags = words.iter().zip(japanese::compounds(words)).map(|(word, compound)| {
        // The Kyoto corpora part what GSD takes for one particle or auxiliary.
        let is_joined = source != Corpus::Gsd && !compound.is_empty();
        Allowed::Plain(if example.phrases.contains(&word.range.start) && !is_joined {
            "B"
        } else {
            "I"
        })
    });
    tags.collect()
}

/// The names of people, organisations and works, by their types.
fn names(examples: &[(Corpus, Example)]) -> BTreeMap<&str, Vec<&str>> {
    let mut names = BTreeMap::<_, Vec<_>>::new();
    for (_, Example { text, mentions, .. }) in examples {
        for Mention { range, types, .. } in mentions.iter().filter(|it| !it.is_vague) {
            if ["PERSON", "ORG", "GPE", "PRODUCT", "WORK", "FAC"]
                .iter()
                .any(|it| types.starts_with(it))
            {
                names.entry(types.as_str()).or_default().push(&text[range.clone()]);
            }
        }
    }
    names
}

fn rename(example: &mut Example, names: &BTreeMap<&str, Vec<&str>>, random: &mut Rng) {
    let (mut text, mut copied) = (String::new(), 0);
    for Mention { range, types, .. } in &mut example.mentions {
        text += &example.text[copied..range.start];
        copied = range.end;
        let name = names.get(types.as_str()).and_then(|names| random.choice(names)).copied();
        let name = name.unwrap_or(&example.text[range.clone()]);
        *range = text.len()..text.len() + name.len();
        text += name;
    }
    example.text = text + &example.text[copied..];
    example.phrases.clear();
}

fn widen(example: &mut Example) {
    let wide = |c: char| match c {
        '!'..='~' => char::from_u32(c as u32 - '!' as u32 + '！' as u32).unwrap_or(c),
        _ => c,
    };
    let Example { text, mentions, phrases } = example;
    let edges = mentions.iter_mut().flat_map(|it| [&mut it.range.start, &mut it.range.end]);
    for edge in edges.chain(phrases) {
        *edge = text[..*edge].chars().map(|c| wide(c).len_utf8()).sum();
    }
    *text = text.chars().map(wide).collect();
}
