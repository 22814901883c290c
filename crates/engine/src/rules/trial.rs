//! What a rule would do to some documents, and how that compares with their confirmed sentences.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tagloom_doc::{Document, DocumentId, Excerpt, LabelId, Labels, Layer, Sentence, Status};
use tagloom_formats::{Outline, Sheet};
use tagloom_learn::Counts;

use super::{Finder, Found, Kind, MoreWords, Problem, Rule, RuleTagger, pos_names};

/// Of a sentence with more tokens, only the start is sketched, so that a page of them draws at once.
const LONGEST_SKETCH: usize = 120;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Show {
    /// Each sentence, as a grammar chunks it.
    Trees,
    #[default]
    Matches,
    Missed,
    Wrong,
}

impl Show {
    /// How many rows a page has.
    pub fn rows(self) -> usize {
        if self == Self::Trees { 10 } else { 50 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub show: Show,
    pub page: usize,
    /// Stops a grammar after so many rules.
    pub step: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// Nobody has looked for this label in the sentence.
    Unchecked,
    Right,
    Wrong,
    Missed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub excerpt: Excerpt,
    pub label: String,
    pub hue: u16,
    pub verdict: Verdict,
    /// A relation's subject and object.
    pub ends: Option<[String; 2]>,
    /// A chunk's parts of speech.
    pub tags: String,
}

/// A sentence as a grammar chunks it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sketch {
    pub place: Excerpt,
    pub outline: Outline,
    /// Places among the outline's phrases: those that are wrong, and those that the last step made.
    pub wrong: Vec<usize>,
    pub new: Vec<usize>,
    pub missed: Vec<Finding>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trial {
    /// If the first is an error, the rule did not run.
    pub problems: Vec<Problem>,
    /// Where each of a grammar's rules is.
    pub rules: Vec<Range<usize>>,
    pub sentences: usize,
    /// The sentences that are confirmed, and so were scored.
    pub checked: usize,
    pub matches: usize,
    pub scores: Vec<(String, Counts)>,
    /// The page of the view's rows.
    pub findings: Vec<Finding>,
    pub sketches: Vec<Sketch>,
}

impl Trial {
    pub fn has_error(&self) -> bool {
        self.problems.first().is_some_and(|problem| problem.is_error)
    }

    /// The sum over the labels.
    pub fn total(&self) -> Counts {
        self.scores.iter().fold(Counts::default(), |sum, (_, counts)| Counts {
            correct: sum.correct + counts.correct,
            predicted: sum.predicted + counts.predicted,
            gold: sum.gold + counts.gold,
        })
    }

    /// How many rows a view has on all its pages.
    pub fn count(&self, show: Show) -> usize {
        let Counts { correct, predicted, gold } = self.total();
        match show {
            Show::Trees => self.sentences,
            Show::Matches => self.matches,
            Show::Missed => gold - correct,
            Show::Wrong => predicted - correct,
        }
    }
}

/// Runs a rule on every sentence that is not skipped. Only labels that both the rule and the
/// project have are scored, so a grammar of noun phrases is not blamed for verb phrases.
pub fn try_rule(
    rule: &Rule,
    more: &MoreWords,
    view: View,
    documents: &[(DocumentId, Document)],
    labels: &Labels,
) -> Trial {
    let tried = RuleTagger::new(rule, more, &mut labels.clone()).and_then(|mut tagger| {
        let scored = tagger.outputs.iter().copied();
        let scored = scored.filter(|&label| labels.contains(label) && rule.kind != Kind::Untyped);
        let scores = scored.map(|label| (label, Counts::default())).collect();
        run(&mut tagger, scores, view, documents).map_err(|problem| vec![problem])
    });
    tried.unwrap_or_else(|problems| Trial { problems, ..Trial::default() })
}

fn run(
    tagger: &mut RuleTagger,
    mut scores: BTreeMap<LabelId, Counts>,
    view: View,
    documents: &[(DocumentId, Document)],
) -> Result<Trial, Problem> {
    let (mut trial, labels, layer) = (Trial::default(), tagger.labels.clone(), tagger.layer);
    let page = view.page * view.show.rows()..(view.page + 1) * view.show.rows();
    let mut rows = 0..;
    let mut is_on_page = || rows.next().is_some_and(|row| page.contains(&row));
    for &(id, ref document) in documents {
        for index in (0..document.sentences().len()).filter(|&it| !document.sentences()[it].skipped)
        {
            let sentence = document.sentence(index, &labels);
            let place = Place { id, document, index, sentence: &sentence, labels: &labels };
            let found = tagger.find_after(view.step, document.text(), &sentence)?;
            trial.sentences += 1;
            trial.matches += found.len();
            trial.checked += usize::from(sentence.status[layer].is_confirmed());
            let judged = judge(found, &sentence, layer, &labels, &mut scores);
            let is_shown = |verdict| match view.show {
                Show::Trees => false,
                Show::Matches => verdict != Verdict::Missed,
                Show::Missed => verdict == Verdict::Missed,
                Show::Wrong => verdict == Verdict::Wrong,
            };
            let shown = judged.iter().filter(|it| is_shown(it.1) && is_on_page());
            trial.findings.extend(shown.map(|(found, verdict)| place.finding(found, *verdict)));
            if view.show == Show::Trees && is_on_page() {
                let step_before = view.step.map(|step| step.saturating_sub(1));
                let earlier = tagger.find_after(step_before, document.text(), &sentence)?;
                trial.sketches.push(place.sketch(&judged, &earlier));
            }
        }
    }
    if let Finder::Grammar(chunker) = &tagger.finder {
        trial.rules = chunker.grammar().rules().collect();
    }
    scores.retain(|_, counts| *counts != Counts::default());
    trial.scores =
        scores.into_iter().map(|(id, counts)| (labels.name(id).into(), counts)).collect();
    trial.problems = tagger.hints();
    Ok(trial)
}

impl RuleTagger {
    fn find_after(
        &mut self,
        step: Option<usize>,
        text: &str,
        sentence: &Sentence,
    ) -> Result<Vec<Found>, Problem> {
        if let Finder::Grammar(chunker) = &mut self.finder {
            chunker.stop_after(step.unwrap_or(usize::MAX));
        }
        self.find(text, sentence)
    }
}

/// What was found and then what was missed, each with its verdict, which is also counted.
fn judge(
    found: Vec<Found>,
    sentence: &Sentence,
    layer: Layer,
    labels: &Labels,
    scores: &mut BTreeMap<LabelId, Counts>,
) -> Vec<(Found, Verdict)> {
    let mut judged: Vec<_> = found.into_iter().map(|found| (found, Verdict::Unchecked)).collect();
    let Status::Confirmed(when) = sentence.status[layer] else { return judged };
    let is_known = |label| !labels.is_unknown_at(label, layer, when);
    let mut wanted = annotation(sentence, layer);
    for (found, verdict) in judged.iter_mut().filter(|(found, _)| is_known(found.label)) {
        let Some(counts) = scores.get_mut(&found.label) else { continue };
        let hit = wanted.iter().position(|gold| gold == found).map(|place| wanted.remove(place));
        *verdict = if hit.is_some() { Verdict::Right } else { Verdict::Wrong };
        counts.predicted += 1;
        counts.correct += usize::from(hit.is_some());
        counts.gold += usize::from(hit.is_some());
    }
    for missed in wanted.into_iter().filter(|missed| is_known(missed.label)) {
        if let Some(counts) = scores.get_mut(&missed.label) {
            counts.gold += 1;
            judged.push((missed, Verdict::Missed));
        }
    }
    judged
}

/// A layer of a sentence. Relations that leave the sentence are no part of it.
fn annotation(sentence: &Sentence, layer: Layer) -> Vec<Found> {
    let tokens = |id| Some(sentence.tokens_in(sentence.entity(id)?.range));
    let relations = sentence.relations().iter().filter(|_| layer == Layer::Relation);
    let relations = relations.filter_map(|link| {
        Some(Found {
            tokens: tokens(link.from)?,
            object: Some(tokens(link.to)?),
            label: link.label,
        })
    });
    let spans = sentence.token_spans(layer);
    let spans = spans.map(|it| Found { tokens: it.tokens, object: None, label: it.span.label });
    spans.chain(relations).collect()
}

struct Place<'a> {
    id: DocumentId,
    document: &'a Document,
    index: usize,
    sentence: &'a Sentence,
    labels: &'a Labels,
}

impl Place<'_> {
    fn finding(&self, found: &Found, verdict: Verdict) -> Finding {
        let (tokens, label) = (&found.tokens, &self.labels[found.label]);
        let words = |tokens: &Range<usize>| {
            self.document.text()[self.sentence.range_of(tokens.clone())].to_owned()
        };
        let other = found.object.as_ref().unwrap_or(tokens);
        let covered = tokens.start.min(other.start)..tokens.end.max(other.end);
        let tags = pos_names(self.sentence, self.labels).take(tokens.end).skip(tokens.start);
        let tags = tags.filter(|_| label.kind == Layer::Chunk.into());
        Finding {
            excerpt: Excerpt::of_tokens(self.id, self.document, self.index, covered),
            label: label.name.clone(),
            hue: label.hue,
            verdict,
            ends: found.object.as_ref().map(|object| [words(tokens), words(object)]),
            tags: tags.flat_map(|tag| ["<", tag, ">"]).collect(),
        }
    }

