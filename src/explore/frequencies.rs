//! The Frequencies tab: counts, the tags that a word takes, and dispersion.

use tagloom_doc::{LabelId, LabelKind, Layer};
use tagloom_explore::{Documents, Filter, Item, Listing, MAX_NGRAM, Page, Question, Search, Sort};
use yew::prelude::*;

use super::asking::{Ask, listing};
use super::controls::{Screen, advice, choice, pick, set, with_fields};
use super::state::{Amount, Comparison, Exploring, Shape};
use super::table::Columns;
use crate::components::chart::{
    Axis, Bars, Chart, Line, Lines, Mark, Plot, Point, Series, Strips, Unit,
};

/// How many words a dispersion plot starts with.
const DISPERSED: usize = 6;
/// The column of a comparison that says how much more one class has of a row.
const KEYNESS: usize = 4;

/// What can be counted, with its name and that of one of them. The lengths are the usual ones.
fn items() -> [(Item, String, String); 10] {
    [
        (Item::Words(1), t!("explore-words"), t!("common-word")),
        (Item::Words(2), t!("explore-ngrams"), t!("explore-ngram")),
        (Item::Suffixes(3), t!("explore-suffixes"), t!("explore-suffix")),
        (Item::Tags, t!("explore-tags"), t!("explore-tag")),
        (Item::UniversalTags, t!("explore-universal-tags"), t!("explore-tag")),
        (Item::Phrases(Layer::Chunk), t!("common-chunks"), t!("common-chunk")),
        (Item::Phrases(Layer::Entity), t!("common-entities"), t!("common-entity")),
        (Item::Labels(Layer::Entity), t!("explore-entity-labels"), t!("annotate-label")),
        (Item::Labels(Layer::Chunk), t!("explore-chunk-labels"), t!("annotate-label")),
        (Item::Labels(Layer::Relation), t!("explore-relation-labels"), t!("annotate-label")),
    ]
}

fn count_columns(title: String, name: String) -> Columns {
    Columns {
        title,
        name,
        values: vec![(t!("chart-count"), Unit::Count), (t!("explore-share"), Unit::Share)],
    }
}

pub(super) fn counts(screen: &Screen) -> Html {
    let Screen { app, now, project, .. } = *screen;
    let kind = now.item.unwrap_or(Item::Words(1));
    let (_, plural, name) = items().into_iter().find(|own| own.0 == kind).expect("it was offered");
    let set_item = set(app, |now, item| (now.item, now.length) = (Some(item), None));
    let mut fields =
        vec![choice(t!("explore-count"), items().map(|own| (own.0, own.1)), &kind, set_item)];
    let mut length = |default| {
        let amount = Amount { default, most: MAX_NGRAM };
        fields.push(screen.amount(t!("explore-length"), amount, &now.length, |now, length| {
            now.length = Some(length)
        }));
        amount.of(&now.length)
    };
    let item = match kind {
        Item::Words(usual @ 2..) => Item::Words(length(usual)),
        Item::Suffixes(usual) => Item::Suffixes(length(usual)),
        other => other,
    };
    let comparison = match now.comparison {
        Comparison::Classes(ids) if ids.map(|id| project.labels().resolve(id)) != ids.map(Some) => {
            Comparison::Nothing
        }
        other => other,
    };
    fields.extend(chart_fields(screen, comparison));

    let mut columns = count_columns(t!("explore-frequencies-of", things = plural), name);
    let mut ask = screen.ask(Question::Counts { item, classes: None }, Sort::default());
    let body = match comparison {
        Comparison::Nothing => counted(screen, ask, columns, String::new()),
        Comparison::StopWords => {
            let sides =
                [(true, t!("explore-with-stop-words")), (false, t!("explore-without-stop-words"))];
            let sides = sides.map(|(stop_words, heading)| {
                let ask =
                    Ask { filter: Filter { stop_words, ..ask.filter.clone() }, ..ask.clone() };
                counted(screen, ask, columns.clone(), heading)
            });
            html! { <div class="halves">{ for sides }</div> }
        }
        Comparison::Classes(classes) => {
            let names = classes.map(|class| project.labels().name(class));
            columns.values = names.map(|name| (name.to_owned(), Unit::Count)).to_vec();
            columns
                .values
                .extend(names.map(|name| (t!("explore-class-rate", name), Unit::Decimal(2))));
            columns.values.push((t!("explore-keyness"), Unit::Decimal(1)));
            let by_keyness = Sort { column: Some(KEYNESS), ascending: false };
            ask = screen.ask(Question::Counts { item, classes: Some(classes) }, by_keyness);
            // The two classes stand in for a filter by class.
            if matches!(ask.filter.documents, Documents::Class(_)) {
                ask.filter.documents = Documents::All;
            }
            counted(screen, ask, columns, String::new())
        }
    };
    with_fields(fields, body)
}

