//! The corpora, each read into [`Example`]s with its own tokens and our labels.

mod entities;
pub mod files;
mod ieer;
mod silver;
mod treebanks;

use anyhow::Result;
pub use files::Data;
pub use treebanks::paragraphs;

use crate::example::Example;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    Train,
    /// For tuning.
    Dev,
    /// For reporting only.
    Test,
}

impl Split {
    fn name(self) -> &'static str {
        ["train", "dev", "test"][self as usize]
    }

    /// Splits a corpus that has no split of its own: every tenth document is for tuning.
    fn holds(self, document: usize) -> bool {
        self == if document % 10 == 9 { Self::Dev } else { Self::Train }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub enum Corpus {
    Ewt,
    Gum,
    GumTrees,
    MascTrees,
    Uner,
    MascEntities,
    ReDocRed,
    LitBank,
    Wnut,
    BroadTwitter,
    SilverWikipedia,
    SilverNews,
    SilverSpeeches,
    /// The rest are for evaluation only, and have no training split.
    Conll2000,
    WikiNeural,
    Ieer,
}

impl Corpus {
    pub fn read(self, data: &Data, split: Split) -> Result<Vec<Example>> {
        match self {
            Self::Ewt | Self::Gum => treebanks::dependencies(data, self, split),
            Self::GumTrees => treebanks::gum_trees(data, split),
            Self::MascTrees => treebanks::masc_trees(data, split),
            Self::Uner => entities::uner(data, split),
            Self::MascEntities => entities::masc(data, split),
            Self::ReDocRed => entities::re_docred(data, split),
            Self::LitBank => entities::litbank(data, split),
            Self::Wnut => entities::wnut(data, split),
            Self::BroadTwitter => entities::broad_twitter(data, split),
            Self::SilverWikipedia => silver::read(data, "wikipedia", split),
            Self::SilverNews => silver::read(data, "wikinews", split),
            Self::SilverSpeeches => silver::read(data, "state-of-the-union", split),
            _ if split == Split::Train => anyhow::bail!("{self:?} may not train a shipped model"),
            Self::Conll2000 => treebanks::conll2000(data, split),
            Self::WikiNeural => entities::wikineural(data),
            Self::Ieer => ieer::read(data),
        }
    }
}
