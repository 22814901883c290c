//! Ranks the places in confirmed work that are likeliest to be wrong.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tagloom_doc::{DocumentId, Excerpt, LabelId, Labels, Layer, Mark, TextRange};
use tagloom_live::{Example, Learner, Span};

use super::{Labelled, phrases};
use crate::Pipelines;
use crate::live::{Passage, Spans, Textbook};

const FOLDS: usize = 4;
/// A model that is less sure than this only guesses.
const LEAST_CERTAINTY: f32 = 0.7;
/// The examples that a model needs to judge a label that was added late. It has learned from
/// earlier sentences that such spans are rare.
const LATE_EXAMPLES: u32 = 20;
/// How many of each kind are listed: mistakes, and mentions of a label that was added late.
const MAX_FINDINGS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// A model that never saw this sentence disagrees.
    Model,
    /// The phrase has the proposed label this often, of all the times that it occurs.
    Phrase { usual: u32, all: u32 },
    /// The proposed label did not exist when the sentence was confirmed.
    Late,
}

/// Names a finding from one search to the next.
pub type FindingId = (DocumentId, Layer, u32, u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub excerpt: Excerpt,
    pub layer: Layer,
    /// Covers both lists of spans.
    pub region: TextRange,
    pub labelled: Vec<Labelled>,
    pub proposed: Vec<Labelled>,
    pub reason: Reason,
    /// From 0 to 1.
    pub certainty: f32,
}

impl Finding {
    pub fn id(&self) -> FindingId {
        (self.excerpt.document, self.layer, self.region.start().into(), self.region.end().into())
    }

    /// What fixes it. A span whose edges stay is only retyped, so that it keeps its relations.
    pub fn marks(&self) -> Vec<Mark> {
        let mark = |range, label| Mark {
            document: self.excerpt.document,
            layer: self.layer,
            range,
            label,
        };
        let gone = self
            .labelled
            .iter()
            .filter(|old| self.proposed.iter().all(|new| new.range != old.range));
        let new = self.proposed.iter().map(|new| mark(new.range, Some(new.label)));
        gone.map(|old| mark(old.range, None)).chain(new).collect()
    }
}

/// A finding, by its passage's place and its tokens.
pub(super) struct Suspect {
    pub passage: usize,
    pub labelled: Spans,
    pub proposed: Spans,
    pub reason: Reason,
    pub certainty: f32,
}

impl Suspect {
    fn tokens(&self) -> Range<usize> {
        let all = || self.labelled.iter().chain(&self.proposed).map(|span| &span.0);
        all().map(|tokens| tokens.start).min().unwrap_or(0)
            ..all().map(|tokens| tokens.end).max().unwrap_or(0)
    }

    fn finding(&self, passages: &[Passage], layer: Layer) -> Finding {
        let (passage, tokens) = (&passages[self.passage], self.tokens());
        let labelled = |(tokens, label): &(Range<usize>, LabelId)| {
            let range = passage.range_of(tokens);
            Labelled {
                range: range + passage.at.start,
                text: passage.text[range].to_owned(),
                label: *label,
            }
        };
        let (whole, region) =
            (passage.range_of(&(0..passage.tokens.len())), passage.range_of(&tokens));
        let text = Excerpt::cut(&passage.text, whole, region);
        Finding {
            excerpt: Excerpt {
                document: passage.at.document,
                sentence: passage.index,
                tokens,
                ..text
            },
            layer,
            region: region + passage.at.start,
            labelled: self.labelled.iter().map(labelled).collect(),
            proposed: self.proposed.iter().map(labelled).collect(),
            reason: self.reason,
            certainty: self.certainty,
        }
    }
}

/// The likeliest mistakes in some confirmed sentences, likeliest first, less those `dismissed`.
pub fn mistakes(
    passages: &[Passage],
    (labels, layer): (&Labels, Layer),
    pipelines: &Pipelines,
    dismissed: &BTreeSet<FindingId>,
    progress: &mut dyn FnMut(f32),
) -> Vec<Finding> {
    let mut suspects =
        by_model(passages, Textbook::new(layer, labels.clone(), pipelines), progress);
    if layer == Layer::Entity {
        suspects.extend(phrases::minorities(passages, labels));
    }
    // A place is listed once. Two reasons for the same change are surer than either.
    suspects.sort_by(|a, b| b.certainty.total_cmp(&a.certainty));
    suspects.sort_by_key(|suspect| (suspect.passage, suspect.tokens().start));
    suspects.dedup_by(|next, kept| {
        let is_same_place = next.passage == kept.passage && next.tokens().start < kept.tokens().end;
        if is_same_place && next.proposed == kept.proposed {
            kept.certainty = 1.0 - (1.0 - kept.certainty) * (1.0 - next.certainty);
            kept.reason = if kept.reason == Reason::Model { next.reason } else { kept.reason };
        } else if is_same_place && next.certainty > kept.certainty {
            std::mem::swap(next, kept);
        }
        is_same_place
    });
    suspects.sort_by(|a, b| b.certainty.total_cmp(&a.certainty));
    let mut listed = [0; 2];
    let findings = suspects.iter().map(|suspect| suspect.finding(passages, layer));
    let has_room = |finding: &Finding| {
        let listed = &mut listed[usize::from(finding.reason == Reason::Late)];
        *listed += 1;
        *listed <= MAX_FINDINGS
    };
    findings.filter(|finding| !dismissed.contains(&finding.id())).filter(has_room).collect()
}

