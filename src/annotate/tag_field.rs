//! The field that a tag's cell becomes while the user types in it.

use tagloom_doc::iob::{Prefix, Tag};
use tagloom_editor::{Direction, completion};
use yew::prelude::*;

use super::{Mode, commands};
use crate::app::{App, use_app};
use crate::components::{Choice, Combobox};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub tier: usize,
    pub initial: AttrValue,
    pub current: AttrValue,
}

#[component]
pub fn TagField(props: &Props) -> Html {
    let (app, tier) = (use_app(), props.tier);
    let place = app.state().editor().place();
    // The focus also leaves when Tab has moved on to the next cell, which must stay open.
    let on_leave = app.on(move |app| {
        if matches!(app.state().mode, Mode::Cell { .. }) && app.state().editor().place() == place {
            close(app);
        }
    });
    let complete = Callback::from({
        let (app, current) = (app.clone(), props.current.clone());
        move |typed: String| {
            let mut choices = choices(&app, tier, &typed);
            // With nothing typed, Enter should change nothing.
            if typed.trim().is_empty() {
                choices.retain(|choice| choice.text != *current);
                let keep = app.on_event(move |app, onward| finish(app, tier, onward));
                choices.insert(
                    0,
                    Choice {
                        text: current.to_string(),
                        detail: t!("annotate-as-it-is"),
                        hue: None,
                        on_pick: keep,
                    },
                );
            }
            choices
        }
    });
    html! { <Combobox label={t!("annotate-tag")} initial={&props.initial} placeholder={&props.current} {complete} {on_leave} /> }
}

fn choices(app: &App, tier: usize, typed: &str) -> Vec<Choice> {
    let state = app.state();
    let (labels, layer) = (state.editor().labels(), state.editor().place().layer);
    let mut tags = completion::tags(labels, layer, state.settings.scheme, typed);
    tags.sort_by_key(|tag| matches!(*tag, Tag::Inside(_, label) if !state.editor().suits(label)));
    let tags = tags.into_iter().map(|tag| {
        let label = match tag {
            Tag::Inside(_, label) => Some(&labels[label]),
            Tag::Outside => None,
        };
        Choice {
            text: label.filter(|_| !layer.has_spans()).map_or_else(
                || tag.map(|id| labels.name(id)).to_string(),
                |label| label.name.clone(),
            ),
            detail: label.map_or_else(|| t!("annotate-outside"), |label| label.guideline.clone()),
            hue: label.map(|label| label.hue),
            on_pick: app.on_event(move |app, onward| {
                app.try_edit(|editor| editor.set_tag(tier, tag));
                finish(app, tier, onward);
            }),
        }
    });
    let new = match Tag::parse(typed.trim()) {
        Some(Tag::Inside(prefix, name)) if layer.has_spans() => Some((prefix, name)),
        _ => (!layer.has_spans()).then_some((Prefix::B, typed)),
    };
    let new = new.and_then(|(prefix, name)| {
        Some((prefix, labels.checked_name(layer.into(), name, None).ok()?))
    });
    let new = new.map(|(prefix, name)| Choice {
        text: typed.trim().to_owned(),
        detail: t!("annotate-as-new-label"),
        hue: None,
        on_pick: app.on_event(move |app, onward| {
            app.try_edit(|editor| {
                let label = editor.add_label(layer.into(), &name)?;
                editor.set_tag(tier, Tag::Inside(prefix, label))
            });
            finish(app, tier, onward);
        }),
    });
    tags.chain(new).collect()
}

fn finish(app: &App, tier: usize, onward: bool) {
    let before = app.state().editor().place();
    close(app);
    if onward {
        let is_table = app.state().settings.table;
        app.try_edit(|editor| {
            if is_table {
                editor.step_through(Direction::Forward)
            } else {
                editor.step(Direction::Forward)
            }
        });
        let after = app.state().editor().place();
        if after != before {
            commands::type_tag(app, if after.sentence == before.sentence { tier } else { 0 }, "");
        }
    }
}

fn close(app: &App) {
    app.update(|state| state.mode = Mode::Normal);
    super::focus_sentences();
}
