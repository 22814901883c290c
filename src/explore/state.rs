//! What the user has chosen on the Explore screen. It lasts while they visit the editor.

use std::collections::BTreeSet;

use tagloom_doc::{DocumentId, LabelId, Layer};
use tagloom_explore::{
    Context, Documents, Filter, Form, Item, MAX_WINDOW, Order, Search, Sort, StopList, Tag, Weight,
    Window,
};

use super::frequent::Frequent;
use crate::storage::Session;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum View {
    #[default]
    Counts,
    WordTags,
    Dispersion,
    Concordance,
    Matrix,
    Vocabulary,
    Collocations,
    Similar,
    Map,
    WordNet,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Shape {
    #[default]
    Bars,
    Line,
    Zipf,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Comparison {
    #[default]
    Nothing,
    StopWords,
    Classes([LabelId; 2]),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum SearchBy {
    #[default]
    Phrase,
    Regex,
    Tags,
}

/// The mark whose sentences are shown.
#[derive(Clone, PartialEq)]
pub(super) struct Picked {
    pub name: String,
    pub filter: Filter,
    pub search: Search,
}

/// The hits that are ticked for labelling.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Ticks {
    /// Then those listed are the ones that are not ticked.
    pub all: bool,
    /// Each hit's document, start and end.
    pub listed: BTreeSet<(DocumentId, u32, u32)>,
}

/// Numbers are kept as they were typed, so that a field can be emptied on the way to another.
#[derive(Clone, Default, PartialEq)]
pub struct Exploring {
    pub(super) view: View,
    /// [`filter`] completes it.
    pub(super) filter: Filter,
    /// `None` until the user chooses, as are the other options here.
    pub(super) form: Option<Form>,
    pub(super) item: Option<Item>,
    pub(super) length: Option<String>,
    pub(super) shape: Shape,
    pub(super) cumulative: bool,
    pub(super) comparison: Comparison,
    pub(super) top: Option<String>,
    pub(super) sort: Option<Sort>,
    /// Where each list that has pages starts.
    pub(super) first_row: usize,
    pub(super) first_sentence: usize,
    pub(super) first_hit: usize,
    pub(super) word: String,
    pub(super) words: String,
    pub(super) universal: bool,
    pub(super) search_by: SearchBy,
    pub(super) typed: String,
    pub(super) order: Order,
    pub(super) ticks: Ticks,
    pub(super) layer: Layer,
    /// The inner `None` takes labels off.
    pub(super) label: Option<Option<LabelId>>,
    pub(super) reach: Option<String>,
    pub(super) across_sentences: bool,
    pub(super) weight: Option<Weight>,
    pub(super) least: String,
    pub(super) mapped: Option<String>,
    pub(super) first_dimension: Option<usize>,
    pub(super) look_up: String,
    pub(super) picked: Option<Picked>,
    /// Counts the picks, since the same mark picked again takes the focus again.
    pub(super) openings: u32,
    pub(super) frequent: Frequent,
}

/// A field for a whole number from 1.
#[derive(Clone, Copy)]
pub(super) struct Amount {
    pub default: usize,
    pub most: usize,
}

impl Amount {
    pub const TOP: Self = Self { default: 20, most: 200 };
    pub const REACH: Self = Self { default: 2, most: MAX_WINDOW };

    pub fn of(self, typed: &Option<String>) -> usize {
        let typed = typed.as_ref().and_then(|typed| typed.trim().parse().ok());
        typed.unwrap_or(self.default).clamp(1, self.most)
    }
}

impl Exploring {
    pub(super) fn window(&self) -> Window {
        Window { reach: Amount::REACH.of(&self.reach), across_sentences: self.across_sentences }
    }

    /// Counts are plainest to read, but in comparing words they let the commonest drown the rest.
    pub(super) fn context(&self) -> Context {
        let usual = if self.view == View::Matrix { Weight::Count } else { Weight::Ppmi };
        Context { window: self.window(), weight: self.weight.unwrap_or(usual) }
    }

    /// What is in the field for one word, if anything.
    pub(super) fn typed_word(&self) -> Vec<String> {
        Vec::from_iter(Some(self.word.trim().to_owned()).filter(|word| !word.is_empty()))
    }

    /// The words and phrases in the field for several.
    pub(super) fn listed_words(&self) -> Vec<String> {
        const COMMAS: [char; 3] = [',', '、', '，'];
        let has_commas = self.words.contains(COMMAS);
        let words = self
            .words
            .split(|c: char| if has_commas { COMMAS.contains(&c) } else { c.is_whitespace() });
        words.map(str::trim).filter(|word| !word.is_empty()).take(50).map(str::to_owned).collect()
    }
}

/// The filter that a project starts with. Japanese is counted by base form.
pub(super) fn usual_filter(session: &Session) -> Filter {
    let first = session.editor.project().entries().next();
    let is_japanese =
        first.is_some_and(|(_, entry)| entry.details.language.as_deref() == Some("ja"));
    let lists = session.kept.all::<StopList>().map(|(language, list)| (language.to_owned(), list));
    Filter {
        stop_lists: lists.collect(),
        form: if is_japanese { Form::Lemma } else { Form::Written },
        ..Filter::default()
    }
}

/// The user's filter, less any label or document that has gone since they chose it.
pub(super) fn filter(session: &Session) -> Filter {
    let (now, usual) = (&session.exploring, usual_filter(session));
    let labels = session.editor.labels();
    let documents = match now.filter.documents {
        Documents::One(_) => Documents::One(session.editor.place().document),
        Documents::Class(class) => labels.resolve(class).map_or(Documents::All, Documents::Class),
        ref other => other.clone(),
    };
    let tag = match now.filter.tag {
        Some(Tag::Own(tag)) => labels.resolve(tag).map(Tag::Own),
        ref other => other.clone(),
    };
    Filter {
        documents,
        tag,
        label: now.filter.label.and_then(|label| labels.resolve(label)),
        stop_lists: usual.stop_lists,
        form: now.form.unwrap_or(usual.form),
        ..now.filter.clone()
    }
}
