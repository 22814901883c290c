//! The text syntax of feature templates.

use std::fmt;
use std::str::FromStr;

use super::property::{Form, Property, View};
use crate::Error;
use crate::sentence::WORDS;

const MAX_OFFSET: i32 = 8;
const MAX_ATOMS: usize = 8;
const MAX_TEMPLATES: usize = 1000;

/// What a model sees of a token and its context.
///
/// Templates are separated by white space, and `#` starts a comment. A template is one or more
/// atoms joined by `|`, such as `lower[-1]|pos[0]`. `docs/crf.md` lists the atoms.
#[derive(Debug, Clone, PartialEq)]
pub struct Templates {
    pub(super) templates: Vec<Template>,
    /// The columns that atoms index. The words come first.
    pub(super) columns: Vec<String>,
    pub(super) lexicon_columns: Vec<String>,
    /// Words that do not break a run of capitalised words, from `join:of`.
    pub(super) joiners: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Template {
    pub text: String,
    pub atoms: Vec<Atom>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Atom {
    pub position: Position,
    pub column: usize,
    pub property: Property,
}

/// Which token an atom reads. A template says nothing where one of its atoms has no token.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Position {
    Offset(i32),
    /// The token itself, if it starts the sentence.
    Start,
    /// The token itself, if it ends the sentence.
    End,
    // These four exist for a token in a run of capitalised words.
    RunFirst,
    RunLast,
    BeforeRun,
    AfterRun,
}

impl Templates {
    /// The columns that a sentence needs besides its words.
    pub fn columns(&self) -> &[String] {
        &self.columns[1..]
    }

    pub fn uses_lexicon(&self) -> bool {
        !self.lexicon_columns.is_empty()
    }

    fn add(&mut self, text: &str) -> Result<(), String> {
        if self.templates.len() + self.joiners.len() == MAX_TEMPLATES {
            return Err(t!("training-too-many-templates", count = MAX_TEMPLATES));
        }
        if let Some(word) = text.strip_prefix("join:") {
            self.joiners.push(word.to_owned());
            return Ok(());
        }
        let atoms = text.split('|').map(|atom| self.atom(atom)).collect::<Result<Vec<_>, _>>()?;
        if atoms.len() > MAX_ATOMS {
            return Err(t!("training-too-many-atoms", count = MAX_ATOMS));
        }
        if self.templates.iter().all(|known| known.atoms != atoms) {
            self.templates.push(Template { text: text.to_owned(), atoms });
        }
        Ok(())
    }

    fn atom(&mut self, text: &str) -> Result<Atom, String> {
        let constant = |position| {
            let property = Property { form: Form::Exact, view: View::Constant };
            Ok(Atom { position, column: 0, property })
        };
        match text {
            "bias" => return constant(Position::Offset(0)),
            "BOS" => return constant(Position::Start),
            "EOS" => return constant(Position::End),
            "" => return Err(t!("training-empty-atom")),
            _ => {}
        }
        let (path, place) = text
            .strip_suffix(']')
            .and_then(|text| text.split_once('['))
            .ok_or_else(|| t!("training-no-position", text))?;
        let position = position(place)?;

        let mut names = path.split('.').peekable();
        let is_column = |name: &&str| {
            let reserved =
                *name == "lex" || Form::named(name).is_some() || View::named(name).is_some();
            !reserved && !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let column = index_of(&mut self.columns, names.next_if(is_column).unwrap_or(WORDS));
        let form = names.next_if(|name| Form::named(name).is_some()).and_then(Form::named);
        let view = match names.collect::<Vec<_>>()[..] {
            [] => Some(View::Whole),
            ["lex", name] if form.is_none() => {
                Some(View::Lexicon(index_of(&mut self.lexicon_columns, name)))
            }
            [name] => View::named(name),
            _ => None,
        };
        let view = view.ok_or_else(|| t!("training-not-a-property", text = path))?;
        Ok(Atom {
            position,
            column,
            property: Property { form: form.unwrap_or(Form::Exact), view },
        })
    }
}

fn position(text: &str) -> Result<Position, String> {
    Ok(match (text, text.parse()) {
        ("first", _) => Position::RunFirst,
        ("last", _) => Position::RunLast,
        ("before", _) => Position::BeforeRun,
        ("after", _) => Position::AfterRun,
        (_, Ok(offset)) if (-MAX_OFFSET..=MAX_OFFSET).contains(&offset) => Position::Offset(offset),
        _ => {
            return Err(t!("training-not-a-position", text, reach = MAX_OFFSET));
        }
    })
}

/// Where `item` is in `items`, adding it if need be.
pub(super) fn index_of<T: PartialEq>(items: &mut Vec<T>, item: impl Into<T>) -> usize {
    let item = item.into();
    items.iter().position(|known| *known == item).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}

impl FromStr for Templates {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self, Error> {
        let mut parsed = Self {
            templates: Vec::new(),
            columns: vec![WORDS.to_owned()],
            lexicon_columns: Vec::new(),
            joiners: Vec::new(),
        };
        for (index, line) in source.lines().enumerate() {
            let code = line.split_once('#').map_or(line, |(code, _)| code);
            for template in code.split_whitespace() {
                parsed.add(template).map_err(|problem| Error::Template {
                    line: index + 1,
                    template: template.chars().take(80).collect(),
                    problem,
                })?;
            }
        }
        if parsed.templates.is_empty() { Err(Error::NoTemplates) } else { Ok(parsed) }
    }
}

/// A template a line.
impl fmt::Display for Templates {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.templates.iter().try_for_each(|template| writeln!(formatter, "{}", template.text))?;
        self.joiners.iter().try_for_each(|word| writeln!(formatter, "join:{word}"))
    }
}
