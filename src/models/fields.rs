//! The fields and tables that the screen is made of.

use std::ops::RangeInclusive;

use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

/// How many rows of a table are drawn at a time.
const ROWS: usize = 100;

#[derive(Properties, PartialEq)]
pub struct NumberProps {
    pub label: AttrValue,
    /// `None` leaves the choice to the method.
    pub value: Option<f64>,
    pub range: RangeInclusive<u32>,
    #[prop_or_default]
    pub optional: bool,
    #[prop_or_default]
    pub fractions: bool,
    /// Hears only of values that are allowed. The browser explains the others when the form is sent.
    pub on_change: Callback<Option<f64>>,
}

#[component]
pub fn Number(props: &NumberProps) -> Html {
    let node = use_node_ref();
    let typed = |input: &HtmlInputElement| Some(input.value_as_number()).filter(|it| !it.is_nan());
    // Not the `value` attribute, which would turn a half-typed "0.0" into "0".
    use_effect_with((node.clone(), props.value), move |(node, value)| {
        let is_stale = |input: &HtmlInputElement| {
            typed(input).map(|it| it as f32) != value.map(|it| it as f32)
        };
        if let Some(input) = node.cast().filter(is_stale) {
            input.set_value(&value.map(|it| (it as f32).to_string()).unwrap_or_default());
        }
    });
    let on_change = props.on_change.clone();
    let oninput = move |event: InputEvent| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if input.check_validity() {
            on_change.emit(typed(&input));
        }
    };
    html! {
        <label class="field">
            <span>{ &props.label }</span>
            <input ref={node} type="number" min={props.range.start().to_string()} max={props.range.end().to_string()}
                step={props.fractions.then_some("any")} required={!props.optional}
                placeholder={props.optional.then(|| t!("models-automatic"))} {oninput} />
        </label>
    }
}

pub fn count(
    label: String,
    value: u32,
    range: RangeInclusive<u32>,
    on_change: Callback<u32>,
) -> Html {
    let on_change = on_change.reform(|value: Option<f64>| value.unwrap_or_default() as u32);
    html! { <Number {label} value={Some(f64::from(value))} {range} {on_change} /> }
}

pub fn text_area(label: String, value: String, is_code: bool, on_change: Callback<String>) -> Html {
    let oninput = on_change
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    html! {
        <label class="field">
            <span>{ label.clone() }</span>
            <textarea class={classes!(is_code.then_some("code"))} aria-label={label} dir="auto" spellcheck="false" maxlength="20000" {value} {oninput} />
        </label>
    }
}

/// How much of a long list to draw, and a button that adds `step` more.
#[hook]
pub fn use_limit(step: usize) -> (usize, Html) {
    let limit = use_state(|| step);
    (
        *limit,
        html! { <div class="actions"><button onclick={move |_| limit.set(*limit + step)}>{ t!("models-show-more") }</button></div> },
    )
}

/// The columns from `numbers` on hold figures.
pub fn table(headings: &[String], numbers: usize, rows: Vec<Vec<String>>) -> Html {
    html! { <Table headings={headings.to_vec()} {numbers} {rows} /> }
}

#[derive(Properties, PartialEq)]
struct TableProps {
    headings: Vec<String>,
    numbers: usize,
    rows: Vec<Vec<String>>,
}

#[component]
fn Table(TableProps { headings, numbers, rows }: &TableProps) -> Html {
    let (limit, more) = use_limit(ROWS);
    let class = |column: usize| classes!((column >= *numbers).then_some("number"));
    let heading = |(column, text)| html! { <th scope="col" class={class(column)}>{ text }</th> };
    let cell = |(column, text)| html! { <td class={class(column)} dir="auto">{ text }</td> };
    let row = |cells: &Vec<String>| html! { <tr>{ for cells.iter().cloned().enumerate().map(cell) }</tr> };
    html! {
        <>
            <div class="sheet" tabindex="0" role="group" aria-label={headings[0].clone()}>
                <table>
                    <thead><tr>{ for headings.iter().enumerate().map(heading) }</tr></thead>
                    <tbody>{ for rows.iter().take(limit).map(row) }</tbody>
                </table>
            </div>
            if limit < rows.len() { { more } }
        </>
    }
}
