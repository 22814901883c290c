//! The Co-occurrence tab: the matrix, the vocabulary, collocations, similar words and the map.

use tagloom_explore::{
    Answer, Context, File, Listing, MAP_DIMENSIONS, Page, Pattern, Question, Sort, Weight,
};
use yew::prelude::*;

use super::asking::{Ask, asking, listing, save_button};
use super::controls::{Screen, advice, choice, number_field, pick, set, with_fields};
use super::frequencies::typed_or_commonest;
use super::state::Amount;
use super::table::{Columns, pager};
use crate::components::chart::{Axis, Chart, Heat, Line, Lines, Mark, Point, Unit};
use crate::wording::list;

const GRID: Amount = Amount { default: Amount::TOP.default, most: 50 };
const MAPPED: Amount = Amount { default: 150, most: 1000 };
const SENTENCES_AS_IDS: usize = 10;
const IDS_A_SENTENCE: usize = 60;
/// From this many words on, the first singular vector says little but how common each is.
const LARGE_VOCABULARY: usize = 100;

impl Screen<'_> {
    fn window_fields(&self) -> [Html; 2] {
        let now = self.now;
        [
            self.amount(t!("explore-window"), Amount::REACH, &now.reach, |now, reach| {
                now.reach = Some(reach)
            }),
            self.check(t!("explore-across"), now.across_sentences, |now, on| {
                now.across_sentences = on
            }),
        ]
    }

    fn weight_field(&self) -> Html {
        let weights = [Weight::Count, Weight::Ppmi].map(|weight| (weight, weight_name(weight)));
        let on_change = set(self.app, |now, weight| now.weight = Some(weight));
        choice(t!("explore-weight"), weights, &self.now.context().weight, on_change)
    }

    fn least_field(&self) -> Html {
        let on_input = set(self.app, |now, least| now.least = least);
        number_field(
            t!("explore-least"),
            self.now.least.clone(),
            None,
            t!("explore-automatic"),
            on_input,
        )
    }

    fn least(&self) -> Option<u32> {
        self.now.least.trim().parse().ok()
    }

    fn ask_whole(&self, question: Question) -> Ask {
        Ask { filter: self.filter.clone(), question, page: Page::top(0) }
    }
}

fn weight_name(weight: Weight) -> String {
    if weight == Weight::Count { t!("chart-count") } else { "PPMI".to_owned() }
}

pub(super) fn matrix(screen: &Screen) -> Html {
    let (now, context) = (screen.now, screen.now.context());
    let question = Question::Grid { context, words: now.listed_words(), size: GRID.of(&now.top) };
    let size = screen.amount(t!("explore-top"), GRID, &now.top, |now, top| now.top = Some(top));
    let fields =
        [screen.words(), size, screen.weight_field()].into_iter().chain(screen.window_fields());
    with_fields(
        fields,
        listing(screen.ask_whole(question), move |screen, ask, listing| {
            heat(screen, ask, listing, context)
        }),
    )
}

fn heat(screen: &Screen, ask: &Ask, Listing { rows, summary }: &Listing, context: Context) -> Html {
    let words: Vec<String> = rows.iter().map(|row| row.name.clone()).collect();
    let is_count = context.weight == Weight::Count;
    let unit = if is_count { Unit::Count } else { Unit::Decimal(2) };
    let plot = Heat {
        heading: t!("common-word"),
        rows: words.clone(),
        columns: words.clone(),
        values: rows.iter().map(|row| row.values.clone()).collect(),
        axis: Axis { logarithmic: is_count, ..Axis::new(weight_name(context.weight), unit) },
    };
    let filter = ask.filter.clone();
    let on_pick = screen.app.on_event(move |app, Mark { series, index }| {
        let words = [series, index].map(|at| words[at].clone());
        pick(
            app,
            &words.join(" × "),
            &filter,
            Pattern::Near { window: context.window, words }.into(),
        );
    });
    let title = t!("explore-cooccurrence");
    let save = |label, file| save_button(screen.app, label, title.clone(), &ask.filter, file);
    html! {
        <>
            <Chart title={title.clone()} {plot} {on_pick}>{ t!("explore-matrix-caption", words = summary.rows, pairs = summary.pairs) }</Chart>
            <div class="actions">
                { save(t!("explore-save-cells"), File::Cells(context)) }
                { save(t!("explore-save-market"), File::Market(context)) }
            </div>
        </>
    }
}

