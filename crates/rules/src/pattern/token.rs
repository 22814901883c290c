//! What a pattern asks of one token: `<NN.*>` of its tag, or `"banks?"` of its word.

use rustc_hash::FxHashMap;

use crate::Problem;
use crate::problem::Cursor;
use crate::regex::Regex;

/// The tests of all of a rule's patterns, by number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tests {
    tests: Vec<Test>,
    /// The number of each test of a tag, by its source.
    numbers: FxHashMap<String, usize>,
    /// Whether words ignore case. `None` where there can be no test of a word.
    words: Option<bool>,
    pub hints: Vec<Problem>,
    /// Each tag met so far has a symbol, and a row of `passes`, so no tag is matched twice.
    symbols: FxHashMap<Box<str>, u32>,
    passes: Vec<bool>,
}

#[derive(Clone, Debug)]
enum Test {
    Tag(Regex),
    Word(Regex),
}

impl Tests {
    pub fn with_words(ignore_case: bool) -> Self {
        Self { words: Some(ignore_case), ..Self::default() }
    }

    pub fn takes_words(&self) -> bool {
        self.words.is_some()
    }

    pub fn read_word(&mut self, cursor: &mut Cursor) -> Result<usize, Problem> {
        let (source, at) = cursor.quoted()?;
        if source.contains(char::is_whitespace) {
            self.hints.push(Problem::hint(at.clone(), t!("patterns-one-word")));
        }
        self.tests.push(Test::Word(Regex::new(source, at, ["^", "$"], self.words == Some(true))?));
        Ok(self.tests.len() - 1)
    }

    /// Reads from `<` to `>`. As in NLTK, white space means nothing, and the expression is matched
    /// against the tag with its angle brackets, so `$` is never the end of a tag.
    pub fn read_tag(&mut self, cursor: &mut Cursor) -> Result<usize, Problem> {
        let start = cursor.at();
        cursor.take(1);
        let mut source = String::new();
        // Where in `source` the members of an open class start.
        let (mut class, mut is_escaped, mut has_anchor) = (None, false, false);
        loop {
            let next = cursor.peek().filter(|next| !matches!(next, '<' | '{' | '}'));
            let unclosed = || Problem::error(start..cursor.at(), t!("patterns-open-tag"));
            let next = next.ok_or_else(unclosed)?;
            match next {
                '>' => break,
                _ if is_escaped => source.push(next),
                '#' => return Err(cursor.error(t!("patterns-hash-in-tag"))),
                // In a class these are plain to Python, and operators to Rust.
                '[' | '&' | '~' if class.is_some() => source.extend(['\\', next]),
                '.' if class.is_none() => source.push_str("[^<>]"),
                _ => {
                    has_anchor |= next == '$' && class.is_none();
                    match next {
                        '[' => class = Some(source.len() + 1),
                        ']' => drop(class.take_if(|first| !matches!(&source[*first..], "" | "^"))),
                        _ => {}
                    }
                    source.push(next);
                }
            }
            is_escaped = next == '\\' && !is_escaped;
            cursor.take(next.len_utf8());
        }
        cursor.take(1);
        let at = start..cursor.at();
        if has_anchor {
            self.hints.push(Problem::hint(at.clone(), t!("patterns-dollar-in-tag")));
        }
        if let Some(&number) = self.numbers.get(&source) {
            return Ok(number);
        }
        self.tests.push(Test::Tag(Regex::new(&source, at, ["^<", ">$"], false)?));
        self.numbers.insert(source, self.tests.len() - 1);
        Ok(self.tests.len() - 1)
    }

    /// The symbol that stands for a tag. Every test has been read by now.
    pub fn symbol(&mut self, tag: &str) -> u32 {
        if let Some(&symbol) = self.symbols.get(tag) {
            return symbol;
        }
        let (symbol, framed) = (self.symbols.len() as u32, format!("<{tag}>"));
        self.passes.extend(self.tests.iter().map(|test| match test {
            Test::Tag(regex) => regex.is_match(&framed) == Ok(true),
            Test::Word(_) => false,
        }));
        self.symbols.insert(tag.into(), symbol);
        symbol
    }

    pub fn tag_passes(&self, test: usize, symbol: u32) -> bool {
        self.passes[symbol as usize * self.tests.len() + test]
    }

    pub fn token_passes(&self, test: usize, symbol: u32, word: &str) -> Result<bool, Problem> {
        match &self.tests[test] {
            Test::Tag(_) => Ok(self.tag_passes(test, symbol)),
            Test::Word(regex) => regex.is_match(word),
        }
    }

    /// A hint at each test that none of the tags met so far has passed.
    pub fn never_passed(&self) -> impl Iterator<Item = Problem> {
        self.tests.iter().enumerate().filter_map(|(number, test)| {
            let Test::Tag(Regex { at, .. }) = test else { return None };
            let is_idle = !self.passes.iter().skip(number).step_by(self.tests.len()).any(|&it| it);
            let has_hint = self.hints.iter().any(|hint| hint.at == *at);
            (is_idle && !has_hint).then(|| Problem::hint(at.clone(), t!("patterns-no-such-tag")))
        })
    }
}
