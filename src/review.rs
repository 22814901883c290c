//! The Review screen: likely mistakes, a label's mentions, and two people's work side by side.

mod comparison;
mod mentions;
mod mistakes;
mod places;
mod queue;
mod second_look;

use tagloom_doc::{Labels, Layer};
use tagloom_engine::review::Labelled;
use yew::prelude::*;

pub use self::places::PlaceList;
pub use self::second_look::SecondLook;
use crate::app::{App, use_app};
use crate::components::{Select, Tabs};
use crate::wording::{layer_name, named};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Mistakes,
    Mentions,
    Comparison,
}

/// What the screen keeps while the user is away in the editor.
#[derive(Default)]
pub struct Desk {
    tab: Tab,
    layer: Layer,
    mistakes: mistakes::Search,
    mentions: mentions::Choice,
    comparison: comparison::Files,
}

impl App {
    fn change_desk(&self, change: impl FnOnce(&mut Desk)) {
        self.update(|state| change(&mut state.session.desk));
    }
}

#[component]
pub fn Review() -> Html {
    let app = use_app();
    let state = app.state();
    let Desk { tab, layer, .. } = state.session.desk;
    let tabs = vec![
        (Tab::Mistakes, t!("review-mistakes")),
        (Tab::Mentions, t!("review-mentions")),
        (Tab::Comparison, t!("review-comparison")),
    ];
    let key = format!("{}/{}", state.session.saver.lease.writer, layer as usize);
    html! {
        <main class="page review">
            <div class="row">
                <h1 class="grow">{ t!("review-title") }</h1>
                <Select<Layer> label={t!("review-layer")} value={layer} options={named([Layer::Entity, Layer::Chunk, Layer::Pos], layer_name)}
                    on_change={app.on_event(|app, layer| app.change_desk(|desk| desk.layer = layer))} />
            </div>
            <Tabs<Tab> label={t!("review-title")} {tabs} value={tab} on_change={app.on_event(|app, tab| app.change_desk(|desk| desk.tab = tab))}>
                { match tab {
                    Tab::Mistakes => html! { <mistakes::LikelyMistakes {key} /> },
                    Tab::Mentions => html! { <mentions::Mentions {key} /> },
                    Tab::Comparison => html! { <comparison::Comparison {key} /> },
                } }
            </Tabs<Tab>>
        </main>
    }
}

/// Some spans as the editor draws them, or the words for there being none.
fn chips(spans: &[Labelled], labels: &Labels) -> Html {
    if spans.is_empty() {
        return html! { <span class="chip none">{ t!("review-no-label") }</span> };
    }
    let chip = |span: &Labelled| {
        html! {
            <span class="chip" dir="auto" style={format!("--hue:{}", labels[span.label].hue)}>
                { &span.text }{ " " }<small>{ labels.name(span.label) }</small>
            </span>
        }
    };
    spans.iter().map(chip).collect()
}
