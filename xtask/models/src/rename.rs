//! Gives a sentence other names, so that a model learns a name's type from its context and its spelling apart.

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::example::{Example, Mention, Word};
use crate::types::Types;

/// A corpus's distinct names, by type. A rare one is drawn as often as a common one.
pub struct Names<'a>(FxHashMap<Types, Vec<&'a [Word]>>);

impl<'a> Names<'a> {
    pub fn of(examples: &'a [Example]) -> Self {
        let mut names = FxHashMap::<Types, Vec<&[Word]>>::default();
        let mut seen = FxHashSet::default();
        for example in examples {
            for mention in example.mentions().iter().filter(|mention| is_replaceable(mention)) {
                if seen.insert((mention.types, example.texts()[mention.words.clone()].to_vec())) {
                    names
                        .entry(mention.types)
                        .or_default()
                        .push(&example.words[mention.words.clone()]);
                }
            }
        }
        Self(names)
    }

    /// The sentence with each name replaced by one of its type, if it has any. Only entities are kept.
    pub fn rename(&self, example: &Example, random: &mut Rng) -> Option<Example> {
        let mut entities = example
            .entities
            .clone()
            .filter(|entities| entities.mentions.iter().any(is_replaceable))?;
        let mut words = Vec::new();
        let mut copied = 0;
        for mention in &mut entities.mentions {
            let old = &example.words[mention.words.clone()];
            let others = self.0.get(&mention.types).filter(|_| is_replaceable(mention));
            let new =
                others.map_or(old, |others| others[random.u32(..others.len() as u32) as usize]);
            words.extend_from_slice(&example.words[copied..mention.words.start]);
            copied = mention.words.end;
            mention.words = words.len()..words.len() + new.len();
            words.extend_from_slice(new);
            words[mention.words.end - 1].glued = old[old.len() - 1].glued;
        }
        words.extend_from_slice(&example.words[copied..]);
        Some(Example { words, chunks: None, entities: Some(entities) })
    }
}

fn is_replaceable(mention: &Mention) -> bool {
    !mention.vague && mention.types.meets(Types::CORE.or(Types::of(&["WORK_OF_ART"])))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::example::Entities;

    fn example(text: &str, mentions: Vec<Mention>) -> Example {
        let words = text.split(' ').map(|word| Word::new(word, None)).collect();
        Example {
            words,
            chunks: None,
            entities: Some(Entities { mentions, unlabelled: Types::NONE }),
        }
    }

    #[test]
    fn later_mentions_move_with_a_longer_name() {
        let date = Types::of(&["DATE"]);
        let source = [example("Mia Lee left", vec![Mention::exact(0..2, Types::PERSON)])];
        let given = example(
            "Tom came today",
            vec![Mention::exact(0..1, Types::PERSON), Mention::exact(2..3, date)],
        );
        let expected = example(
            "Mia Lee came today",
            vec![Mention::exact(0..2, Types::PERSON), Mention::exact(3..4, date)],
        );
        assert_eq!(Names::of(&source).rename(&given, &mut Rng::with_seed(0)), Some(expected));
    }
}
