//! The examples of docs/rules.md.

use tagloom_engine::rules::{Kind, Rule, Show};

use crate::Corpus;

#[test]
fn each_example_gives_its_output() {
    let manual = include_str!("../../../../docs/rules.md");
    let blocks = manual.split("```text ").skip(1).map(|block| block.split("```").next().unwrap());
    let blocks: Vec<_> = blocks.map(|block| block.split_once('\n').unwrap()).collect();
    assert!(blocks.len() > 20);
    for example in blocks.chunks(3) {
        let &[(heading, text), ("input", input), ("output", output)] = example else {
            panic!("{example:?} is not a rule, an input and an output");
        };
        let (kind, setting) = heading.split_once(' ').unwrap_or((heading, ""));
        let kinds = [Kind::Grammar, Kind::Words, Kind::Expressions, Kind::Tokens, Kind::Relations];
        let kind = kinds.into_iter().find(|it| it.key("") == format!("{kind}/")).unwrap();
        let rule = Rule { loops: setting.parse().unwrap_or(1), ..Rule::new(kind, setting, text) };
        let show = if kind == Kind::Grammar { Show::Trees } else { Show::Matches };
        assert_eq!(Corpus::of(input).rows(&rule, show), output.lines().collect::<Vec<_>>());
    }
}
