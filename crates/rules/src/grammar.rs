//! Chunk grammars in the syntax of NLTK's `RegexpParser`.

mod chunker;

use std::ops::Range;

pub use self::chunker::{Chunker, MAX_LOOPS, Phrase};
use crate::Problem;
use crate::pattern::{Edge, Line, Node, Program, Tests};
use crate::problem::{Cursor, lines};

/// Each stage can deepen a tree at each loop, and a tree has to be drawn.
const MAX_STAGES: usize = 200;

/// Stages of rules. Each stage's chunks are single items, tagged with its label, to the later ones.
#[derive(Clone, Debug, Default)]
pub struct Grammar {
    stages: Vec<Stage>,
    tests: Tests,
}

#[derive(Clone, Debug)]
struct Stage {
    label: String,
    rules: Vec<(Range<usize>, Rule)>,
}

#[derive(Clone, Debug)]
enum Rule {
    /// `{A}`, or `L{A}R`: makes chunks of what is in none.
    Chunk(Program),
    /// `}A{`: takes items out of chunks.
    Chink(Program),
    /// `L}{R`: cuts a chunk in two.
    Split(Program),
    /// `L{}R`: joins two chunks that touch.
    Merge([Program; 2]),
}

impl Grammar {
    /// Reads the rules that are sound.
    pub fn read(text: &str, problems: &mut Vec<Problem>) -> Self {
        let mut grammar = Self::default();
        for mut line in lines(text) {
            let whole = line.range();
            if let Some(label) = read_label(&mut line) {
                if grammar.stages.len() == MAX_STAGES {
                    problems.push(Problem::error(whole, t!("patterns-too-large")));
                    break;
                }
                grammar.stages.push(Stage { label: label.to_owned(), rules: Vec::new() });
            }
            if !line.is_done() {
                problems.extend(grammar.add_rule(&mut line).err());
            }
        }
        grammar.stages.retain(|stage| !stage.rules.is_empty());
        problems.extend(grammar.tests.hints.iter().cloned());
        grammar
    }

    /// The label of each stage.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.stages.iter().map(|stage| stage.label.as_str())
    }

    /// Where each rule is in the text, in the order that they run.
    pub fn rules(&self) -> impl Iterator<Item = Range<usize>> + Clone {
        self.stages.iter().flat_map(|stage| stage.rules.iter().map(|rule| rule.0.clone()))
    }

    fn add_rule(&mut self, cursor: &mut Cursor) -> Result<(), Problem> {
        let Some(stage) = self.stages.last_mut().filter(|stage| !stage.label.is_empty()) else {
            return Err(Problem::error(cursor.range(), t!("patterns-wants-stage")));
        };
        let Line { braces, patterns, at } = Line::read(cursor, &mut self.tests)?;
        let malformed = || Problem::error(at.clone(), t!("patterns-not-a-rule"));
        let [left, middle, right] = <[Node; 3]>::try_from(patterns).map_err(|_| malformed())?;
        let is_bare = left.is_blank() && right.is_blank();
        let program = |nodes: Vec<Node>| Program::new(&[Node::Sequence(nodes)], &at);
        let rule = match braces.as_str() {
            "{}" if is_bare => Rule::Chunk(program(vec![middle])?),
            "}{" if is_bare => Rule::Chink(program(vec![middle])?),
            "}{" if middle.is_blank() => Rule::Split(program(vec![left, Node::ahead(right)])?),
            "{}" if middle.is_blank() => {
                Rule::Merge([program(vec![left, Node::Edge(Edge::RunEnd)])?, program(vec![right])?])
            }
            "{}" => Rule::Chunk(Program::new(&[left, middle, right], &at)?),
            _ => return Err(malformed()),
        };
        stage.rules.push((at, rule));
        Ok(())
    }
}

/// Takes `LABEL:` from the start of a line. A colon in a rule or a comment starts no stage.
fn read_label<'a>(line: &mut Cursor<'a>) -> Option<&'a str> {
    let (label, _) = line.rest.split_once(':')?;
    if label.contains(['{', '}', '<', '#']) || label.ends_with("(?") {
        return None;
    }
    line.take(label.len() + 1);
    Some(label.trim())
}
