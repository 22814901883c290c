//! The rows of an answer as a table that sorts and pages, and as a chart.

use std::ops::Range;

use tagloom_explore::{Documents, File, Filter, Listing, Page, Pattern, Question, Row, Sort};
use yew::prelude::*;

use super::asking::{Ask, save_button};
use super::controls::{Screen, adjust, pick};
use super::state::{Amount, Exploring};
use crate::app::App;
use crate::components::chart::{Axis, Bars, Chart, Mark, Series, Unit};

/// What a table is called, and what its columns hold.
#[derive(Clone)]
pub(super) struct Columns {
    pub title: String,
    pub name: String,
    pub values: Vec<(String, Unit)>,
}

impl Screen<'_> {
    /// Asks for the page of a table that the user is on.
    pub fn ask(&self, question: Question, usual: Sort) -> Ask {
        let Exploring { first_row, sort, ref top, .. } = *self.now;
        let rows = first_row..first_row + Amount::TOP.of(top);
        Ask {
            filter: self.filter.clone(),
            question,
            page: Page { rows, sort: sort.unwrap_or(usual) },
        }
    }

    /// Shows the sentences of the row that a mark stands for.
    pub fn picking(&self, ask: &Ask, rows: &[Row]) -> Callback<Mark> {
        let rows: Vec<(String, Pattern)> =
            rows.iter().map(|row| (row.name.clone(), row.pattern.clone())).collect();
        let (mut filters, labels) = (vec![ask.filter.clone()], self.project.labels());
        let mut suffixes = vec![String::new()];
        // Each of two classes' bars leads to its own documents.
        if let Question::Counts { classes: Some(classes), .. } = ask.question {
            let documents = classes.map(Documents::Class);
            filters =
                documents.map(|documents| Filter { documents, ..ask.filter.clone() }).to_vec();
            suffixes = classes.map(|class| format!(" · {}", labels.name(class))).to_vec();
        }
        self.app.on_event(move |app, Mark { series, index }| {
            let (name, pattern) = &rows[index];
            pick(
                app,
                &(name.clone() + &suffixes[series]),
                &filters[series],
                pattern.clone().into(),
            );
        })
    }
}

impl Columns {
    /// Bars of some of the rows' values.
    pub fn bars(&self, rows: &[Row], shown: Range<usize>) -> Bars {
        let (title, unit) = self.values[shown.start].clone();
        let series = shown.map(|column| {
            Series::new(&self.values[column].0, rows.iter().map(|row| row.values[column]))
        });
        Bars {
            heading: self.name.clone(),
            labels: rows.iter().map(|row| row.name.clone()).collect(),
            axis: Axis { covers: vec![0.0], ..Axis::new(title, unit) },
            series: series.collect(),
            cumulative: false,
        }
    }

    /// The table, under bars of the value that it is sorted by.
    pub fn charted(&self, screen: &Screen, ask: &Ask, listing: &Listing, actions: Html) -> Html {
        let column = ask.page.sort.column.filter(|&column| column < self.values.len()).unwrap_or(0);
        let least = listing.summary.least;
        html! {
            <>
                <h2 dir="auto">{ &self.title }</h2>
                <Chart title={self.title.clone()} plot={self.bars(&listing.rows, column..column + 1)} on_pick={screen.picking(ask, &listing.rows)}>
                    if least > 1 { { t!("explore-least-caption", least) } }
                </Chart>
                { self.table(screen, ask, listing, actions) }
            </>
        }
    }

    /// `actions` go in the table's foot.
    pub fn table(&self, screen: &Screen, ask: &Ask, listing: &Listing, actions: Html) -> Html {
        let (app, sort) = (screen.app, ask.page.sort);
        let heading = |column: Option<usize>, name: &String| {
            let is_sorted = sort.column == column;
            let ascending = if is_sorted { !sort.ascending } else { column.is_none() };
            let onclick = app.on(move |app| {
                adjust(app, |now| (now.sort, now.first_row) = (Some(Sort { column, ascending }), 0))
            });
            let order =
                is_sorted.then_some(if sort.ascending { "ascending" } else { "descending" });
            html! { <th scope="col" aria-sort={order}><button class="quiet" {onclick}>{ name }</button></th> }
        };
        let on_pick = screen.picking(ask, &listing.rows);
        let is_comparison = matches!(ask.question, Question::Counts { classes: Some(_), .. });
        let rows = listing.rows.iter().enumerate().map(|(index, row)| {
            let cells = row.values.iter().zip(&self.values).map(|(&value, (_, unit))| html! { <td>{ unit.show(value) }</td> });
            // Of two classes, the one that has more of it.
            let series = usize::from(is_comparison && row.values[3] > row.values[2]);
            html! {
                <tr>
                    <th scope="row"><button class="link" dir="auto" onclick={on_pick.reform(move |_| Mark { series, index })}>{ &row.name }</button></th>
                    { for cells }
                </tr>
            }
        });
        let headings = [&self.name].into_iter().chain(self.values.iter().map(|value| &value.0));
        let file = File::Rows {
            question: ask.question.clone(),
            sort,
            headings: headings.cloned().collect(),
        };
        html! {
            <section class="panel rows">
                <div class="scrolls">
                    <table aria-label={self.title.clone()}>
                        <thead><tr>
                            { heading(None, &self.name) }
                            { for self.values.iter().enumerate().map(|(column, (name, _))| heading(Some(column), name)) }
                        </tr></thead>
                        <tbody>{ for rows }</tbody>
                    </table>
                </div>
                <footer>
                    { pager(app, &ask.page.rows, listing.summary.rows, |now, first| now.first_row = first) }
                    { actions }
                    { save_button(app, t!("explore-save-all"), self.title.clone(), &ask.filter, file) }
                </footer>
            </section>
        }
    }
}

pub(super) fn pager(
    app: &App,
    shown: &Range<usize>,
    total: usize,
    turn: fn(&mut Exploring, usize),
) -> Html {
    let go = |first: usize| app.on(move |app| adjust(app, |now| turn(now, first)));
    let last = shown.end.min(total);
    html! {
        <span class="pager grow">
            if shown.start > 0 || last < total {
                <button class="icon" aria-label={t!("explore-previous")} disabled={shown.start == 0} onclick={go(shown.start.saturating_sub(shown.len()))}>{ "‹" }</button>
                <button class="icon" aria-label={t!("explore-next")} disabled={last == total} onclick={go(shown.end)}>{ "›" }</button>
            }
            <span class="muted">{ t!("explore-page", first = last.min(shown.start + 1), last, total) }</span>
        </span>
    }
}
