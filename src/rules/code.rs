//! A box for a rule's text, which marks places in it and lists its problems.

use std::ops::Range;

use tagloom_engine::rules::Problem;
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

const MAX_LISTED: usize = 8;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: AttrValue,
    pub text: AttrValue,
    pub on_input: Callback<String>,
    #[prop_or_default]
    pub problems: Vec<Problem>,
    /// The rule that a grammar has been stepped to.
    #[prop_or_default]
    pub current: Option<Range<usize>>,
}

#[component]
pub fn Code(props: &Props) -> Html {
    let (node, text) = (use_node_ref(), &props.text);
    let oninput = props
        .on_input
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    let problems = &props.problems[..props.problems.len().min(MAX_LISTED)];
    let class = |problem: &Problem| if problem.is_error { "error" } else { "hint" };
    let marks = problems.iter().map(|problem| (problem.at.clone(), class(problem)));
    let marks = marks.chain(props.current.clone().map(|rule| (rule, "current"))).collect();
    let item = |problem: &Problem| {
        let units =
            |at| text.get(..at).map_or(0, |before: &str| before.encode_utf16().count() as u32);
        let (node, start, end) = (node.clone(), units(problem.at.start), units(problem.at.end));
        let onclick = move |_| {
            let area =
                node.get().expect("the box is rendered").unchecked_into::<HtmlTextAreaElement>();
            let _ = area.focus().and_then(|()| area.set_selection_range(start, end));
        };
        let (line, column) = problem.line_and_column(text);
        html! {
            <li class={class(problem)}>
                if problem.at != (0..0) {
                    <button class="link" {onclick}>{ t!("rules-place", line, column) }</button>
                }
                { &problem.message }
            </li>
        }
    };
    let is_invalid = problems.iter().any(|problem| problem.is_error);
    html! {
        <>
            <div class="rule-text">
                // The same text lies under the box, unseen but for its marks, and sets the box's height.
                <div>
                    <pre aria-hidden="true">{ marked(text, marks) }</pre>
                    <textarea ref={&node} value={text} aria-label={&props.label} aria-invalid={is_invalid.to_string()}
                        spellcheck="false" autocapitalize="off" autocomplete="off" {oninput} />
                </div>
            </div>
            <div role="status"><ul class="problems">{ for problems.iter().map(item) }</ul></div>
        </>
    }
}

/// A mark that overlaps an earlier one, or that is for an older text and no longer fits, is left out.
fn marked(text: &str, mut marks: Vec<(Range<usize>, &'static str)>) -> Html {
    marks.sort_by_key(|(range, _)| range.start);
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (range, class) in marks.into_iter().filter(|(range, _)| *range != (0..0)) {
        if let (Some(before), Some(inside)) = (text.get(done..range.start), text.get(range.clone()))
        {
            pieces.push(html! { <>{ before }<mark {class}>{ inside }</mark></> });
            done = range.end;
        }
    }
    html! { <>{ for pieces }{ &text[done..] }{ "\n" }</> }
}
