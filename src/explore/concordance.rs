//! The hits of a search in their context, and labelling them where they stand.

use tagloom_doc::{DocumentId, LabelId, Layer, Mark, TextRange, text_range};
use tagloom_explore::{
    Answer, Concordance, File, Filter, Item, Order, Page, Pattern, Question, Search, Sort,
};
use yew::prelude::*;

use super::asking::{Ask, asking, save_button};
use super::controls::{Screen, adjust, advice, choice, set, text_field, with_fields};
use super::state::{SearchBy, Ticks};
use super::table::pager;
use crate::app::App;
use crate::components::{Checkbox, ExcerptRow, Excerpts};
use crate::wording::{named, row_name};

const HITS_A_PAGE: usize = 50;

pub(super) fn view(screen: &Screen) -> Html {
    let Screen { app, now, .. } = *screen;
    let kinds = [
        (SearchBy::Phrase, t!("explore-by-phrase")),
        (SearchBy::Regex, t!("explore-by-regex")),
        (SearchBy::Tags, t!("explore-by-tags")),
    ];
    let orders = [
        (Order::Text, t!("explore-order-text")),
        (Order::Left, t!("explore-order-left")),
        (Order::Match, t!("explore-order-match")),
        (Order::Right, t!("explore-order-right")),
    ];
    let (pattern, help): (fn(String) -> Pattern, _) = match now.search_by {
        SearchBy::Phrase => (Pattern::Phrase, t!("explore-phrase-advice")),
        SearchBy::Regex => (Pattern::Regex, t!("explore-regex-advice")),
        SearchBy::Tags => (Pattern::Tags, t!("explore-tags-advice")),
    };
    let fields = [
        text_field(
            t!("explore-find"),
            &now.typed,
            String::new(),
            set(app, |now, typed| now.typed = typed),
        ),
        choice(
            t!("explore-search-by"),
            kinds,
            &now.search_by,
            set(app, |now, kind| now.search_by = kind),
        ),
        choice(t!("explore-order"), orders, &now.order, set(app, |now, order| now.order = order)),
    ];
    if now.typed.trim().is_empty() {
        return with_fields(fields, advice(help));
    }
    with_fields(
        fields,
        hits(screen, screen.filter.clone(), pattern(now.typed.clone()).into(), true),
    )
}

/// `aligned` is for the Concordance tab, which has the room.
pub(super) fn hits(screen: &Screen, filter: Filter, search: Search, aligned: bool) -> Html {
    let (first, order) =
        (screen.now.first_hit, if aligned { screen.now.order } else { Order::Text });
    let page = Page { rows: first..first + HITS_A_PAGE, sort: Sort::default() };
    let question = Question::Concordance { search: search.clone(), order };
    asking(Ask { filter, question, page }, move |screen, ask, answer| match answer {
        Answer::Concordance(found) if found.total > 0 => list(screen, ask, &search, found, aligned),
        _ => advice(t!("explore-no-hits")),
    })
}

fn key(document: DocumentId, range: TextRange) -> (DocumentId, u32, u32) {
    (document, range.start().into(), range.end().into())
}