    fn sketch(&self, judged: &[(Found, Verdict)], earlier: &[Found]) -> Sketch {
        let (count, text) = (self.sentence.tokens().len(), self.document.text());
        let shown = if count > LONGEST_SKETCH { LONGEST_SKETCH / 2 } else { count };
        let judged: Vec<_> = judged.iter().filter(|it| it.0.tokens.end <= shown).cloned().collect();
        let (found, missed) = judged.split_at(judged.partition_point(|it| it.1 != Verdict::Missed));
        // The outline's first phrase is the sentence.
        let places = |is_wanted: &dyn Fn(&(Found, Verdict)) -> bool| {
            (1..).zip(found).filter(|it| is_wanted(it.1)).map(|it| it.0).collect()
        };
        let mut outline = outline(text, self.sentence, found.iter().map(|it| &it.0), self.labels);
        if shown < count {
            outline.leaves.splice(shown.., [("…".to_owned(), String::new())]);
            outline.phrases[0].0.end = shown + 1;
        }
        Sketch {
            place: Excerpt { document: self.id, sentence: self.index, ..Excerpt::default() },
            outline,
            wrong: places(&|it| it.1 == Verdict::Wrong),
            new: places(&|it| !earlier.contains(&it.0)),
            missed: missed.iter().map(|it| self.finding(&it.0, it.1)).collect(),
        }
    }
}

