//! Rules as a project keeps them, and the [`Tagger`] that any of them becomes.

mod built_in;
pub mod messages;
mod trial;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tagloom_doc::{LabelId, Labels, Layer, Link, NameError, Origin, Sentence};
use tagloom_formats::stored::Keepable;
use tagloom_rules::{Chunker, Expressions, Grammar, RelationPatterns, TokenPatterns, WordList};
pub use tagloom_rules::{MAX_LOOPS, Problem};

pub use self::built_in::{ENGLISH_RELATIONS, JAPANESE_RELATIONS, Relating};
pub use self::trial::{Finding, MatchTable, Show, Sketch, Trial, Verdict, View, outline, try_rule};
use crate::Tagger;

/// The most that a rule's text may have. Longer lists of words go in [`MoreWords`].
const TEXT_BYTES: usize = 200_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Grammar,
    Words,
    Expressions,
    Tokens,
    Relations,
    /// Gives every entity one label. It has no text.
    Untyped,
}

impl Kind {
    pub fn layer(self) -> Layer {
        match self {
            Self::Grammar => Layer::Chunk,
            Self::Relations => Layer::Relation,
            _ => Layer::Entity,
        }
    }

    /// What a rule of this kind is kept under, so that each kind's can be listed unread.
    pub fn key(self, name: &str) -> String {
        let kinds = ["grammar", "words", "expressions", "tokens", "relations", "untyped"];
        format!("{}/{name}", kinds[self as usize])
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    pub kind: Kind,
    pub text: String,
    /// What an entity rule labels its matches. The other kinds name their labels in the text.
    pub label: String,
    pub ignore_case: bool,
    /// How many times a grammar's stages run.
    pub loops: u32,
    /// How many entries a word list has in its [`MoreWords`].
    pub more_words: usize,
}

impl Rule {
    pub fn new(kind: Kind, label: &str, text: &str) -> Self {
        let (label, text) = (label.to_owned(), text.to_owned());
        Self { kind, text, label, ignore_case: false, loops: 1, more_words: 0 }
    }
}

impl Keepable for Rule {
    const KIND: &str = "rule";
}

/// A word list's entries that are too many to edit as text, a line each. They are kept apart under
/// the list's key, so that typing does not write them again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoreWords(pub String);

impl Keepable for MoreWords {
    const KIND: &str = "more-words";
}

/// A span, or a relation from one span to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub tokens: Range<usize>,
    pub object: Option<Range<usize>>,
    pub label: LabelId,
}

enum Finder {
    Grammar(Chunker),
    Words(WordList),
    Expressions(Expressions),
    Tokens(TokenPatterns),
    Relations(RelationPatterns),
    Untyped,
}

pub struct RuleTagger {
    finder: Finder,
    layer: Layer,
    /// The label of each stage or pattern, or else the rule's one label.
    outputs: Vec<LabelId>,
    labels: Labels,
    hints: Vec<Problem>,
    failure: Option<Problem>,
}

impl RuleTagger {
    /// Adds the rule's labels to `labels`, which every sentence's are among.
    ///
    /// # Errors
    /// If any problem is an error. Those come first.
    pub fn new(rule: &Rule, more: &MoreWords, labels: &mut Labels) -> Result<Self, Vec<Problem>> {
        let &Rule { kind, ref text, ignore_case, .. } = rule;
        if text.len() > TEXT_BYTES && kind != Kind::Words {
            return Err(vec![Problem::error(0..0, t!("patterns-too-large"))]);
        }
        let mut problems = Vec::new();
        let finder = match kind {
            Kind::Grammar => {
                Finder::Grammar(Chunker::new(Grammar::read(text, &mut problems), rule.loops))
            }
            Kind::Words => {
                Finder::Words(WordList::new(text.lines().chain(more.0.lines()), ignore_case))
            }
            Kind::Expressions => {
                Finder::Expressions(Expressions::read(text, ignore_case, &mut problems))
            }
            Kind::Tokens => Finder::Tokens(TokenPatterns::read(text, ignore_case, &mut problems)),
            Kind::Relations => {
                Finder::Relations(RelationPatterns::read(text, ignore_case, labels, &mut problems))
            }
            Kind::Untyped => Finder::Untyped,
        };
        let names: Vec<&str> = match &finder {
            Finder::Grammar(chunker) => chunker.grammar().labels().collect(),
            Finder::Relations(patterns) => patterns.names().collect(),
            _ => vec![&rule.label],
        };
        let (layer, mut outputs) = (kind.layer(), Vec::new());
        for name in names {
            match labels.checked_name(layer.into(), name, None) {
                Ok(name) | Err(NameError::Taken(name)) => outputs.push(labels.intern(layer, &name)),
                Err(error) => {
                    let start = text.find(name).filter(|_| layer != Layer::Entity);
                    let at = start.map_or(0..0, |start| start..start + name.len());
                    problems.push(Problem::error(at, error.to_string()));
                }
            }
        }
        problems.sort_by_key(|problem| !problem.is_error);
        if problems.iter().any(|problem| problem.is_error) {
            return Err(problems);
        }
        Ok(Self { finder, layer, outputs, labels: labels.clone(), hints: problems, failure: None })
    }

    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// What may be amiss, going by the rule's text and the sentences so far.
    pub fn hints(&self) -> Vec<Problem> {
        let mut hints = self.hints.clone();
        match &self.finder {
            Finder::Grammar(chunker) => hints.extend(chunker.idle_tags()),
            Finder::Tokens(patterns) => hints.extend(patterns.idle_tags()),
            _ => {}
        }
        hints
    }

