//! The index against reference outputs, against plain recounts, and against itself after edits.

mod counts;
mod following;
mod pairs;
mod search;

use tagloom_doc::{
    Details, Document, DocumentId, Entry, LabelKind, Labels, Layer, Origin, Project, Sentence,
    text_range,
};
use tagloom_explore::{
    Answer, Filter, Index, Item, Listing, Order, Page, Pattern, Question, Refusal, Search,
};

/// A project and its index.
struct Corpus {
    project: Project,
    index: Index,
}

/// A sentence a line, of `word`, `word/TAG` or `word/TAG/ENTITY`. Neighbours with one entity label
/// make one entity.
fn parse(source: &str, labels: &mut Labels) -> Document {
    let (mut text, mut sentences) = (String::new(), Vec::new());
    for line in source.lines() {
        let tokens: Vec<Vec<&str>> =
            line.split(' ').map(|token| token.split('/').collect()).collect();
        let mut sentence = Sentence::new(tokens.iter().map(|token| {
            text += token[0];
            text += " ";
            text_range(text.len() - 1 - token[0].len()..text.len() - 1)
        }));
        let tags = tokens.iter().map(|token| Some(labels.intern(Layer::Pos, token.get(1)?)));
        sentence.set_pos(tags, Origin::Import);
        let mut start = 0;
        let entities = tokens.chunk_by(|a, b| a.get(2) == b.get(2)).filter_map(|run| {
            start += run.len();
            Some((start - run.len()..start, labels.intern(Layer::Entity, run[0].get(2)?)))
        });
        sentence.set_spans(Layer::Entity, entities, Origin::Import);
        sentences.push(sentence);
    }
    Document::new(text, sentences)
}

/// Keeps every token, and ignores case.
fn everything() -> Filter {
    Filter { punctuation: true, stop_words: true, ..Filter::default() }
}

impl Corpus {
    fn new(source: &str) -> Self {
        Self::of(&[("one", "en", source)])
    }

    /// Each document has a name, which is its class too, a language and a source.
    fn of(sources: &[(&str, &str, &str)]) -> Self {
        let mut labels = Labels::built_in();
        let documents = sources.iter().map(|&(name, language, source)| {
            let class = Some(labels.intern(LabelKind::Class, name));
            let details = Details {
                name: name.into(),
                class,
                language: Some(language.into()),
                ..Details::default()
            };
            (details, parse(source, &mut labels))
        });
        Self::of_documents(documents.collect(), &labels)
    }

    fn of_documents(documents: Vec<(Details, Document)>, labels: &Labels) -> Self {
        let mut project = Project::new(String::new(), labels.clone());
        for ((details, document), id) in documents.into_iter().zip((0..).map(DocumentId)) {
            project.admit(labels.clone(), [(id, Entry::new(details, &document))]);
            project.load(id, document);
        }
        Self::of_project(project)
    }

    fn of_project(project: Project) -> Self {
        let mut index = Index::default();
        index.follow(&project);
        for (id, entry) in project.entries() {
            index.insert(id, &entry.details, project.document(id).unwrap());
        }
        Self { project, index }
    }

    fn listing(&mut self, filter: &Filter, question: Question) -> Listing {
        match self.index.answer(filter, &question, &Page::top(10_000)) {
            Ok(Answer::Listing(listing)) => listing,
            other => panic!("{other:?}"),
        }
    }

    /// As `name count, name count`.
    fn counts(&mut self, filter: &Filter, item: Item) -> String {
        let rows = self.listing(filter, Question::Counts { item, classes: None }).rows;
        rows.iter()
            .map(|row| format!("{} {}", row.name, row.values[0]))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Each as `before[marked]after`.
    fn sorted_hits(
        &mut self,
        filter: &Filter,
        search: Search,
        order: Order,
    ) -> Result<Vec<String>, Refusal> {
        let question = Question::Concordance { search, order };
        let Answer::Concordance(found) =
            self.index.answer(filter, &question, &Page::top(10_000))?
        else {
            panic!("no concordance")
        };
        let hits = found.hits.iter().map(|hit| &hit.excerpt);
        Ok(hits.map(|hit| format!("{}[{}]{}", hit.before, hit.marked, hit.after)).collect())
    }

    fn hits(&mut self, filter: &Filter, pattern: Pattern) -> Vec<String> {
        self.sorted_hits(filter, pattern.into(), Order::Text).unwrap()
    }
}

/// A few short sentences over a few words, so that everything recurs.
fn any_source() -> impl proptest::strategy::Strategy<Value = String> {
    use proptest::prelude::*;
    let word = "(the|The|ships|sails|Oslo|and|,)/(NNS|VBZ|DT)(/ORG|/GPE)?";
    let sentence = prop::collection::vec(word, 1..9).prop_map(|words| words.join(" "));
    prop::collection::vec(sentence, 1..7).prop_map(|sentences| sentences.join("\n"))
}

fn reference(name: &str) -> Option<serde_json::Value> {
    let path = tagloom_testkit::shared(&format!("reference/{name}"))?;
    Some(serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap())
}

fn from_json<T: serde::de::DeserializeOwned>(value: &serde_json::Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}