pub(super) fn vocabulary(screen: &Screen) -> Html {
    let values = vec![(t!("explore-id"), Unit::Decimal(0)), (t!("chart-count"), Unit::Count)];
    let columns = Columns { title: t!("explore-vocabulary"), name: t!("common-word"), values };
    let ask = screen.ask(Question::Vocabulary, Sort { column: Some(0), ascending: true });
    let words = listing(ask, move |screen, ask, listing| {
        columns.table(screen, ask, listing, Html::default())
    });
    let first = screen.now.first_sentence;
    let page = Page { rows: first..first + SENTENCES_AS_IDS, sort: Sort::default() };
    let ids = asking(Ask { page, ..screen.ask_whole(Question::Ids) }, |screen, ask, answer| {
        let Answer::Ids(sentences, total @ 1..) = answer else { return Html::default() };
        let sentences = sentences.iter().map(|(excerpt, words)| {
            let excerpt = excerpt.clone();
            let is_cut = words.len() > IDS_A_SENTENCE;
            let words = words.iter().take(IDS_A_SENTENCE).map(|(word, id)| html! { <span>{ word }<small class="muted">{ id }</small></span> });
            html! { <li><button class="excerpt" dir="auto" onclick={screen.app.on(move |app| app.open_excerpt(&excerpt, None))}>{ for words }if is_cut { { "…" } }</button></li> }
        });
        html! {
            <section class="panel rows ids" aria-label={t!("explore-ids")}>
                <h2>{ t!("explore-ids") }</h2>
                <ul class="excerpts">{ for sentences }</ul>
                <footer>
                    { pager(screen.app, &ask.page.rows, *total, |now, first| now.first_sentence = first) }
                    { save_button(screen.app, t!("explore-save-ids"), t!("explore-ids"), &ask.filter, File::Ids) }
                </footer>
            </section>
        }
    });
    with_fields([screen.top()], html! { <div class="halves">{ words }{ ids }</div> })
}

pub(super) fn collocations(screen: &Screen) -> Html {
    let mut fields = vec![screen.word(t!("explore-any-pair")), screen.top(), screen.least_field()];
    let (question, title, name) = match screen.now.typed_word().pop() {
        None => (
            Question::Bigrams { least: screen.least() },
            t!("explore-collocations"),
            t!("explore-pair"),
        ),
        Some(word) => {
            fields.extend(screen.window_fields());
            let title = t!("explore-collocates-of", word);
            (
                Question::Collocates { window: screen.now.window(), word, least: screen.least() },
                title,
                t!("common-word"),
            )
        }
    };
    let values = vec![
        (t!("explore-likelihood"), Unit::Decimal(1)),
        ("PMI".to_owned(), Unit::Decimal(2)),
        (t!("chart-count"), Unit::Count),
    ];
    with_fields(fields, ranked(screen, question, Columns { title, name, values }))
}

pub(super) fn similar(screen: &Screen) -> Html {
    let fields = [
        screen.word(t!("explore-commonest-word")),
        screen.top(),
        screen.least_field(),
        screen.weight_field(),
    ];
    let body = typed_or_commonest(screen, screen.now.typed_word(), 1, |screen, mut words| {
        let word = words.remove(0);
        let values =
            vec![(t!("explore-cosine"), Unit::Decimal(3)), (t!("chart-count"), Unit::Count)];
        let columns =
            Columns { title: t!("explore-similar-to", word), name: t!("common-word"), values };
        ranked(
            screen,
            Question::Similar { context: screen.now.context(), word, least: screen.least() },
            columns,
        )
    });
    with_fields(fields.into_iter().chain(screen.window_fields()), body)
}

/// Words by their scores, which can go to a word list.
fn ranked(screen: &Screen, question: Question, columns: Columns) -> Html {
    listing(screen.ask(question, Sort::default()), move |screen, ask, listing| {
        let words: Vec<String> = listing.rows.iter().map(|row| row.name.clone()).collect();
        let add = screen.app.on(move |app| crate::rules::add_to_word_list(app, words.clone()));
        columns.charted(
            screen,
            ask,
            listing,
            html! { <button onclick={add}>{ t!("explore-to-word-list") }</button> },
        )
    })
}

pub(super) fn map(screen: &Screen) -> Html {
    let Screen { app, now, .. } = *screen;
    let pairs = (0..MAP_DIMENSIONS - 1)
        .map(|at| (Some(at), t!("explore-dimension-pair", first = at + 1, second = at + 2)));
    let pairs = [(None, t!("explore-automatic"))].into_iter().chain(pairs);
    let fields = [
        screen
            .amount(t!("explore-top"), MAPPED, &now.mapped, |now, count| now.mapped = Some(count)),
        choice(
            t!("explore-dimensions"),
            pairs,
            &now.first_dimension,
            set(app, |now, first| now.first_dimension = first),
        ),
        screen.weight_field(),
    ];
    let ask =
        screen.ask_whole(Question::Map { context: now.context(), size: MAPPED.of(&now.mapped) });
    let body = listing(ask, |screen, ask, Listing { rows, summary }| {
        let first =
            screen.now.first_dimension.unwrap_or(usize::from(summary.rows >= LARGE_VOCABULARY));
        if summary.singular_values.len() < first + 2 || summary.pairs == 0 {
            return advice(t!("explore-too-few-words"));
        }
        let points = rows.iter().map(|row| Point {
            x: row.values[first],
            y: row.values[first + 1],
            name: row.name.clone(),
        });
        let [x, y] = [first + 1, first + 2]
            .map(|number| Axis::new(t!("explore-dimension", number), Unit::Decimal(3)));
        let lines = vec![Line { name: String::new(), points: points.collect() }];
        let plot = Lines { x, y, lines, scattered: true, ..Lines::default() };
        let values =
            list(summary.singular_values.iter().map(|&value| Unit::Decimal(3).show(value)));
        html! {
            <Chart title={t!("explore-map")} {plot} on_pick={screen.picking(ask, rows)}>{ t!("explore-map-caption", values) }</Chart>
        }
    });
    with_fields(fields.into_iter().chain(screen.window_fields()), body)
}
