//! From Fluent's syntax tree to a flat list of variants.
//!
//! It takes variables, selectors on them, string literals, and references to the same file's
//! messages and terms. It takes no functions or attributes.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use fluent_syntax::unicode::unescape_unicode_to_string;

use crate::encoding::{ARGUMENT, CONDITION, VARIANT};

/// A file's messages, and its terms with their `-`.
pub type Patterns = BTreeMap<String, Pattern<String>>;

/// An error starts with its line.
pub fn parse(source: &str) -> Result<Patterns, String> {
    let resource = fluent_syntax::parser::parse(source.to_owned()).map_err(|(_, errors)| {
        let line = source.bytes().take(errors[0].pos.start).filter(|&byte| byte == b'\n').count();
        format!("{}: {}", line + 1, errors[0])
    })?;
    let patterns = resource.body.into_iter().filter_map(|entry| match entry {
        Entry::Message(message) => Some((message.id.name, message.value?)),
        Entry::Term(term) => Some((format!("-{}", term.id.name), term.value)),
        _ => None,
    });
    Ok(patterns.collect())
}

#[derive(Clone, Default)]
struct Variant {
    conditions: String,
    text: String,
}

type Variants = Result<Vec<Variant>, String>;

fn plain(text: impl Into<String>) -> Variants {
    Ok(vec![Variant { text: text.into(), ..Variant::default() }])
}

pub struct Compiler<'a> {
    patterns: &'a Patterns,
    variables: &'a [String],
    language: &'a str,
    used: BTreeSet<&'a str>,
}

impl<'a> Compiler<'a> {
    pub fn new(patterns: &'a Patterns, variables: &'a [String], language: &'a str) -> Self {
        Self { patterns, variables, language, used: BTreeSet::new() }
    }

    pub fn encode(&mut self, key: &str) -> Result<String, String> {
        let variants = self.named(key)?.into_iter().map(|it| it.conditions + &it.text);
        Ok(variants.collect::<Vec<_>>().join(&VARIANT.to_string()))
    }

    /// A variable that was given, and that the message does not read.
    pub fn unused(&self) -> Option<&String> {
        self.variables.iter().find(|name| !self.used.contains(name.as_str()))
    }

    fn named(&mut self, key: &str) -> Variants {
        self.pattern(self.patterns.get(key).ok_or_else(|| format!("this file has no `{key}`"))?)
    }

    /// Every way to choose among its selectors, the more particular first.
    fn pattern(&mut self, pattern: &'a Pattern<String>) -> Variants {
        pattern.elements.iter().try_fold(vec![Variant::default()], |starts, element| {
            let ends = match element {
                PatternElement::TextElement { value } => plain(value)?,
                PatternElement::Placeable { expression } => self.expression(expression)?,
            };
            let joined = starts.iter().flat_map(|start| {
                ends.iter().map(|end| Variant {
                    conditions: start.conditions.clone() + &end.conditions,
                    text: start.text.clone() + &end.text,
                })
            });
            Ok(joined.collect())
        })
    }

    fn expression(&mut self, expression: &'a Expression<String>) -> Variants {
        use InlineExpression::*;
        match expression {
            Expression::Select { selector: VariableReference { id }, variants } => {
                let digit = self.digit(&id.name)?;
                let (default, others): (Vec<_>, Vec<_>) =
                    variants.iter().partition(|variant| variant.default);
                let mut all = Vec::new();
                for variant in others {
                    let value = match &variant.key {
                        // The only plural category, besides `other`, of either language.
                        VariantKey::Identifier { name }
                            if name == "one" && self.language == "en" =>
                        {
                            "1"
                        }
                        VariantKey::Identifier { name } => name,
                        VariantKey::NumberLiteral { value } => value,
                    };
                    all.extend(self.pattern(&variant.value)?.into_iter().map(|inner| Variant {
                        conditions: format!("{digit}{value}{CONDITION}{}", inner.conditions),
                        ..inner
                    }));
                }
                all.extend(self.pattern(&default[0].value)?);
                Ok(all)
            }
            Expression::Inline(VariableReference { id }) => {
                plain(format!("{ARGUMENT}{}", self.digit(&id.name)?))
            }
            Expression::Inline(StringLiteral { value }) => plain(unescape_unicode_to_string(value)),
            Expression::Inline(MessageReference { id, attribute: None }) => self.named(&id.name),
            Expression::Inline(TermReference { id, attribute: None, arguments: None }) => {
                self.named(&format!("-{}", id.name))
            }
            _ => Err("functions, attributes and terms with arguments are not supported".to_owned()),
        }
    }

    fn digit(&mut self, name: &'a str) -> Result<char, String> {
        self.used.insert(name);
        let index = self.variables.iter().position(|given| given == name);
        let index = index.ok_or_else(|| format!("${name} is not given"))?;
        char::from_digit(index as u32, 10).ok_or_else(|| "it has over ten variables".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encode(source: &str, variables: &[&str]) -> Result<String, String> {
        let variables: Vec<_> = variables.iter().map(ToString::to_string).collect();
        let encoded = Compiler::new(&parse(source)?, &variables, "en").encode("key")?;
        Ok(encoded.replace(ARGUMENT, "$").replace(CONDITION, "?").replace(VARIANT, "|"))
    }

    #[test]
    fn the_default_variant_comes_last() {
        let source =
            "-unit = m\nkey = { $n ->\n *[other] { $n } { -unit }\n [one] one\n} of { $what }";
        assert_eq!(encode(source, &["what", "n"]).unwrap(), "11?one of $0|$1 m of $0");
    }

    #[test]
    fn faults_are_named() {
        assert_eq!(encode("key = { $n }", &[]).unwrap_err(), "$n is not given");
        assert!(encode("a = b\nkey = { $n", &["n"]).unwrap_err().starts_with("2: "));
    }
}
