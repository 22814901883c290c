//! What an example allows each token's label to be.

use std::ops::Range;

use anyhow::Result;
use rustc_hash::FxHashMap;
use tagloom_doc::Layer;
use tagloom_doc::iob::{self, Scheme};
use tagloom_learn::{Corpus, Gold};

use crate::example::{Entities, Example};
use crate::types::Types;

/// The labels that an entity's token may have.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Allowed {
    First(Types),
    Later(Types),
    /// Outside, or anywhere in one of these.
    Perhaps(Types),
}

/// Belongs to one corpus.
#[derive(Default)]
pub struct Golds(FxHashMap<Allowed, Gold>);

impl Golds {
    pub fn of(
        &mut self,
        corpus: &mut Corpus,
        example: &Example,
        layer: Layer,
    ) -> Result<Vec<Gold>> {
        let length = example.words.len();
        let golds: Result<Vec<Gold>, _> = match (layer, &example.chunks, &example.entities) {
            (Layer::Pos, ..) => example
                .words
                .iter()
                .map(|word| word.pos.map_or(Ok(Gold::UNKNOWN), |tag| corpus.exactly(tag)))
                .collect(),
            (Layer::Chunk, Some(chunks), _) => {
                let tags = iob::encode(
                    chunks.iter().map(|chunk| (chunk.words.clone(), chunk.label)),
                    length,
                    Scheme::Iob2,
                );
                tags.iter().map(|tag| corpus.exactly(&tag.to_string())).collect()
            }
            (Layer::Entity, _, Some(entities)) => allowed(entities, length)
                .into_iter()
                .map(|allowed| self.entity(corpus, allowed))
                .collect(),
            _ => anyhow::bail!("the corpus has no {layer:?} layer"),
        };
        Ok(golds?)
    }

    fn entity(
        &mut self,
        corpus: &mut Corpus,
        allowed: Allowed,
    ) -> Result<Gold, tagloom_learn::Error> {
        if let Some(&gold) = self.0.get(&allowed) {
            return Ok(gold);
        }
        let tags = |prefix: &'static str, types: Types| {
            types.names().map(move |name| format!("{prefix}-{name}"))
        };
        let gold = match allowed {
            Allowed::First(types) => corpus.any_of(tags("B", types)),
            Allowed::Later(types) => corpus.any_of(tags("I", types)),
            Allowed::Perhaps(types) => corpus
                .any_of(["O".into()].into_iter().chain(tags("B", types)).chain(tags("I", types))),
        }?;
        self.0.insert(allowed, gold);
        Ok(gold)
    }
}

fn allowed(entities: &Entities, length: usize) -> Vec<Allowed> {
    let mut allowed = vec![Allowed::Perhaps(entities.unlabelled); length];
    for mention in &entities.mentions {
        let Range { start, end } = mention.words;
        if mention.vague {
            allowed[start..end].fill(Allowed::Perhaps(mention.types.or(entities.unlabelled)));
        } else {
            allowed[start..end].fill(Allowed::Later(mention.types));
            allowed[start] = Allowed::First(mention.types);
        }
    }
    allowed
}