    /// Everything that the rule finds in a sentence, each phrase before those inside it.
    ///
    /// # Errors
    /// If a regular expression takes too long.
    pub fn find(&mut self, text: &str, sentence: &Sentence) -> Result<Vec<Found>, Problem> {
        let Self { finder, outputs, labels, .. } = self;
        let tags = pos_names(sentence, labels);
        let found =
            |tokens, object, output: usize| Found { tokens, object, label: outputs[output] };
        let entities = match finder {
            Finder::Grammar(chunker) => {
                let phrases = chunker.chunk(tags).iter();
                return Ok(phrases.map(|it| found(it.tokens.clone(), None, it.stage)).collect());
            }
            Finder::Relations(patterns) => {
                let tokens =
                    |index: usize| sentence.tokens_in(sentence.spans(Layer::Entity)[index].range);
                let triples = patterns.find(text, sentence)?.into_iter();
                return Ok(triples
                    .map(|it| found(tokens(it.subject), Some(tokens(it.object)), it.pattern))
                    .collect());
            }
            Finder::Words(list) => list.find(text, sentence),
            Finder::Expressions(expressions) => expressions.find(text, sentence)?,
            Finder::Tokens(patterns) => patterns.find(sentence.words(text).zip(tags))?,
            Finder::Untyped => {
                sentence.token_spans(Layer::Entity).map(|span| span.tokens).collect()
            }
        };
        Ok(entities.into_iter().map(|tokens| found(tokens, None, 0)).collect())
    }

    fn annotate(&mut self, text: &str, sentence: &mut Sentence) -> Result<(), Problem> {
        if let Finder::Relations(patterns) = &self.finder {
            return relate(patterns, &self.outputs, text, sentence, Origin::Rule);
        }
        let mut found = self.find(text, sentence)?;
        // A sentence has no order among spans of the same tokens, so only the outermost is kept.
        found.dedup_by(|inner, outer| inner.tokens == outer.tokens);
        if self.layer == Layer::Entity && found.is_empty() {
            return Ok(());
        }
        // Chunks are all the grammar's. Entities join those that they do not overlap.
        let is_free = |tokens: &Range<usize>| {
            found.iter().all(|new| new.tokens.end <= tokens.start || tokens.end <= new.tokens.start)
        };
        let old = sentence.token_spans(self.layer);
        let kept = old.filter(|old| self.layer == Layer::Entity && is_free(&old.tokens));
        let mut spans: Vec<_> =
            kept.map(|old| (old.tokens, old.span.label, old.span.origin)).collect();
        spans.extend(found.into_iter().map(|new| (new.tokens, new.label, Origin::Rule)));
        sentence.set_spans_by(self.layer, spans);
        Ok(())
    }
}

impl Tagger for RuleTagger {
    fn tag(&mut self, text: &str, sentence: &mut Sentence, layers: &[Layer]) {
        if layers.contains(&self.layer) && self.failure.is_none() {
            self.failure = self.annotate(text, sentence).err();
        }
    }

    fn failure(&self) -> Option<&str> {
        self.failure.as_ref().map(|problem| problem.message.as_str())
    }
}

/// Each token's part of speech, which is empty where it has none.
fn pos_names<'a>(sentence: &Sentence, labels: &'a Labels) -> impl Iterator<Item = &'a str> {
    sentence.tokens().iter().map(|token| token.pos.map_or("", |pos| labels.name(pos.label)))
}

/// Replaces the relations that rules and models suggested under the patterns' labels.
fn relate(
    patterns: &RelationPatterns,
    outputs: &[LabelId],
    text: &str,
    sentence: &mut Sentence,
    origin: Origin,
) -> Result<(), Problem> {
    let triples = patterns.find(text, sentence)?.into_iter();
    sentence.set_relations(
        |old| old.origin != Origin::Import && outputs.contains(&old.label),
        triples.map(|it| Link { from: it.subject, to: it.object, label: outputs[it.pattern] }),
        origin,
    );
    Ok(())
}
