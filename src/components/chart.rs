//! Charts, drawn with plotters. They fit their container, follow the theme, show values under the
//! pointer or the arrow keys, have a table for screen readers, and save as SVG, PNG and CSV.

mod axis;
mod bars;
mod canvas;
mod heat;
mod lines;
mod pointer;
mod strips;

use std::rc::Rc;

use tagloom_formats::Sheet;
use yew::html::IntoPropValue;
use yew::prelude::*;

pub use self::axis::{Axis, Unit};
pub use self::bars::{Bars, Series};
use self::canvas::Drawing;
pub use self::heat::Heat;
pub use self::lines::{Line, Lines, Point};
use self::pointer::Pointer;
pub use self::strips::Strips;
use super::{dom, download};
use crate::app::App;

/// A bar or point: its series, and its place in that. In a grid, a row and a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub series: usize,
    pub index: usize,
}

/// A chart's values, for screen readers and for CSV.
struct Table {
    headings: Vec<String>,
    /// The unit of each column of numbers. They come after the columns of text.
    units: Vec<Unit>,
    rows: Vec<(Vec<String>, Vec<f64>)>,
}

macro_rules! plots {
    ($($kind:ident),*) => {
        /// What a chart shows. [`Chart`] also takes each kind as it is.
        #[derive(Clone, PartialEq)]
        pub enum Plot {
            $($kind($kind)),*
        }

        impl Plot {
            fn draw(&self, width: i32, compact: bool) -> Drawing {
                match self {
                    $(Self::$kind(plot) => plot.draw(width, compact)),*
                }
            }

            fn table(&self) -> Table {
                match self {
                    $(Self::$kind(plot) => plot.table()),*
                }
            }
        }

        $(impl IntoPropValue<Plot> for $kind {
            fn into_prop_value(self) -> Plot {
                Plot::$kind(self)
            }
        })*
    };
}

plots!(Bars, Heat, Lines, Strips);

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Names the chart for screen readers, and its saved files. It is not drawn.
    pub title: AttrValue,
    pub plot: Plot,
    #[prop_or_default]
    pub on_pick: Option<Callback<Mark>>,
    /// For a narrow panel: low, with no frame, axis titles or buttons.
    #[prop_or_default]
    pub compact: bool,
    /// The caption.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Chart(props: &Props) -> Html {
    let app = use_context::<App>().expect("the root provides the app");
    let node = use_node_ref();
    let width = dom::use_width(&node, if props.compact { 200.0 } else { 800.0 }) as i32;
    let drawn = use_memo((props.plot.clone(), width, props.compact), |(plot, width, compact)| {
        let table = plot.table();
        (Rc::new(plot.draw(*width, *compact)), table.view(), table)
    });
    let save = |save: fn(&App, AttrValue, &Drawing, &Table)| {
        let (title, drawn) = (props.title.clone(), Rc::clone(&drawn));
        app.on(move |app| save(app, title.clone(), &drawn.0, &drawn.2))
    };
    let save_png = save(|app, title, drawing, _| {
        let svg = drawing.svg.clone();
        app.spawn(async move |_| download::save_png(&title, &svg).await);
    });
    html! {
        <figure class={classes!("figure", (!props.compact).then_some("panel"))}>
            <div ref={node}><Pointer title={&props.title} drawing={Rc::clone(&drawn.0)} on_pick={props.on_pick.clone()} /></div>
            <div class="unseen">{ drawn.1.clone() }</div>
            <figcaption>
                <span class="muted grow">{ props.children.clone() }</span>
                if !props.compact {
                    <button onclick={save(|_, title, drawing, _| download::save_svg(&title, &drawing.svg))}>{ t!("common-save-svg") }</button>
                    <button onclick={save_png}>{ t!("common-save-png") }</button>
                    <button onclick={save(|_, title, _, table| download::save_csv(&title, table.sheet()))}>{ t!("chart-save-csv") }</button>
                }
            </figcaption>
        </figure>
    }
}

impl Table {
    fn view(&self) -> Html {
        let row = |(texts, numbers): &(Vec<String>, Vec<f64>)| {
            let texts = texts.iter().map(|text| html! { <th scope="row">{ text }</th> });
            let numbers = numbers.iter().zip(&self.units);
            html! { <tr>{ for texts }{ for numbers.map(|(&number, unit)| html! { <td>{ unit.show(number) }</td> }) }</tr> }
        };
        html! {
            <table>
                <tr>{ for self.headings.iter().map(|heading| html! { <th scope="col">{ heading }</th> }) }</tr>
                { for self.rows.iter().map(row) }
            </table>
        }
    }

    fn sheet(&self) -> Sheet {
        let mut sheet = Sheet::default();
        let mut add = |texts: &[String], numbers: &[f64]| {
            sheet.row(&texts.iter().map(String::as_str).collect::<Vec<_>>(), numbers);
        };
        add(&self.headings, &[]);
        self.rows.iter().for_each(|(texts, numbers)| add(texts, numbers));
        sheet
    }
}
