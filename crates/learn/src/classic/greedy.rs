//! The averaged perceptron that tags from left to right, with the features that Matthew Honnibal
//! chose for the one in NLTK.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::examples::Corpus;
use super::{EDGE, NO_TAG, Run, commonest, highest, prefix, suffix};
use crate::tables::{Groups, UNKNOWN, Vocabulary};
use crate::{Error, Label, Weight, shuffle};

/// A word that occurs this often, with one tag this much of the time, always gets that tag.
const SETTLED_COUNT: usize = 20;
const SETTLED_SHARE: f64 = 0.97;

/// As templates would write them. [`keys`] has the same order.
const FEATURES: [&str; 14] = [
    "bias",
    "suffix3[0]",
    "prefix1[0]",
    "tag[-1]",
    "tag[-2]",
    "tag[-2]|tag[-1]",
    "norm[0]",
    "norm[0]|tag[-1]",
    "norm[-1]",
    "norm.suffix3[-1]",
    "norm[-2]",
    "norm[1]",
    "norm.suffix3[1]",
    "norm[2]",
];

/// The index of a feature, and the spelling and the two tags that it reads.
type Key = (u8, u32, [Label; 2]);

/// The numbers of a word's spellings.
#[derive(Clone, Copy)]
struct Word {
    norm: u32,
    norm_suffix: u32,
    suffix: u32,
    first: u32,
}

impl Word {
    fn new(word: &str, mut number: impl FnMut(&str) -> u32) -> Self {
        let lower = word.to_lowercase();
        let norm = match word.chars().next() {
            Some(first) if first != '-' && word.contains('-') => "!HYPHEN",
            _ if word.len() == 4 && word.chars().all(char::is_numeric) => "!YEAR",
            Some(first) if first.is_numeric() => "!DIGITS",
            _ => &lower,
        };
        let [norm, norm_suffix, suffix, first] =
            [norm, suffix(norm, 3), suffix(word, 3), prefix(word, 1)].map(&mut number);
        Self { norm, norm_suffix, suffix, first }
    }
}

/// `words` has two edges on either side of the sentence, and `before` the tags so far.
fn keys(words: &[Word], before: &[Label]) -> impl Iterator<Item = Key> {
    let &[far_left, left, word, right, far_right, ..] = &words[before.len()..] else {
        unreachable!("the edges fill the window")
    };
    let tag = |back: usize| before.len().checked_sub(back).map_or(EDGE, |at| before[at]);
    let spelt = |spelling| (spelling, [NO_TAG; 2]);
    let values = [
        spelt(UNKNOWN),
        spelt(word.suffix),
        spelt(word.first),
        (UNKNOWN, [NO_TAG, tag(1)]),
        (UNKNOWN, [tag(2), NO_TAG]),
        (UNKNOWN, [tag(2), tag(1)]),
        spelt(word.norm),
        (word.norm, [NO_TAG, tag(1)]),
        spelt(left.norm),
        spelt(left.norm_suffix),
        spelt(far_left.norm),
        spelt(right.norm),
        spelt(right.norm_suffix),
        spelt(far_right.norm),
    ];
    (0..).zip(values).map(|(feature, (spelling, tags))| (feature, spelling, tags))
}

