//! Regular expressions over tokens, such as `<DT>?<JJ>*<NN.*>+`.

mod program;
mod token;

use std::ops::Range;

pub(crate) use self::program::{Edges, Matches, Program};
pub(crate) use self::token::Tests;
use crate::Problem;
use crate::problem::Cursor;

const MAX_NESTING: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    /// One token that passes one of the [`Tests`].
    Token(usize),
    Sequence(Vec<Node>),
    Choice(Box<[Node; 2]>),
    Repeat {
        body: Box<Node>,
        min: usize,
        max: Option<usize>,
        is_lazy: bool,
    },
    /// Takes its body's first match, and never tries another.
    Possessive(Box<Node>),
    Ahead {
        body: Box<Node>,
        is_wanted: bool,
    },
    Edge(Edge),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    SentenceStart,
    SentenceEnd,
    /// The end of the tokens that are being matched, such as a chunk's.
    RunEnd,
}

impl Node {
    pub fn ahead(body: Self) -> Self {
        Self::Ahead { body: Box::new(body), is_wanted: true }
    }

    /// Whether nothing was written.
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Sequence(nodes) if nodes.is_empty())
    }

    fn can_be_empty(&self) -> bool {
        match self {
            Self::Token(_) => false,
            Self::Sequence(nodes) => nodes.iter().all(Self::can_be_empty),
            Self::Choice(nodes) => nodes.iter().any(Self::can_be_empty),
            Self::Repeat { body, min, .. } => *min == 0 || body.can_be_empty(),
            Self::Possessive(body) => body.can_be_empty(),
            Self::Ahead { .. } | Self::Edge(_) => true,
        }
    }
}

/// A line of patterns, and the braces between them.
pub(crate) struct Line {
    pub braces: String,
    /// One more than there are braces.
    pub patterns: Vec<Node>,
    /// Without its comment.
    pub at: Range<usize>,
}

impl Line {
    pub fn read(cursor: &mut Cursor, tests: &mut Tests) -> Result<Self, Problem> {
        cursor.peek();
        let whole = cursor.clone();
        let (mut braces, mut patterns) = (String::new(), Vec::new());
        loop {
            patterns.push(Parser { cursor, tests }.choice(0)?);
            match cursor.peek() {
                Some('{' | '}') => braces.push_str(cursor.take(1)),
                Some(')') => return Err(cursor.error(t!("patterns-stray-bracket"))),
                _ => break,
            }
        }
        let length = whole.rest[..cursor.at() - whole.at()].trim_end().len();
        Ok(Self { braces, patterns, at: whole.at()..whole.at() + length })
    }
}

struct Parser<'p, 'a> {
    cursor: &'p mut Cursor<'a>,
    tests: &'p mut Tests,
}

impl Parser<'_, '_> {
    fn choice(&mut self, depth: usize) -> Result<Node, Problem> {
        let mut options = vec![self.sequence(depth)?];
        while self.cursor.eat("|") {
            options.push(self.sequence(depth)?);
        }
        Ok(balanced(options))
    }

    fn sequence(&mut self, depth: usize) -> Result<Node, Problem> {
        let mut nodes = Vec::new();
        while !matches!(self.cursor.peek(), None | Some('{' | '}' | '|' | ')' | '#')) {
            let node = self.unit(depth)?;
            nodes.push(if matches!(node, Node::Edge(_)) { node } else { self.repeated(node)? });
        }
        Ok(Node::Sequence(nodes))
    }

    fn unit(&mut self, depth: usize) -> Result<Node, Problem> {
        let takes_words = self.tests.takes_words();
        match self.cursor.peek() {
            Some('<') => self.tests.read_tag(self.cursor).map(Node::Token),
            Some('"') if takes_words => {
                let word = Node::Token(self.tests.read_word(self.cursor)?);
                if !self.cursor.eat("/") {
                    return Ok(word);
                }
                if self.cursor.peek() != Some('<') {
                    return Err(self.cursor.error(t!("patterns-wants-tag")));
                }
                let tag = Node::Token(self.tests.read_tag(self.cursor)?);
                Ok(Node::Sequence(vec![Node::ahead(word), tag]))
            }
            Some('(') => self.group(depth + 1),
            _ if self.cursor.eat("^") => Ok(Node::Edge(Edge::SentenceStart)),
            _ if self.cursor.eat("$") => Ok(Node::Edge(Edge::SentenceEnd)),
            Some('*' | '+' | '?') => Err(self.cursor.error(t!("patterns-nothing-to-repeat"))),
            Some('！'..='～' | '“' | '”') => {
                Err(self.cursor.error(t!("patterns-full-width")))
            }
            _ if takes_words => Err(self.cursor.error(t!("patterns-wants-tag-or-word"))),
            _ => Err(self.cursor.error(t!("patterns-wants-tag"))),
        }
    }

    fn group(&mut self, depth: usize) -> Result<Node, Problem> {
        let unclosed = self.cursor.error(t!("patterns-open-group"));
        if depth > MAX_NESTING {
            return Err(Problem { message: t!("patterns-too-large"), ..unclosed });
        }
        let opening = ["(?=", "(?!", "(?:", "("].into_iter().find(|&it| self.cursor.eat(it));
        let body = self.choice(depth)?;
        match opening {
            _ if !self.cursor.eat(")") => Err(unclosed),
            Some("(?=") => Ok(Node::ahead(body)),
            Some("(?!") => Ok(Node::Ahead { body: Box::new(body), is_wanted: false }),
            _ => Ok(body),
        }
    }

    fn repeated(&mut self, node: Node) -> Result<Node, Problem> {
        let start = self.cursor.at();
        let signs = [("?", (0, Some(1))), ("*", (0, None)), ("+", (1, None))];
        let sign = signs.into_iter().find(|sign| self.cursor.eat(sign.0));
        let Some((min, max)) = sign.map(|sign| sign.1).or_else(|| self.counts()) else {
            return Ok(node);
        };
        if max.is_some_and(|max| max < min) {
            return Err(Problem::error(start..self.cursor.at(), t!("patterns-backward-counts")));
        }
        let is_lazy = self.cursor.eat("?");
        let repeat = Node::Repeat { body: Box::new(node), min, max, is_lazy };
        let is_possessive = !is_lazy && self.cursor.eat("+");
        Ok(if is_possessive { Node::Possessive(Box::new(repeat)) } else { repeat })
    }

    /// `{2}`, `{2,}`, `{,3}` or `{2,3}`. Any other brace is the rule's own.
    fn counts(&mut self) -> Option<(usize, Option<usize>)> {
        let number = |cursor: &mut Cursor| {
            let digits = cursor.take_while(|c| c.is_ascii_digit());
            (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
        };
        let mut ahead = self.cursor.clone();
        let min = ahead.eat("{").then(|| number(&mut ahead))?;
        let max = if ahead.eat(",") { number(&mut ahead) } else { min };
        (min.or(max).is_some() && ahead.eat("}")).then(|| {
            *self.cursor = ahead;
            (min.unwrap_or(0), max)
        })
    }
}

/// A choice among some options that is shallow however many they are.
fn balanced(mut options: Vec<Node>) -> Node {
    if options.len() == 1 {
        return options.remove(0);
    }
    let later = options.split_off(options.len() / 2);
    Node::Choice(Box::new([balanced(options), balanced(later)]))
}