/// The place where an entity's phrase most clearly lacks its usual label.
pub fn oddest_phrase(
    passages: &[Passage],
    labels: &Labels,
    dismissed: &BTreeSet<FindingId>,
) -> Option<Finding> {
    let is_clear =
        |it: &Suspect| matches!(it.reason, Reason::Phrase { usual, all } if usual * 2 > all);
    let suspects = phrases::minorities(passages, labels).into_iter().filter(is_clear);
    let findings = suspects.map(|suspect| suspect.finding(passages, Layer::Entity));
    findings
        .filter(|it| !dismissed.contains(&it.id()))
        .max_by(|a, b| a.certainty.total_cmp(&b.certainty))
}

fn by_model(
    passages: &[Passage],
    mut textbook: Textbook,
    progress: &mut dyn FnMut(f32),
) -> Vec<Suspect> {
    let examples = passages.iter().enumerate();
    let examples: Vec<_> =
        examples.filter_map(|(at, it)| Some((at, textbook.example(it)?))).collect();
    let spans =
        |spans: Vec<Span>| spans.into_iter().map(|it| (it.0, textbook.label(it.1))).collect();
    let rehearsals = Textbook::rehearsals(examples.len() * FOLDS);
    let mut suspects = Vec::new();
    let mut steps = 0;
    let mut train = |wanted: &dyn Fn(usize) -> bool| {
        let mut learner: Learner<usize> = textbook.learner(0);
        for (passage, example) in &examples {
            if wanted(*passage) {
                learner.learn(*passage, example.clone());
                learner.rehearse(rehearsals);
            }
            steps += 1;
            progress(steps as f32 / (examples.len() * (FOLDS + 1)) as f32);
        }
        learner
    };
    // At random, since text made from a pattern could put every sentence of one kind in one fold.
    let mut random = fastrand::Rng::with_seed(0);
    let folds: Vec<_> = passages.iter().map(|_| random.u8(..FOLDS as u8)).collect();
    for fold in 0..FOLDS as u8 {
        let learner = train(&|passage| folds[passage] != fold);
        for (passage, example) in examples.iter().filter(|example| folds[example.0] == fold) {
            for dispute in learner.model().disputes(example) {
                let is_known = |span: &Span| {
                    learner.model().uses(span.1) > 0 && !learner.unknown(example).contains(&span.1)
                };
                let needed = |class| if learner.is_late(class) { LATE_EXAMPLES } else { 1 };
                let can_judge = dispute
                    .labelled
                    .iter()
                    .all(|span| learner.model().uses(span.1) >= needed(span.1));
                if dispute.certainty >= LEAST_CERTAINTY
                    && can_judge
                    && dispute.proposed.iter().all(is_known)
                {
                    let (labelled, proposed) = (spans(dispute.labelled), spans(dispute.proposed));
                    let (reason, certainty) = (Reason::Model, dispute.certainty);
                    suspects.push(Suspect {
                        passage: *passage,
                        labelled,
                        proposed,
                        reason,
                        certainty,
                    });
                }
            }
        }
    }

    // A late label has few examples, so all of them train the model that looks for more.
    let blank: Learner<usize> = textbook.learner(0);
    let is_early = |(_, example): &&(usize, Example)| !blank.unknown(example).is_empty();
    if examples.iter().any(|example| is_early(&example)) {
        let learner = train(&|_| true);
        for (passage, example) in examples.iter().filter(is_early) {
            let unknown = learner.unknown(example);
            for guess in learner.model().overlooked(&example.reading, &example.spans, unknown) {
                let proposed = spans(vec![(guess.tokens, guess.class)]);
                let (reason, certainty) = (Reason::Late, guess.confidence);
                suspects.push(Suspect {
                    passage: *passage,
                    labelled: Vec::new(),
                    proposed,
                    reason,
                    certainty,
                });
            }
        }
    }
    suspects
}