fn pad(edge: Word, words: impl Iterator<Item = Word>, padded: &mut Vec<Word>) {
    padded.clear();
    padded.extend([edge; 2].into_iter().chain(words).chain([edge; 2]));
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Model {
    spellings: Vocabulary,
    /// For each word, the tag that it always gets, or [`NO_TAG`].
    settled: Vec<Label>,
    weights: Vec<(Key, Vec<(Label, f32)>)>,
}

/// A weight in training. Its average is `now - late / steps`, where `late` sums each change times
/// the number of steps that went before it.
struct Cell {
    tag: Label,
    now: i32,
    late: i64,
}

fn settled_tags(corpus: &Corpus) -> Vec<Label> {
    let settle = |tokens: &[u32]| {
        if tokens.len() < SETTLED_COUNT {
            return NO_TAG;
        }
        let mut counts = vec![0; corpus.tags.len()];
        tokens.iter().for_each(|&token| counts[usize::from(corpus.gold[token as usize])] += 1);
        let tag = commonest(&counts);
        let share = f64::from(counts[usize::from(tag)]) / tokens.len() as f64;
        if share >= SETTLED_SHARE { tag } else { NO_TAG }
    };
    Groups::new(corpus.tokens.iter().copied(), corpus.words.count()).iter().map(settle).collect()
}

impl Model {
    pub fn train(
        corpus: &Corpus,
        epochs: u32,
        seed: u64,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Self, Error> {
        Error::require(epochs > 0, message!("training-must-epochs"))?;
        let (settled, mut spellings) = (settled_tags(corpus), Vocabulary::default());
        let mut spell = |word| Word::new(word, |text| spellings.intern(text));
        let (edge, known) = (spell(""), corpus.words.iter().map(spell).collect::<Vec<_>>());
        let mut cells: FxHashMap<Key, Vec<Cell>> = FxHashMap::default();
        let (mut order, mut random) = (corpus.sentences.clone(), fastrand::Rng::with_seed(seed));
        let (mut words, mut tags, mut scores) =
            (Vec::new(), Vec::new(), vec![0; corpus.tags.len()]);
        let mut steps = 0;
        for epoch in 0..epochs {
            for (done, sentence) in order.iter().enumerate() {
                if done % 256 == 0 {
                    progress((epoch as f32 + done as f32 / order.len() as f32) / epochs as f32);
                }
                let tokens = &corpus.tokens[sentence.clone()];
                pad(edge, tokens.iter().map(|&word| known[word as usize]), &mut words);
                tags.clear();
                for (&word, &gold) in tokens.iter().zip(&corpus.gold[sentence.clone()]) {
                    if settled[word as usize] != NO_TAG {
                        tags.push(settled[word as usize]);
                        continue;
                    }
                    scores.fill(0);
                    for row in keys(&words, &tags).filter_map(|key| cells.get(&key)) {
                        row.iter().for_each(|cell| scores[usize::from(cell.tag)] += cell.now);
                    }
                    let guess = highest(&scores);
                    if guess != gold {
                        for key in keys(&words, &tags) {
                            let row = cells.entry(key).or_default();
                            update(row, gold, 1, steps);
                            update(row, guess, -1, steps);
                        }
                    }
                    steps += 1;
                    tags.push(guess);
                }
            }
            shuffle(&mut order, &mut random);
        }
        let average = |cell: Cell| (cell.tag, cell.now as f32 - cell.late as f32 / steps as f32);
        let rows =
            cells.into_iter().map(|(key, row)| (key, row.into_iter().map(average).collect()));
        let mut weights: Vec<_> = rows.collect();
        weights.sort_unstable_by_key(|&(key, _)| key);
        Ok(Self { spellings, settled, weights })
    }

    pub fn is_valid(&self, words: usize, tags: usize) -> bool {
        self.settled.len() == words
            && self.settled.iter().all(|&tag| usize::from(tag) < tags || tag == NO_TAG)
            && self.weights.iter().all(|&((feature, spelling, _), ref row)| {
                usize::from(feature) < FEATURES.len()
                    && ((spelling as usize) < self.spellings.count() || spelling == UNKNOWN)
                    && row.iter().all(|&(tag, _)| usize::from(tag) < tags)
            })
    }

    /// For each tag, its highest and lowest weights.
    pub fn strongest(&self, names: &[String], rows: usize) -> Vec<Weight> {
        let all = (self.weights.iter())
            .flat_map(|(key, row)| row.iter().map(move |&(tag, weight)| (tag, weight, key)));
        Weight::strongest(all, names, rows, |&(feature, spelling, tags)| {
            let spelling = (spelling != UNKNOWN).then(|| self.spellings.text(spelling));
            let name = |tag: Label| names.get(usize::from(tag)).map_or("", String::as_str);
            let tags = tags.into_iter().filter(|&tag| tag != NO_TAG).map(name);
            let values: Vec<_> = spelling.into_iter().chain(tags).collect();
            (FEATURES[usize::from(feature)].to_owned(), values.join("|"))
        })
    }

    pub fn runner(&self, words: &Vocabulary, tags: usize) -> Runner {
        let spell = |word| Word::new(word, |text| self.spellings.number(text));
        Runner {
            edge: spell(""),
            known: words.iter().map(spell).collect(),
            spellings: self.spellings.clone(),
            settled: self.settled.clone(),
            weights: self.weights.iter().cloned().collect(),
            words: Vec::new(),
            scores: vec![0.0; tags],
        }
    }
}

fn update(row: &mut Vec<Cell>, tag: Label, change: i32, steps: i64) {
    let index = row.iter().position(|cell| cell.tag == tag).unwrap_or_else(|| {
        row.push(Cell { tag, now: 0, late: 0 });
        row.len() - 1
    });
    row[index].now += change;
    row[index].late += i64::from(change) * steps;
}

pub(super) struct Runner {
    edge: Word,
    known: Vec<Word>,
    spellings: Vocabulary,
    settled: Vec<Label>,
    weights: FxHashMap<Key, Vec<(Label, f32)>>,
    words: Vec<Word>,
    scores: Vec<f32>,
}

impl Run for Runner {
    fn tag(&mut self, words: &[&str], numbers: &[u32], tags: &mut Vec<Label>) {
        let spell = |(word, &number): (&&str, &u32)| {
            let new = || Word::new(word, |text| self.spellings.number(text));
            self.known.get(number as usize).copied().unwrap_or_else(new)
        };
        pad(self.edge, words.iter().zip(numbers).map(spell), &mut self.words);
        for &number in numbers {
            let settled = self.settled.get(number as usize).copied().filter(|&tag| tag != NO_TAG);
            let tag = settled.unwrap_or_else(|| {
                self.scores.fill(0.0);
                for row in keys(&self.words, tags).filter_map(|key| self.weights.get(&key)) {
                    row.iter().for_each(|&(tag, weight)| self.scores[usize::from(tag)] += weight);
                }
                highest(&self.scores)
            });
            tags.push(tag);
        }
    }
}
