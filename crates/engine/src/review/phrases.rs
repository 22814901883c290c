//! Finds the places where a phrase has another label than it usually does.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use tagloom_doc::{LabelId, Labels, Layer};
use tagloom_live::overlap;

use super::mistakes::{Reason, Suspect};
use crate::live::Passage;

/// One phrase may rightly have two labels, so counts alone never make a mistake certain.
const MOST_CERTAINTY: f32 = 0.8;

/// A passage's place, and some of its tokens.
type Occurrence = (usize, Range<usize>);

pub(super) fn minorities(passages: &[Passage], labels: &Labels) -> Vec<Suspect> {
    let words: Vec<Vec<&str>> = (passages.iter())
        .map(|passage| passage.tokens.iter().map(|&token| &passage.text[token]).collect())
        .collect();
    let mut phrases = BTreeMap::<&[&str], BTreeMap<Option<LabelId>, Vec<Occurrence>>>::new();
    // For each first word, the lengths of the phrases that start with it.
    let mut lengths = HashMap::<&str, Vec<usize>>::new();
    for (index, (passage, words)) in passages.iter().zip(&words).enumerate() {
        for (tokens, label) in &passage.spans {
            let uses = phrases.entry(&words[tokens.clone()]).or_default();
            if uses.is_empty() {
                let known = lengths.entry(words[tokens.start]).or_default();
                known.extend(Some(tokens.len()).filter(|length| !known.contains(length)));
            }
            uses.entry(Some(*label)).or_default().push((index, tokens.clone()));
        }
    }
    for (index, (passage, words)) in passages.iter().zip(&words).enumerate() {
        for (start, word) in words.iter().enumerate() {
            for tokens in
                lengths.get(word).into_iter().flatten().map(|length| start..start + length)
            {
                if let Some(uses) = words.get(tokens.clone()).and_then(|it| phrases.get_mut(it))
                    && !passage.spans.iter().any(|span| overlap(&span.0, &tokens))
                {
                    uses.entry(None).or_default().push((index, tokens));
                }
            }
        }
    }
    phrases.into_values().flat_map(|uses| odd_ones(uses, passages, labels)).collect()
}

fn odd_ones(
    mut uses: BTreeMap<Option<LabelId>, Vec<Occurrence>>,
    passages: &[Passage],
    labels: &Labels,
) -> Vec<Suspect> {
    let suspect =
        |(passage, tokens): Occurrence, own: Option<_>, usual: Option<_>, reason, certainty| {
            let spans =
                |label: Option<LabelId>| label.map(|it| (tokens.clone(), it)).into_iter().collect();
            Suspect { passage, labelled: spans(own), proposed: spans(usual), reason, certainty }
        };
    // Where one of its labels did not exist yet, the phrase says nothing against that label.
    let mut suspects = Vec::new();
    for label in uses.keys().copied().flatten().collect::<Vec<_>>() {
        let is_early = |(passage, _): &mut Occurrence| {
            let when = passages[*passage].confirmed;
            when.is_some_and(|when| labels.is_unknown_at(label, Layer::Entity, when))
        };
        for (&own, places) in uses.iter_mut().filter(|(own, _)| **own != Some(label)) {
            let early = places.extract_if(.., is_early);
            suspects.extend(
                early.map(|it| suspect(it, own, Some(label), Reason::Late, MOST_CERTAINTY)),
            );
        }
    }
    let all = uses.values().map(Vec::len).sum::<usize>() as u32;
    let commonest = uses.iter().max_by_key(|(_, places)| places.len());
    let (usual, most) =
        commonest.map_or((None, 0), |(label, places)| (*label, places.len() as u32));
    for (own, places) in uses.into_iter().filter(|(own, _)| *own != usual) {
        let lead = (most - places.len() as u32) as f32 + 0.1;
        let (reason, certainty) = (Reason::Phrase { usual: most, all }, lead / (all + 1) as f32);
        let odd = places
            .into_iter()
            .map(|it| suspect(it, own, usual, reason, MOST_CERTAINTY * certainty));
        suspects.extend(odd);
    }
    suspects
}
