//! How one model is made: a file in `recipes/`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use fastrand::Rng;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::augment::{Style, restyle};
use crate::corpus::{Corpus, Data, Split};
use crate::example::Example;
use crate::rename::Names;
use crate::retokenise::retokenise;
use crate::types::Types;

/// The share of sentences brought to our tokens. The rest keep their corpus's, which mostly split hyphens, as
/// tokenised input may.
const RETOKENISED: f32 = 0.6;
/// A longer sentence makes no headline.
const LONGEST_HEADLINE: usize = 20;

#[derive(Deserialize)]
pub struct Recipe {
    /// How many times each of a corpus's sentences is used, on average.
    copies: BTreeMap<Corpus, f32>,
    /// For each of those, how many more are made with other names.
    #[serde(default)]
    renamed: f32,
    /// The share of all that are rewritten in each style.
    restyled: BTreeMap<Style, f32>,
    #[serde(flatten)]
    pub fitting: Fitting,
}

/// The part of a recipe that is the same in every language.
#[derive(Deserialize)]
pub struct Fitting {
    /// These four are the settings of [`tagloom_learn::Sgd`].
    pub epochs: u32,
    pub rate: f32,
    pub dropout: f32,
    pub margin: f32,
    /// An attribute seen fewer times gets no weights.
    pub min_count: u32,
    /// The least useful weights beyond this many are dropped.
    pub max_weights: usize,
    /// Weights are rounded to multiples of this.
    pub step: f32,
    pub templates: String,
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || Ok::<_, anyhow::Error>(toml::from_str(&std::fs::read_to_string(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

impl Recipe {
    /// Calls `visit` with each training sentence, the same ones every time.
    pub fn for_each_example(
        &self,
        data: &Data,
        mut visit: impl FnMut(&Example) -> Result<()>,
    ) -> Result<()> {
        for (&corpus, &copies) in &self.copies {
            let mut random = Rng::with_seed(corpus as u64);
            let mut examples = corpus.read(data, Split::Train)?;
            examples.iter_mut().for_each(settle_edges);
            let names = Names::of(&examples);
            for example in &examples {
                let renamed: Vec<Example> = (0..round_randomly(copies * self.renamed, &mut random))
                    .filter_map(|_| names.rename(example, &mut random))
                    .collect();
                let plain = std::iter::repeat_n(example, round_randomly(copies, &mut random));
                for example in plain.chain(&renamed) {
                    visit(&self.vary(example, &mut random))
                        .with_context(|| format!("in {corpus:?}: {}", example.text().0))?;
                }
            }
        }
        Ok(())
    }

    fn vary(&self, example: &Example, random: &mut Rng) -> Example {
        let example =
            if random.f32() < RETOKENISED { retokenise(example) } else { example.clone() };
        let mut lot = random.f32();
        let drawn = self.restyled.iter().find(|&(_, share)| {
            lot -= share;
            lot < 0.0
        });
        match drawn {
            Some((&style, _))
                if style != Style::Headline || example.words.len() <= LONGEST_HEADLINE =>
            {
                restyle(&example, style)
            }
            _ => example,
        }
    }
}

pub fn round_randomly(count: f32, random: &mut Rng) -> usize {
    (count + random.f32()) as usize
}

/// Gives every corpus's entities the same edges. An amount of money has its sign. A name has no possessive, and an
/// article only where its capital shows that it is part of the name.
fn settle_edges(example: &mut Example) {
    let mut previous_end = 0;
    for mention in example.entities.iter_mut().flat_map(|entities| &mut entities.mentions) {
        let start = mention.words.start;
        if mention.types == Types::of(&["MONEY"]) && start > previous_end {
            mention.words.start -=
                usize::from(example.words[start - 1].text.ends_with(['$', '£', '€', '¥', '₹']));
        } else if !mention.vague
            && mention.types.meets(Types::NAMES)
            && let Some(core) = mention.core(&example.words)
        {
            let is_title = !mention.types.meets(Types::CORE);
            let keeps_article = example.words[start].text == "The" && (start > 0 || is_title);
            mention.words = if keeps_article { start..core.end } else { core };
        }
        previous_end = mention.words.end;
    }
}