fn list(screen: &Screen, ask: &Ask, search: &Search, found: &Concordance, aligned: bool) -> Html {
    let (app, labels, ticks) = (screen.app, screen.project.labels(), &screen.now.ticks);
    let rows = found.hits.iter().map(|hit| {
        let key = key(hit.excerpt.document, hit.range);
        let toggle = app.on(move |app| {
            adjust(app, |now| _ = now.ticks.listed.remove(&key) || now.ticks.listed.insert(key))
        });
        let label = hit.label.filter(|&label| labels.contains(label)).map(|label| &labels[label]);
        ExcerptRow {
            excerpt: hit.excerpt.clone(),
            hue: label.filter(|label| label.kind == Layer::Entity.into()).map(|label| label.hue),
            lead: html! {
                <input type="checkbox" aria-label={t!("explore-tick", text = hit.excerpt.marked)}
                    checked={ticks.all != ticks.listed.contains(&key)} onchange={toggle} />
            },
            note: label.iter().map(|label| html! { <span>{ &label.name }</span> }).collect(),
            ..ExcerptRow::default()
        }
    });
    let tick_all =
        app.on_event(|app, all| adjust(app, |now| now.ticks = Ticks { all, ..Ticks::default() }));
    let ticked =
        if ticks.all { found.total.saturating_sub(ticks.listed.len()) } else { ticks.listed.len() };
    let headings = [
        t!("explore-document"),
        t!("explore-before"),
        t!("explore-hit"),
        t!("explore-after"),
        t!("explore-sentence"),
    ];
    let file = File::Rows {
        question: ask.question.clone(),
        sort: ask.page.sort,
        headings: headings.to_vec(),
    };
    html! {
        <section class="panel rows" aria-label={t!("explore-concordance")}>
            <header>
                <Checkbox checked={ticks.all} on_change={tick_all}>{ t!("explore-hits", count = found.total) }</Checkbox>
                if ticked > 0 {
                    { labelling(screen, &ask.filter, search, ticked) }
                } else {
                    <span class="muted">{ t!("explore-tick-advice") }</span>
                }
            </header>
            <Excerpts rows={rows.collect::<Vec<_>>()} layer={layer_of(&search.pattern)} {aligned} />
            <footer>
                { pager(app, &ask.page.rows, found.total, |now, first| now.first_hit = first) }
                { save_button(app, t!("explore-save-all"), t!("explore-concordance"), &ask.filter, file) }
            </footer>
        </section>
    }
}

/// The layer that a search is about, for the editor to open on.
fn layer_of(pattern: &Pattern) -> Option<Layer> {
    match pattern {
        Pattern::Counted { item: Item::Tags | Item::UniversalTags, .. } => Some(Layer::Pos),
        Pattern::Counted { item: Item::Phrases(layer) | Item::Labels(layer), .. } => Some(*layer),
        _ => None,
    }
}

fn labelling(screen: &Screen, filter: &Filter, search: &Search, ticked: usize) -> Html {
    let Screen { app, now, project, .. } = *screen;
    let (layer, labels) = (now.layer, project.labels());
    let mut options: Vec<_> =
        labels.active(layer).map(|(id, label)| (Some(id), label.name.clone())).collect();
    options.push((None, t!("explore-no-label")));
    let label =
        now.label.filter(|label| options.iter().any(|own| own.0 == *label)).unwrap_or(options[0].0);
    let set_layer =
        app.on_event(|app, layer| adjust(app, |now| (now.layer, now.label) = (layer, None)));
    let set_label = app.on_event(|app, label| adjust(app, |now| now.label = Some(label)));
    let places = Ask {
        filter: filter.clone(),
        question: Question::Places { search: search.clone() },
        page: Page::top(0),
    };
    let onclick = app.on(move |app| {
        let places = places.clone();
        app.spawn(async move |app| label_ticked(app, places, layer, label).await);
    });
    html! {
        <div class="labelling">
            { choice(t!("common-layer"), named([Layer::Entity, Layer::Chunk, Layer::Pos], row_name), &layer, set_layer) }
            { choice(t!("annotate-label"), options, &label, set_label) }
            <button class="primary" {onclick}>{ t!("explore-apply", count = ticked) }</button>
        </div>
    }
}

async fn label_ticked(
    app: &App,
    every: Ask,
    layer: Layer,
    label: Option<LabelId>,
) -> Result<(), String> {
    let Ticks { all, listed } = app.state().session.exploring.ticks.clone();
    let mut places: Vec<_> = listed
        .iter()
        .map(|&(id, start, end)| (id, text_range(start as usize..end as usize)))
        .collect();
    if all
        && let Answer::Places(every) =
            app.explore(every, Callback::noop()).await.map_err(|failure| failure.text())?
    {
        places =
            every.into_iter().filter(|&(id, range)| !listed.contains(&key(id, range))).collect();
    }
    let marks = places.into_iter().map(|(document, range)| Mark { document, layer, range, label });
    match app.edit_across(marks.collect()).await? {
        0 => app.inform(t!("keys-nothing-changed")),
        count => app.offer_undo(t!("explore-labelled", count)),
    }
    adjust(app, |now| now.ticks = Ticks::default());
    Ok(())
}
