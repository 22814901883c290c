//! The formats, and what each can hold.

use serde::{Deserialize, Serialize};
use tagloom_doc::Layer::{self, Chunk, Entity, Pos, Relation};
use tagloom_i18n::Message;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Format {
    Text,
    #[default]
    Conll,
    Conllu,
    Tagged,
    Tree,
    Doccano,
    LabelStudio,
    Prodigy,
    HuggingFace,
    Spacy,
    Brat,
    WebAnno,
    Crfsuite,
    /// Written by the engine, since it takes documents whole and as they are.
    Project,
    /// Read as a table of texts, and written as a table of entities and relations.
    Csv,
    Tsv,
    Xlsx,
    Json,
    Markdown,
    Html,
    Docx,
    Ieer,
}

/// How a format says "nobody looked here", as opposed to "there is nothing here".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unset {
    Never,

    Record,
    Token,
}

impl Format {
    pub const ALL: [Self; 22] = [
        Self::Text,
        Self::Conll,
        Self::Conllu,
        Self::Tagged,
        Self::Tree,
        Self::Doccano,
        Self::LabelStudio,
        Self::Prodigy,
        Self::HuggingFace,
        Self::Spacy,
        Self::Brat,
        Self::WebAnno,
        Self::Crfsuite,
        Self::Project,
        Self::Csv,
        Self::Tsv,
        Self::Xlsx,
        Self::Json,
        Self::Markdown,
        Self::Html,
        Self::Docx,
        Self::Ieer,
    ];

    /// Its name on the command line, its name for people, and its usual extension.
    fn names(self) -> (&'static str, Message, &'static str) {
        match self {
            Self::Text => ("text", message!("format-text"), "txt"),
            Self::Conll => ("conll", message!("format-conll"), "conll"),
            Self::Conllu => ("conllu", message!("format-conllu"), "conllu"),
            Self::Tagged => ("tagged", message!("format-tagged"), "pos"),
            Self::Tree => ("tree", message!("format-tree"), "tree"),
            Self::Doccano => ("doccano", message!("format-doccano"), "jsonl"),
            Self::LabelStudio => ("label-studio", message!("format-label-studio"), "json"),
            Self::Prodigy => ("prodigy", message!("format-prodigy"), "jsonl"),
            Self::HuggingFace => ("hf", message!("format-hf"), "jsonl"),
            Self::Spacy => ("spacy", message!("format-spacy"), "spacy"),
            Self::Brat => ("brat", message!("format-brat"), "ann"),
            Self::WebAnno => ("webanno", message!("format-webanno"), "tsv"),
            Self::Crfsuite => ("crfsuite", message!("format-crfsuite"), "crfsuite"),
            Self::Project => {
                ("project", message!("format-project"), crate::stored::archive::EXTENSION)
            }
            Self::Csv => ("csv", message!("format-csv"), "csv"),
            Self::Tsv => ("tsv", message!("format-tsv"), "tsv"),
            Self::Xlsx => ("xlsx", message!("format-xlsx"), "xlsx"),
            Self::Json => ("json", message!("format-json"), "json"),
            Self::Markdown => ("markdown", message!("format-markdown"), "md"),
            Self::Html => ("html", message!("format-html"), "html"),
            Self::Docx => ("docx", message!("format-docx"), "docx"),
            Self::Ieer => ("ieer", message!("format-ieer"), "sgml"),
        }
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    pub fn title(self) -> String {
        self.names().1.text()
    }

    pub fn extension(self) -> &'static str {
        self.names().2
    }

    pub fn is_readable(self) -> bool {
        !matches!(self, Self::Spacy | Self::Crfsuite)
    }

    pub fn is_writable(self) -> bool {
        self == Self::Text || !self.layers().is_empty()
    }

    /// Whether it is text with no annotation, and no records of its own.
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Text | Self::Markdown | Self::Html | Self::Docx)
    }

    /// Whether it is a list of sentences that come as tokens.
    pub fn is_tokenised(self) -> bool {
        matches!(self, Self::Conll | Self::Conllu | Self::Tagged | Self::Tree | Self::HuggingFace)
    }

    /// The layers that it can be written with.
    pub fn layers(self) -> &'static [Layer] {
        match self {
            Self::WebAnno | Self::Project => &Layer::ALL,
            Self::Conll
            | Self::Conllu
            | Self::Tree
            | Self::HuggingFace
            | Self::Spacy
            | Self::Crfsuite => &[Entity, Chunk, Pos],
            Self::Doccano | Self::LabelStudio | Self::Prodigy | Self::Brat | Self::Csv => {
                &[Entity, Chunk, Relation]
            }
            Self::Tagged => &[Pos],
            Self::Text
            | Self::Tsv
            | Self::Xlsx
            | Self::Json
            | Self::Markdown
            | Self::Html
            | Self::Docx
            | Self::Ieer => &[],
        }
    }

    /// Those of some layers that it can hold together. Earlier ones come first.
    pub fn held(self, layers: &[Layer]) -> Vec<Layer> {
        let has_one_list_of_spans = matches!(
            self,
            Self::Doccano
                | Self::LabelStudio
                | Self::Prodigy
                | Self::Brat
                | Self::Spacy
                | Self::Crfsuite
        );
        let mut held: Vec<Layer> = Vec::new();
        for &layer in layers.iter().filter(|layer| self.layers().contains(layer)) {
            let is_taken = has_one_list_of_spans
                && layer.has_spans()
                && held.iter().any(|other| other.has_spans());
            // CRFsuite has one label a token, and takes parts of speech as features.
            let is_second_label = self == Self::Crfsuite && held.contains(&Pos);
            if !is_taken && !is_second_label && !held.contains(&layer) {
                held.push(layer);
            }
        }
        let has_entities = held.contains(&Entity);
        held.retain(|&layer| layer != Relation || has_entities);
        held
    }

    pub fn holds_classes(self) -> bool {
        matches!(
            self,
            Self::Doccano
                | Self::LabelStudio
                | Self::Prodigy
                | Self::HuggingFace
                | Self::Spacy
                | Self::Csv
                | Self::Project
        )
    }

    /// Whether it writes spans as tags in a [`Scheme`](tagloom_doc::iob::Scheme).
    pub fn has_scheme(self) -> bool {
        matches!(self, Self::Conll | Self::Conllu | Self::HuggingFace | Self::Crfsuite)
    }

    /// Whether its output is a sentence after a sentence, so that it can be written in pieces.
    pub fn streams(self) -> bool {
        matches!(self, Self::Conll | Self::Tagged | Self::Tree | Self::HuggingFace | Self::Crfsuite)
    }

    /// Whether each document is written to files of its own.
    pub fn has_file_per_document(self) -> bool {
        matches!(self, Self::Brat | Self::WebAnno)
    }

    pub fn unset(self) -> Unset {
        match self {
            Self::Spacy => Unset::Token,
            Self::LabelStudio | Self::Prodigy => Unset::Record,

            _ => Unset::Never,
        }
    }
}
