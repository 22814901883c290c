//! The built-in English pipeline: parts of speech, chunks and entities, from three CRFs in one pack.

mod input;
mod pack;

use std::sync::Arc;

pub use input::{set_pos, set_words};
pub use pack::{Pack, PackError};
use tagloom_doc::iob::{self, Tag};
use tagloom_doc::{LabelId, Layer, Origin, Sentence, built_in};
use tagloom_learn::{self as learn, Lexicon};

use crate::Tagger;
use crate::stage::{Runner, Stage, span_tag};

/// The models, ready to tag. Share it among threads, and give each its own [`tagger`](Self::tagger).
#[derive(Clone, Debug)]
pub struct English {
    lexicon: Arc<Lexicon>,
    pos: Stage<LabelId>,
    chunks: Stage<Tag<LabelId>>,
    entities: Stage<Tag<LabelId>>,
}

impl English {
    /// Loads the contents of `assets/models/english.pack`.
    pub fn from_pack(bytes: &[u8]) -> Result<Self, PackError> {
        Self::new(Pack::read(bytes, &mut Vec::new())?)
    }

    pub fn new(pack: Pack) -> Result<Self, PackError> {
        let lexicon = Arc::new(Lexicon::from_bytes(pack.lexicon)?);
        Ok(Self {
            pos: stage(pack.pos, &lexicon, Layer::Pos, built_in::id)?,
            chunks: stage(pack.chunks, &lexicon, Layer::Chunk, span_tag)?,
            entities: stage(pack.entities, &lexicon, Layer::Entity, span_tag)?,
            lexicon,
        })
    }

    /// The word clusters and other facts that the models read, for other models to read too.
    pub fn lexicon(&self) -> &Arc<Lexicon> {
        &self.lexicon
    }

    /// A tagger gets faster as it meets words again, so keep it.
    pub fn tagger(&self) -> EnglishTagger {
        EnglishTagger {
            input: learn::Sentence::default(),
            pos: self.pos.start(),
            chunks: self.chunks.start(),
            entities: self.entities.start(),
        }
    }
}

fn stage<T: Copy>(
    model: &[u8],
    lexicon: &Arc<Lexicon>,
    layer: Layer,
    meaning: impl Fn(Layer, &str) -> Option<T>,
) -> Result<Stage<T>, PackError> {
    let has_column = |column: &str| input::has_column(layer, column);
    Stage::new(model, Some(lexicon), has_column, |name| meaning(layer, name))?
        .ok_or(PackError::Damaged)
}

/// Tags the given tokens of one sentence after another. Each layer costs time only if it is asked for, except that
/// chunks need the model's parts of speech.
pub struct EnglishTagger {
    input: learn::Sentence,
    pos: Runner<LabelId>,
    chunks: Runner<Tag<LabelId>>,
    entities: Runner<Tag<LabelId>>,
}

impl Tagger for EnglishTagger {
    fn tag(&mut self, text: &str, sentence: &mut Sentence, layers: &[Layer]) {
        let [pos, chunks, entities] =
            [Layer::Pos, Layer::Chunk, Layer::Entity].map(|layer| layers.contains(&layer));
        set_words(&mut self.input, sentence.words(text));
        if pos || chunks {
            let tags = self.pos.tag(&self.input);
            if pos {
                sentence.set_pos(tags.clone().map(|(_, label)| Some(label)), Origin::Model);
            }
            if chunks {
                set_pos(&mut self.input, tags.map(|(name, _)| name));
            }
        }
        for (wanted, layer, runner) in [
            (chunks, Layer::Chunk, &mut self.chunks),
            (entities, Layer::Entity, &mut self.entities),
        ] {
            if wanted {
                sentence.set_spans(
                    layer,
                    iob::decode(runner.tag(&self.input).map(|(_, tag)| tag)),
                    Origin::Model,
                );
            }
        }
    }
}
