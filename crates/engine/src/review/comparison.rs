//! Two people's work on the same text: how far they agree, where they differ, and one merged set.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tagloom_doc::{
    Details, Document, DocumentId, Excerpt, LabelId, Labels, Layer, Mark, Offset, Sentence, Status,
    TextRange, text_range,
};
use tagloom_learn::{Counts, Scores};
use tagloom_live::differences;

use super::Labelled;

type Documents = Vec<(Details, Document)>;
/// A document's place in its list, and a sentence's in the document.
type Position = (usize, usize);
/// By their bytes in the first person's text.
type Spans = Vec<(Range<usize>, LabelId)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    /// The sentences that both confirmed. Only they are compared.
    pub sentences: usize,
    /// Those that only the first confirmed, and only the second.
    pub alone: [usize; 2],
    /// The first person's spans count as gold. F1 is the same either way.
    pub spans: Counts,
    pub by_label: Vec<(LabelId, Counts)>,
    /// Cohen's, over each token's label or lack of one. `None` where chance alone gives full agreement.
    pub kappa: Option<f64>,
    #[serde(with = "crate::messages::as_bytes")]
    pub differences: Vec<Difference>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Difference {
    /// In the first person's documents.
    pub excerpt: Excerpt,
    pub sides: [Vec<Labelled>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    First,
    Second,
    Neither,
}

pub struct Comparison {
    sides: [Documents; 2],
    layer: Layer,
    /// The sentences with the same text, white space aside.
    pairs: Vec<[Position; 2]>,
}

impl Comparison {
    /// Both sides have the same labels. Their documents may be cut, ordered and tokenised differently.
    pub fn new(sides: [Documents; 2], layer: Layer) -> Self {
        let mut waiting = HashMap::<String, VecDeque<Position>>::new();
        for (position, text) in solid_texts(&sides[1]) {
            waiting.entry(text).or_default().push_back(position);
        }
        let pair = |(position, text)| Some([position, waiting.get_mut(&text)?.pop_front()?]);
        let pairs = solid_texts(&sides[0]).filter_map(pair).collect();
        Self { sides, layer, pairs }
    }

    fn sentence(&self, side: usize, (document, index): Position) -> (&Document, &Sentence) {
        let document = &self.sides[side][document].1;
        (document, &document.sentences()[index])
    }

    fn is_done(&self, sentence: &Sentence) -> bool {
        sentence.status[self.layer].is_confirmed() && !sentence.skipped
    }

    fn spans(&self, pair: [Position; 2]) -> [Spans; 2] {
        let [first, second] = [0, 1].map(|side| self.sentence(side, pair[side]));
        let onto = solid_chars(first.0.text(), first.1);
        [first, second].map(|(document, sentence)| {
            let own = solid_chars(document.text(), sentence);
            let count = |at: Offset| own.partition_point(|char| char.start < at.into());
            let moved = |(tokens, label, _)| {
                let range = sentence.range_of(tokens);
                let chars = onto.get(count(range.start())..count(range.end()))?;
                Some((chars.first()?.start..chars.last()?.end, label))
            };
            sentence.annotation(self.layer).into_iter().filter_map(moved).collect()
        })
    }

    pub fn agreement(&self) -> Agreement {
        let mut agreement = Agreement::default();
        let (mut scores, mut tokens) = (Scores::default(), BTreeMap::new());
        for &pair in &self.pairs {
            if !(0..2).all(|side| self.is_done(self.sentence(side, pair[side]).1)) {
                continue;
            }
            agreement.sentences += 1;
            let ((document, sentence), spans) = (self.sentence(0, pair[0]), self.spans(pair));
            scores.add(spans[0].iter().cloned(), spans[1].iter().cloned());
            for token in sentence.tokens() {
                let start = usize::from(token.range.start());
                let label =
                    |spans: &Spans| spans.iter().find(|it| it.0.contains(&start)).map(|it| it.1);
                *tokens.entry(spans.each_ref().map(label)).or_default() += 1;
            }
            for group in differences([&spans[0], &spans[1]]) {
                let labelled = |(bytes, label): (Range<usize>, _)| Labelled {
                    text: document.text()[bytes.clone()].to_owned(),
                    range: text_range(bytes),
                    label,
                };
                let sides = group.map(|spans| spans.into_iter().map(labelled).collect::<Vec<_>>());
                let region = sides.iter().flatten().map(|it| it.range).reduce(TextRange::cover);
                let (id, index) = (DocumentId(pair[0].0 as u32), pair[0].1);
                let excerpt =
                    Excerpt::of_text(id, document, index, region.expect("a group has a span"));
                agreement.differences.push(Difference { excerpt, sides });
            }
        }
        agreement.alone = self.sides.each_ref().map(|documents| {
            let sentences = documents.iter().flat_map(|(_, document)| document.sentences());
            sentences.filter(|sentence| self.is_done(sentence)).count() - agreement.sentences
        });
        let (spans, kappa) = (scores.total(), kappa(&tokens));
        Agreement { spans, kappa, by_label: scores.by_label.into_iter().collect(), ..agreement }
    }

    /// The first person's documents with each difference as it was settled, and with what only the
    /// second confirmed. A sentence with one that is not settled is flagged, and not confirmed.
    pub fn merge(&self, verdicts: &[Option<Verdict>], labels: &Labels, flag: &str) -> Documents {
        let layer = self.layer;
        let mut merged = self.sides.each_ref().map(|documents| {
            let own = |(_, document): &(_, Document)| {
                document.sentences().iter().map(|it| Sentence::clone(it)).collect()
            };
            documents.iter().map(own).collect::<Vec<Vec<_>>>()
        });
        let mut verdicts = verdicts.iter().copied();
        for &pair in &self.pairs {
            let [is_first_done, is_second_done] =
                [0, 1].map(|side| self.is_done(self.sentence(side, pair[side]).1));
            merged[1][pair[1].0][pair[1].1].skipped = true;
            if !is_second_done {
                continue;
            }
            let (text, spans) = (self.sentence(0, pair[0]).0.text(), self.spans(pair));
            let sentence = &mut merged[0][pair[0].0][pair[0].1];
            let mut is_settled = true;
            for [first, second] in differences([&spans[0], &spans[1]]) {
                let verdict =
                    if is_first_done { verdicts.next().flatten() } else { Some(Verdict::Second) };
                is_settled &= verdict.is_some();
                let chosen = match verdict {
                    None | Some(Verdict::First) => continue,
                    Some(Verdict::Second) => second,
                    Some(Verdict::Neither) => Vec::new(),
                };
                // So that the spans that both have count as a person's, and new ones nest with them.
                sentence.status[layer] = Status::Confirmed(labels.confirmation());
                let gone = first.iter().filter(|old| chosen.iter().all(|new| new.0 != old.0));
                let changes = gone
                    .map(|old| (&old.0, None))
                    .chain(chosen.iter().map(|new| (&new.0, Some(new.1))));
                for (bytes, label) in changes {
                    let range = text_range(bytes.clone());
                    Mark { document: DocumentId::default(), layer, range, label }
                        .apply(sentence, text);
                }
            }
            sentence.skipped = false;
            sentence.status[layer] = Status::Confirmed(labels.confirmation());
            if !is_settled {
                sentence.status[layer] = Status::Edited;
                sentence.flag.get_or_insert_with(|| flag.to_owned());
            }
        }
        let mut documents = Vec::new();
        for (side, (own, merged)) in self.sides.iter().zip(merged).enumerate() {
            for ((details, document), sentences) in own.iter().zip(merged) {
                if side == 0 || sentences.iter().any(|sentence| self.is_done(sentence)) {
                    documents
                        .push((details.clone(), Document::new(document.text().clone(), sentences)));
                }
            }
        }
        documents
    }
}

/// Each sentence's text without its white space.
fn solid_texts(documents: &Documents) -> impl Iterator<Item = (Position, String)> {
    documents.iter().enumerate().flat_map(|(place, (_, document))| {
        let sentences = document.sentences().iter().enumerate();
        sentences.map(move |(index, it)| {
            ((place, index), document.text()[it.range()].split_whitespace().collect())
        })
    })
}

/// The bytes of each character of a sentence that is not white space.
fn solid_chars(text: &str, sentence: &Sentence) -> Vec<Range<usize>> {
    let start = usize::from(sentence.range().start());
    let solid = text[sentence.range()].char_indices().filter(|(_, c)| !c.is_whitespace());
    solid.map(|(at, c)| start + at..start + at + c.len_utf8()).collect()
}

/// `counts` are of each pair of the two people's choices.
fn kappa(counts: &BTreeMap<[Option<LabelId>; 2], usize>) -> Option<f64> {
    let total = counts.values().sum::<usize>() as f64;
    let (mut shares, mut observed) = (BTreeMap::<_, [f64; 2]>::new(), 0.0);
    for (choices, &count) in counts {
        let share = count as f64 / total;
        observed += if choices[0] == choices[1] { share } else { 0.0 };
        (0..2).for_each(|side| shares.entry(choices[side]).or_default()[side] += share);
    }
    let chance: f64 = shares.values().map(|[first, second]| first * second).sum();
    (shares.len() > 1).then(|| (observed - chance) / (1.0 - chance))
}
