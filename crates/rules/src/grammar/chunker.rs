//! Running a grammar on one sentence after another.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Grammar, Rule};
use crate::Problem;
use crate::pattern::{Edges, Matches, Program, Tests};

pub const MAX_LOOPS: u32 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub tokens: Range<usize>,
    /// Its place among [`Grammar::labels`].
    pub stage: usize,
}

/// A grammar with its scratch memory.
#[derive(Clone, Debug)]
pub struct Chunker {
    grammar: Grammar,
    loops: u32,
    /// How many rules run on a sentence, counting each loop's again.
    steps: usize,
    stage_symbols: Vec<u32>,
    sentence: Items,
    phrases: Vec<Phrase>,
}

/// A sentence as a stage sees it: tokens and earlier stages' phrases, and its own chunks of them.
#[derive(Clone, Debug, Default)]
struct Items {
    symbols: Vec<u32>,
    /// The token that each item starts at, and then the number of tokens.
    starts: Vec<usize>,
    chunks: Vec<Range<usize>>,
    next_chunks: Vec<Range<usize>>,
    table: Vec<u32>,
}

impl Chunker {
    /// All stages run `loops` times, which lets a phrase hold one of a later stage.
    pub fn new(mut grammar: Grammar, loops: u32) -> Self {
        let Grammar { stages, tests } = &mut grammar;
        Self {
            stage_symbols: stages.iter().map(|stage| tests.symbol(&stage.label)).collect(),
            grammar,
            loops: loops.min(MAX_LOOPS),
            steps: usize::MAX,
            sentence: Items::default(),
            phrases: Vec::new(),
        }
    }

    pub fn grammar(&self) -> &Grammar {
        &self.grammar
    }

    /// Runs only so many rules from now on.
    pub fn stop_after(&mut self, steps: usize) {
        self.steps = steps;
    }

    /// A hint at each `<TAG>` that fits nothing in the sentences so far.
    pub fn idle_tags(&self) -> impl Iterator<Item = Problem> {
        self.grammar.tests.never_passed()
    }

    /// The phrases of a sentence with these tags, each before those inside it.
    pub fn chunk<'t>(&mut self, tags: impl IntoIterator<Item = &'t str>) -> &[Phrase] {
        let Self { grammar: Grammar { stages, tests }, sentence, phrases, .. } = self;
        sentence.symbols.clear();
        sentence.symbols.extend(tags.into_iter().map(|tag| tests.symbol(tag)));
        sentence.starts.clear();
        sentence.starts.extend(0..=sentence.symbols.len());
        phrases.clear();

        let mut steps = self.steps;
        for _ in 0..self.loops {
            let found = phrases.len();
            for (index, stage) in stages.iter().enumerate() {
                for (_, rule) in stage.rules.iter().take(steps) {
                    sentence.apply(rule, tests);
                }
                steps = steps.saturating_sub(stage.rules.len());
                sentence.close(self.stage_symbols[index], |tokens| {
                    phrases.push(Phrase { tokens, stage: index })
                });
            }
            if phrases.len() == found {
                break;
            }
        }
        // Of phrases over the same tokens, the later is the outer.
        phrases.reverse();
        phrases.sort_by_key(|phrase| (phrase.tokens.start, Reverse(phrase.tokens.end)));
        phrases
    }
}

impl Items {
    fn apply(&mut self, rule: &Rule, tests: &Tests) {
        let Self { symbols, chunks, next_chunks: next, table, .. } = self;
        let mut matcher = Matcher { symbols, table, tests };
        next.clear();
        match rule {
            Rule::Chunk(program) => {
                let (mut start, length) = (0, symbols.len());
                for chunk in chunks.iter().cloned().chain(std::iter::once(length..length)) {
                    if start < chunk.start {
                        let edges = Edges { starts: start == 0, ends: chunk.start == length };
                        let matches = matcher.run(program, start..chunk.start, edges);
                        matches.each(|found| next.push(start + found.start..start + found.end));
                    }
                    start = chunk.end;
                    next.push(chunk);
                }
            }
            Rule::Chink(program) | Rule::Split(program) => {
                for chunk in chunks.iter() {
                    let matches = matcher.inside(program, chunk);
                    let mut start = chunk.start;
                    let mut cut = |hole: Range<usize>| {
                        next.push(start..chunk.start + hole.start);
                        start = chunk.start + hole.end;
                    };
                    match rule {
                        Rule::Chink(_) => matches.each(cut),
                        _ => split_points(&matches, chunk.len(), |at| cut(at..at)),
                    }
                    next.push(start..chunk.end);
                }
            }
            Rule::Merge([left, right]) => {
                next.extend(chunks.first().cloned());
                for [before, chunk] in chunks.array_windows() {
                    let joins = before.end == chunk.start
                        && matcher.inside(right, chunk).best(0).is_some()
                        && {
                            let matches = matcher.inside(left, before);
                            (0..=before.len()).any(|start| matches.best(start).is_some())
                        };
                    let start = next.pop_if(|_| joins).map_or(chunk.start, |joined| joined.start);
                    next.push(start..chunk.end);
                }
            }
        }
        next.retain(|chunk| !chunk.is_empty());
        std::mem::swap(chunks, next);
    }

    /// Ends a stage: each of its chunks becomes one item, and `found` is given its tokens.
    fn close(&mut self, symbol: u32, mut found: impl FnMut(Range<usize>)) {
        let mut chunks = self.chunks.drain(..).peekable();
        let (mut read, mut written) = (0, 0);
        while read < self.symbols.len() {
            let start = self.starts[read];
            (self.symbols[written], read) = match chunks.next_if(|chunk| chunk.start == read) {
                Some(chunk) => {
                    found(start..self.starts[chunk.end]);
                    (symbol, chunk.end)
                }
                None => (self.symbols[read], read + 1),
            };
            self.starts[written] = start;
            written += 1;
        }
        self.symbols.truncate(written);
        self.starts.drain(written..read);
    }
}

/// The end of each match from left to right. As in Python, an empty match counts too, and a
/// longer one may follow it from the same place.
fn split_points(matches: &Matches, length: usize, mut split: impl FnMut(usize)) {
    let mut position = 0;
    while position < length {
        if matches.best(position) == Some(position) {
            split(position);
        }
        let end = matches.best_not_empty(position).inspect(|&end| split(end));
        position = end.unwrap_or(position + 1);
    }
}

struct Matcher<'a> {
    symbols: &'a [u32],
    table: &'a mut Vec<u32>,
    tests: &'a Tests,
}

impl Matcher<'_> {
    fn run<'a>(
        &'a mut self,
        program: &'a Program,
        items: Range<usize>,
        edges: Edges,
    ) -> Matches<'a> {
        let (symbols, tests) = (&self.symbols[items], self.tests);
        program
            .run(self.table, symbols.len(), edges, |test, at| tests.tag_passes(test, symbols[at]))
    }

    /// As in NLTK, `^` and `$` match nowhere in a chunk.
    fn inside<'a>(&'a mut self, program: &'a Program, chunk: &Range<usize>) -> Matches<'a> {
        self.run(program, chunk.clone(), Edges::default())
    }
}