/// A sentence's words and tags under some phrases, as NLTK's tree has them.
pub fn outline<'a>(
    text: &str,
    sentence: &Sentence,
    phrases: impl IntoIterator<Item = &'a Found>,
    labels: &Labels,
) -> Outline {
    let leaves = sentence.words(text).zip(pos_names(sentence, labels));
    let phrases = phrases.into_iter().map(|it| (it.tokens.clone(), labels.name(it.label).into()));
    Outline {
        leaves: leaves.map(|(word, tag)| (word.to_owned(), tag.to_owned())).collect(),
        phrases: std::iter::once((0..sentence.tokens().len(), "S".into())).chain(phrases).collect(),
    }
}

/// A table of everything that a rule finds. A relation's row starts with its triple.
pub struct MatchTable {
    tagger: RuleTagger,
    sheet: Sheet,
}

impl MatchTable {
    pub fn new(tagger: RuleTagger) -> Self {
        let mut sheet = Sheet::default();
        let found: &[&str] = match tagger.layer {
            Layer::Relation => &["subject", "relation", "object"],
            _ => &["text", "label"],
        };
        sheet.row(&[found, &["context", "document", "sentence"]].concat(), &[]);
        Self { tagger, sheet }
    }

    pub fn add(&mut self, name: &str, document: &Document) -> Result<(), Problem> {
        let text = document.text();
        for index in (0..document.sentences().len()).filter(|&it| !document.sentences()[it].skipped)
        {
            let sentence = document.sentence(index, &self.tagger.labels);
            let words = |tokens| &text[sentence.range_of(tokens)];
            for Found { tokens, object, label } in self.tagger.find(text, &sentence)? {
                let context =
                    Sheet::context(text, sentence.range(), sentence.range_of(tokens.clone()));
                let mut cells = vec![words(tokens), self.tagger.labels.name(label)];
                cells.extend(object.map(words).into_iter().chain([context, name]));
                self.sheet.row(&cells, &[(index + 1) as f64]);
            }
        }
        Ok(())
    }

    /// As CSV.
    pub fn into_bytes(self) -> Vec<u8> {
        self.sheet.into_bytes()
    }
}
