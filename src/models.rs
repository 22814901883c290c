//! The Models screen: training, scoring, comparing, inspecting and applying models.

mod confusions;
mod detail;
mod fields;
mod form;
mod insight;
mod names;
mod runs;
pub mod samples;
mod scores;
mod shelf;
mod tree;
mod trial;

use std::rc::Rc;

use tagloom_doc::{LabelKind, Layer, Project};
use tagloom_engine::trained::{Algorithm, Settings, Split, SplitBy};
use yew::prelude::*;

use crate::app::{App, use_app};
use crate::components::FilePicker;
use crate::worker::JobError;

const TARGETS: [LabelKind; 4] = [
    LabelKind::Layer(Layer::Pos),
    LabelKind::Layer(Layer::Chunk),
    LabelKind::Layer(Layer::Entity),
    LabelKind::Class,
];

/// What the screen remembers while the user is on another.
#[derive(Clone, Default)]
pub struct Desk {
    /// `None` until the user changes the form.
    draft: Option<Draft>,
    /// Why the last training failed.
    error: Option<String>,
    /// The key of the model that is open.
    open: String,
    tab: detail::Tab,
    /// The gold and the predicted label of the open cell of the confusion matrix.
    cell: Option<[Option<String>; 2]>,
    /// What is in the box that tries a model.
    text: String,
    /// Counts the changes to kept models.
    changes: u32,
}

/// What to train next.
#[derive(Clone, PartialEq)]
struct Draft {
    settings: Settings,
    split: Split,
}

impl Draft {
    fn new(target: LabelKind) -> Self {
        let (algorithm, by) = match target {
            LabelKind::Layer(Layer::Entity) => (Algorithm::Sgd, SplitBy::Order),
            LabelKind::Layer(_) => (Algorithm::Chain, SplitBy::Order),
            // Documents tend to come sorted by class.
            LabelKind::Class => (Algorithm::NaiveBayes, SplitBy::Seed),
        };
        Self { settings: Settings::new(target, algorithm), split: Split { by, ..Split::default() } }
    }
}

/// What the project has to learn from.
#[derive(Clone, Copy, PartialEq)]
struct Supply {
    /// For each of [`TARGETS`], the confirmed sentences or the documents with a class.
    counts: [usize; 4],
    are_words: bool,
    is_english: bool,
    has_pos: bool,
}

impl Supply {
    fn of(project: &Project) -> Self {
        let (mut classified, mut tokens, mut english, mut all) = (0, 0, 0, 0);
        for (_, entry) in project.entries() {
            if entry.details.class.and_then(|class| project.labels().resolve(class)).is_some() {
                (classified, tokens) = (classified + 1, tokens + entry.tally.tokens as usize);
            }
            english += usize::from(entry.details.language.as_deref() == Some("en"));
            all += 1;
        }
        let (total, uses) = (project.total(), project.total().uses(project.labels()));
        let tagged: u32 = project.labels().active(Layer::Pos).map(|(id, _)| uses[id.index()]).sum();
        Self {
            counts: TARGETS.map(|target| match target {
                LabelKind::Layer(layer) => total.confirmed[layer] as usize,
                LabelKind::Class => classified,
            }),
            are_words: Settings::are_words(classified, tokens),
            is_english: 2 * english >= all,
            has_pos: tagged > total.tokens / 2,
        }
    }

    fn count(&self, target: LabelKind) -> usize {
        TARGETS.iter().position(|&it| it == target).map_or(0, |index| self.counts[index])
    }

    /// The first of those with the most.
    fn richest(&self) -> LabelKind {
        TARGETS.into_iter().rev().max_by_key(|&target| self.count(target)).unwrap_or(TARGETS[0])
    }
}

/// A callback that changes what the screen remembers.
fn remember<T>(app: &App, change: impl Fn(&mut Desk, T) + 'static) -> Callback<T> {
    app.on_event(move |app, value| app.update(|state| change(&mut state.session.models, value)))
}

/// What a question to the worker shows: its answer, its failure, or that it is on its way.
fn answered<T, F>(
    answer: Option<&Result<(T, F), JobError>>,
    show: impl FnOnce(&T) -> Html,
) -> Html {
    match answer {
        Some(Ok((answer, _))) => show(answer),
        Some(Err(error)) => html! { <p class="error" role="alert">{ error.to_string() }</p> },
        None => html! { <p class="muted" role="status">{ t!("models-reading") }</p> },
    }
}

/// The last answer stays until the next, so that nothing flickers or loses the focus.
#[hook]
fn use_last<T: 'static>(answer: Option<Rc<T>>) -> Option<Rc<T>> {
    let last = use_mut_ref(|| None);
    let shown = answer.or(last.take());
    last.replace(shown.clone());
    shown
}

#[component]
pub fn Models() -> Html {
    let app = use_app();
    let state = app.state();
    let (session, desk) = (&state.session, &state.session.models);
    let supply = *use_memo(session.revision.clone(), |_| Supply::of(state.editor().project()));
    let keys: Vec<String> = session.kept.names::<shelf::Card>().map(str::to_owned).collect();
    let kept = use_memo((keys, desk.changes), |_| {
        let cards = session.kept.all::<shelf::Card>();
        cards
            .map(|(key, card)| Rc::new(shelf::Kept { key: key.to_owned(), card }))
            .collect::<Vec<_>>()
    });
    let draft = desk.draft.clone().unwrap_or_else(|| Draft::new(supply.richest()));
    let open = kept.iter().find(|model| model.key == desk.open).or(kept.last());
    html! {
        <main class="page models">
            <header>
                <h1 class="grow">{ t!("models-title") }</h1>
                <FilePicker on_pick={app.on_event(shelf::load)}>{ t!("models-load") }</FilePicker>
            </header>
            { form::view(&app, &draft, supply) }
            <div class="results">
                if let Some(open) = open {
                    { runs::view(&app, &kept, open) }
                    { detail::view(&app, open) }
                } else {
                    { samples::invitation(&app, supply.count(supply.richest()) > 0) }
                }
            </div>
        </main>
    }
}
