//! The relation patterns that end the built-in pipelines.

use std::sync::OnceLock;

use tagloom_doc::{LabelId, Labels, Layer, Origin, Sentence, built_in};
use tagloom_rules::RelationPatterns;

use crate::Tagger;

pub const ENGLISH_RELATIONS: &str = include_str!("../../../../assets/rules/relations-en.txt");
pub const JAPANESE_RELATIONS: &str = include_str!("../../../../assets/rules/relations-ja.txt");

/// Patterns that are read when they are first needed, and the label of each.
struct Defaults {
    text: &'static str,
    read: OnceLock<(RelationPatterns, Vec<LabelId>)>,
}

static ENGLISH: Defaults = Defaults { text: ENGLISH_RELATIONS, read: OnceLock::new() };
static JAPANESE: Defaults = Defaults { text: JAPANESE_RELATIONS, read: OnceLock::new() };

/// A tagger, and then the relations among the entities that the sentence has.
pub struct Relating<T> {
    tagger: T,
    defaults: &'static Defaults,
}

impl<T> Relating<T> {
    pub fn english(tagger: T) -> Self {
        Self { tagger, defaults: &ENGLISH }
    }

    pub fn japanese(tagger: T) -> Self {
        Self { tagger, defaults: &JAPANESE }
    }
}

impl<T: Tagger> Tagger for Relating<T> {
    fn tag(&mut self, text: &str, sentence: &mut Sentence, layers: &[Layer]) {
        self.tagger.tag(text, sentence, layers);
        self.defaults.relate(text, sentence, layers);
    }

    fn tag_untokenised(&mut self, text: &str, sentence: &mut Sentence, layers: &[Layer]) {
        self.tagger.tag_untokenised(text, sentence, layers);
        self.defaults.relate(text, sentence, layers);
    }
}

impl Defaults {
    fn relate(&self, text: &str, sentence: &mut Sentence, layers: &[Layer]) {
        if !layers.contains(&Layer::Relation) {
            return;
        }
        let (patterns, outputs) = self.read.get_or_init(|| {
            let patterns =
                RelationPatterns::read(self.text, false, &Labels::built_in(), &mut Vec::new());
            let label = |name| built_in::id(Layer::Relation, name).expect("a built-in relation");
            let outputs = patterns.names().map(label).collect();
            (patterns, outputs)
        });
        // Words so long that a pattern gives up on them say nothing of a relation.
        let _ = super::relate(patterns, outputs, text, sentence, Origin::Model);
    }
}
