//! Draws pasted bracketed trees.

use std::rc::Rc;

use tagloom_engine::rules::Problem;
use tagloom_formats::{Fault, Outline};
use tagloom_i18n::Language;
use yew::prelude::*;

use super::code::Code;
use super::drawing::Drawing;
use super::{arranging, language};
use crate::app::use_app;
use crate::components::download;

/// The trees are read and drawn at every key, on the page's own thread.
const MAX_BYTES: usize = 100_000;
const MAX_DRAWN: usize = 50;

#[component]
pub fn Viewer() -> Html {
    let app = use_app();
    let example = match language(&app.state()) {
        Language::English => {
            "(S\n  (NP (DT The) (JJ old) (NN ship))\n  (VP (VBD left)\n    (PP (IN for) (NP (NNP Busan)))))\n"
        }
        Language::Japanese => {
            "(S\n  (PP (NP (形容詞 古い) (名詞 船)) (助詞 が))\n  (VP (PP (名詞 港) (助詞 を)) (動詞 出る)))\n"
        }
    };
    let text = app.state().rules.trees.clone().unwrap_or_else(|| example.to_owned());
    let (mut outlines, mut problems) = (Vec::new(), Vec::new());
    if text.len() > MAX_BYTES {
        problems.push(Problem::error(0..0, t!("rules-trees-too-long", limit = MAX_BYTES / 1000)));
    } else {
        for tree in Outline::read_all(&text) {
            outlines
                .extend(tree.map(Rc::new).map_err(|fault| problems.push(located(&text, fault))));
        }
    }
    let figure = |outline: &Rc<Outline>| {
        let svg = |outline: &Outline, is_for_file| {
            Drawing { outline, wrong: &[], new: &[], room: None }.svg(is_for_file)
        };
        let (for_svg, for_png) = (Rc::clone(outline), Rc::clone(outline));
        let save_png = app.on(move |app| {
            let svg = svg(&for_png, true);
            app.spawn(async move |_| download::save_png("tree", &svg).await);
        });
        html! {
            <li class="panel">
                <div class="tree" tabindex="0">{ Html::from_html_unchecked(svg(outline, false).into()) }</div>
                <div class="actions">
                    <button onclick={move |_| download::save_svg("tree", &svg(&for_svg, true))}>{ t!("common-save-svg") }</button>
                    <button onclick={save_png}>{ t!("common-save-png") }</button>
                </div>
            </li>
        }
    };
    html! {
        <div class="workbench">
            <section>
                <p class="muted">{ t!("rules-about-viewer") }</p>
                <Code label={t!("rules-bracketed")} {text} {problems} on_input={arranging(&app, |desk, text| desk.trees = Some(text))} />
            </section>
            <section aria-label={t!("rules-trees")}>
                if outlines.len() > MAX_DRAWN {
                    <p class="muted">{ t!("rules-first-trees", shown = MAX_DRAWN, count = outlines.len()) }</p>
                }
                <ul class="trees">{ for outlines.iter().take(MAX_DRAWN).map(figure) }</ul>
            </section>
        </div>
    }
}

fn located(text: &str, fault: Fault) -> Problem {
    let mut lines = text.split_inclusive('\n').map(str::len);
    let start: usize = lines.by_ref().take(fault.line.unwrap_or(1) - 1).sum();
    Problem::error(start..start + lines.next().unwrap_or(0), fault.message)
}