fn chart_fields(screen: &Screen, comparison: Comparison) -> Vec<Html> {
    let Screen { app, now, project, .. } = *screen;
    let classes: Vec<(LabelId, String)> = project
        .labels()
        .active(LabelKind::Class)
        .map(|(id, class)| (id, class.name.clone()))
        .collect();
    let mut shapes = vec![(Shape::Bars, t!("explore-bars")), (Shape::Line, t!("explore-line"))];
    let mut comparisons = vec![
        (Comparison::Nothing, t!("explore-no-comparison")),
        (Comparison::StopWords, t!("explore-compare-stop-words")),
    ];
    let mut pair_fields = Vec::new();
    if let Comparison::Classes(pair) = comparison {
        comparisons.push((comparison, t!("explore-compare-classes")));
        for (side, label) in [t!("common-class"), t!("explore-other-class")].into_iter().enumerate()
        {
            let options = classes.iter().map(|(id, name)| {
                (
                    Comparison::Classes(if side == 0 { [*id, pair[1]] } else { [pair[0], *id] }),
                    name.clone(),
                )
            });
            pair_fields.push(choice(
                label,
                options,
                &comparison,
                set(app, |now, other| now.comparison = other),
            ));
        }
    } else {
        shapes.push((Shape::Zipf, t!("explore-zipf")));
        if let [first, second, ..] = &classes[..] {
            comparisons
                .push((Comparison::Classes([first.0, second.0]), t!("explore-compare-classes")));
        }
    }
    let compare = set(app, |now: &mut Exploring, comparison| {
        (now.comparison, now.sort) = (comparison, None);
        if matches!(comparison, Comparison::Classes(_)) && now.shape == Shape::Zipf {
            now.shape = Shape::Bars;
        }
    });
    let mut fields = vec![
        choice(t!("explore-chart"), shapes, &now.shape, set(app, |now, shape| now.shape = shape)),
        screen.top(),
        choice(t!("explore-compare"), comparisons, &comparison, compare),
    ];
    fields.extend(pair_fields);
    if now.shape != Shape::Zipf {
        fields.push(
            screen.check(t!("explore-cumulative"), now.cumulative, |now, on| now.cumulative = on),
        );
    }
    fields
}

/// A chart of counts, and their table.
fn counted(screen: &Screen, ask: Ask, columns: Columns, heading: String) -> Html {
    let curve = match ask.question {
        Question::Counts { item, classes: None } if screen.now.shape == Shape::Zipf => {
            let ask = Ask {
                filter: ask.filter.clone(),
                question: Question::Zipf { item },
                page: Page::top(0),
            };
            let title = columns.title.clone();
            Some(listing(ask, move |screen, ask, listing| zipf(screen, ask, listing, &title)))
        }
        _ => None,
    };
    let body = listing(ask, move |screen, ask, listing| {
        let is_comparison = columns.values.len() > KEYNESS;
        let mut bars = columns.bars(&listing.rows, if is_comparison { 2..4 } else { 0..1 });
        bars.cumulative = screen.now.cumulative;
        match (is_comparison, bars.cumulative) {
            (true, _) => bars.axis.title = t!("explore-rate"),
            (false, true) => bars.axis.title = t!("explore-cumulative-count"),
            (false, false) => {}
        }
        let plot = if screen.now.shape == Shape::Line {
            Plot::Lines(as_lines(bars))
        } else {
            Plot::Bars(bars)
        };
        html! {
            <>
                if let Some(curve) = curve.clone() {
                    { curve }
                } else {
                    <Chart title={columns.title.clone()} {plot} on_pick={screen.picking(ask, &listing.rows)}>{ caption(listing) }</Chart>
                }
                { columns.table(screen, ask, listing, Html::default()) }
            </>
        }
    });
    html! { <div>if !heading.is_empty() { <h2>{ heading }</h2> }{ body }</div> }
}

