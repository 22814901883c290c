//! Trains the models from their recipes and packs them.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use tagloom_doc::Layer;
use tagloom_engine::english::{self, Pack};
use tagloom_learn::{
    Algorithm, Corpus, Encoding, Lexicon, Model, Options, Predictor, Sentence, Sgd, Tagger, Trainer,
};

use crate::corpus::Data;
use crate::gold::Golds;
use crate::lexicon;
use crate::recipe::{self, Fitting, Recipe};

/// A new pack. With `retrain`, only that layer is trained, and the rest comes from the pack given.
pub fn pack(data: &Data, recipes: &Path, retrain: Option<(Layer, Pack)>) -> Result<Vec<u8>> {
    let lexicon_file = match retrain {
        Some((_, old)) => old.lexicon.to_vec(),
        None => lexicon::build(data)?,
    };
    let lexicon = Arc::new(Lexicon::from_bytes(&lexicon_file)?);
    let file = |layer, name: &str, pos: Option<Tagger>| -> Result<Vec<u8>> {
        match retrain {
            Some((only, old)) if only != layer => Ok(match layer {
                Layer::Pos => old.pos.to_vec(),
                Layer::Chunk => old.chunks.to_vec(),
                _ => old.entities.to_vec(),
            }),
            _ => {
                eprint!("{name}: ");
                let recipe: Recipe = recipe::read(&recipes.join(name).with_extension("toml"))?;
                Ok(fit(corpus(data, &recipe, layer, &lexicon, pos)?, &recipe.fitting)?.to_bytes())
            }
        }
    };
    let pos = file(Layer::Pos, "pos", None)?;
    // The chunker learns from the tags that it will be given, mistakes and all.
    let tagger =
        Tagger::new(Arc::new(Predictor::new(&Model::from_bytes(&pos)?, Some(lexicon.clone()))?));
    let chunks = file(Layer::Chunk, "chunks", Some(tagger))?;
    let entities = file(Layer::Entity, "entities", None)?;
    Ok(Pack { lexicon: &lexicon_file, pos: &pos, chunks: &chunks, entities: &entities }.to_bytes())
}

fn corpus(
    data: &Data,
    recipe: &Recipe,
    layer: Layer,
    lexicon: &Arc<Lexicon>,
    mut pos: Option<Tagger>,
) -> Result<Corpus> {
    let encoding = if layer == Layer::Pos { Encoding::Plain } else { Encoding::Iob2 };
    let mut corpus =
        Corpus::new(&recipe.fitting.templates.parse()?, encoding, Some(lexicon.clone()))?;
    let mut golds = Golds::default();
    let mut input = Sentence::default();
    recipe.for_each_example(data, |example| {
        english::set_words(&mut input, example.texts().into_iter());
        if let Some(tagger) = &mut pos {
            let predictor = tagger.predictor().clone();
            let tags = tagger.tag(&input)?;
            english::set_pos(&mut input, tags.iter().map(|&tag| predictor.labels().name(tag)));
        }
        let gold = golds.of(&mut corpus, example, layer)?;
        Ok(corpus.add(&input, &gold, 1.0)?)
    })?;
    Ok(corpus)
}

pub fn fit(corpus: Corpus, fitting: &Fitting) -> Result<Model> {
    eprint!("{} tokens, epoch", corpus.token_count());
    let &Fitting { epochs, rate, dropout, margin, min_count, max_weights, step, .. } = fitting;
    let algorithm = Algorithm::Sgd(Sgd { epochs, rate, dropout, margin });
    let mut trainer =
        Trainer::new(corpus, &Options { algorithm, c2: 0.0, min_count, ..Options::default() })?;
    for epoch in 1..=epochs {
        eprint!(" {epoch}");
        while trainer.step().iterations < epoch {}
    }
    let model = trainer.pruned_model(max_weights).rounded(step);
    eprintln!(", {} weights", model.weight_count());
    Ok(model)
}