fn caption(listing: &Listing) -> String {
    t!("explore-counted", total = listing.summary.occurrences, different = listing.summary.rows)
}

/// The plot that NLTK's `FreqDist` draws.
fn as_lines(Bars { heading, labels, axis, series, cumulative }: Bars) -> Lines {
    let line = |Series { name, values }| {
        let heights = values.into_iter().scan(0.0, |sum, value| {
            *sum = if cumulative { *sum + value } else { value };
            Some(*sum)
        });
        Line::new(name, (0..).map(f64::from).zip(heights))
    };
    let lines = series.into_iter().map(line).collect();
    Lines { x: Axis::count(heading), y: axis, lines, categories: labels, scattered: false }
}

fn zipf(screen: &Screen, ask: &Ask, listing: &Listing, title: &str) -> Html {
    let axis = |title| Axis {
        logarithmic: true,
        covers: vec![1.0, 10.0],
        ..Axis::new(title, Unit::Count)
    };
    let points = listing.rows.iter().map(|row| Point {
        x: row.values[0],
        y: row.values[1],
        name: row.name.clone(),
    });
    let lines = vec![Line { name: String::new(), points: points.collect() }];
    let plot = Lines {
        x: axis(t!("explore-rank")),
        y: axis(t!("chart-count")),
        lines,
        ..Lines::default()
    };
    html! { <Chart title={title.to_owned()} {plot} on_pick={screen.picking(ask, &listing.rows)}>{ caption(listing) }</Chart> }
}

/// Draws something about the typed words, or if there are none about the commonest.
pub(super) fn typed_or_commonest(
    screen: &Screen,
    typed: Vec<String>,
    count: usize,
    draw: fn(&Screen, Vec<String>) -> Html,
) -> Html {
    if !typed.is_empty() {
        return draw(screen, typed);
    }
    let question = Question::Counts { item: Item::Words(1), classes: None };
    let ask = Ask { filter: screen.filter.clone(), question, page: Page::top(count) };
    listing(ask, move |screen, _, listing| {
        draw(screen, listing.rows.iter().map(|row| row.name.clone()).collect())
    })
}

pub(super) fn word_tags(screen: &Screen) -> Html {
    let fields = [
        screen.word(t!("explore-commonest-word")),
        screen.check(t!("explore-universal-tags"), screen.now.universal, |now, on| {
            now.universal = on
        }),
    ];
    let body = typed_or_commonest(screen, screen.now.typed_word(), 1, |screen, mut words| {
        let (word, item) =
            (words.remove(0), if screen.now.universal { Item::UniversalTags } else { Item::Tags });
        let columns = count_columns(t!("explore-tags-of", word), t!("explore-tag"));
        let mut ask = screen.ask(Question::Counts { item, classes: None }, Sort::default());
        ask.filter.word = Some(word);
        listing(ask, move |screen, ask, listing| {
            columns.charted(screen, ask, listing, Html::default())
        })
    });
    with_fields(fields, body)
}

pub(super) fn dispersion(screen: &Screen) -> Html {
    let body = typed_or_commonest(
        screen,
        screen.now.listed_words(),
        DISPERSED,
        |screen, phrases| {
            let ask = Ask {
                filter: screen.filter.clone(),
                question: Question::Dispersion { phrases },
                page: Page::top(0),
            };
            listing(ask, |screen, ask, Listing { rows, summary }| {
                if rows.iter().flat_map(|row| &row.values).all(|&count| count == 0.0) {
                    return advice(t!("explore-no-hits"));
                }
                let plot = Strips {
                    heading: t!("common-word"),
                    strips: rows
                        .iter()
                        .map(|row| Series::new(&row.name, row.values.iter().copied()))
                        .collect(),
                    axis: Axis::count(t!("explore-offset")),
                    length: summary.occurrences as f64,
                };
                let (rows, filter) = (rows.clone(), ask.filter.clone());
                let on_pick = screen.app.on_event(move |app, Mark { series, index }| {
                    let row = &rows[series];
                    pick(
                        app,
                        &row.name,
                        &filter,
                        Search { pattern: row.pattern.clone(), stretch: Some(index) },
                    );
                });
                html! { <Chart title={t!("explore-dispersion")} {plot} {on_pick}>{ t!("explore-dispersion-caption") }</Chart> }
            })
        },
    );
    with_fields([screen.words()], body)
}
