//! Places in context, to tick and label in one step.

use std::rc::Rc;

use tagloom_doc::{LabelId, Layer, Mark};
use tagloom_engine::review::{Found, MAX_PLACES, Place};
use yew::prelude::*;

use crate::app::use_app;
use crate::components::{Checkbox, ExcerptRow, Excerpts, changing, dom};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub found: Rc<Found>,
    pub layer: Layer,
    /// What they are to get. `None` takes their label off.
    pub label: Option<LabelId>,
    /// The places that a person has decided start unticked, and the button has the focus.
    #[prop_or_default]
    pub spares_decided: bool,
    /// Controls beside the button.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn PlaceList(&Props { ref found, layer, label, spares_decided, ref children }: &Props) -> Html {
    let app = use_app();
    let at_first = |place: &Place| !(spares_decided && place.is_decided);
    let ticked = use_state(|| found.places.iter().map(at_first).collect::<Vec<_>>());
    let button = use_node_ref();
    use_effect_with(button.clone(), move |button| {
        button.cast().iter().filter(|_| spares_decided).for_each(dom::focus);
    });
    let state = app.state();
    let labels = state.editor().labels();
    let row = |(index, place): (usize, &Place)| {
        let excerpt = place.excerpt.clone()?;
        let now = match place.label.map(|label| labels.name(label)) {
            Some(label) if place.is_decided => t!("review-is-labelled", label),
            Some(label) => t!("review-is-suggested", label),
            None if place.is_decided => t!("review-is-outside"),
            None => String::new(),
        };
        let on_change = changing(&ticked, move |ticked: &mut Vec<bool>, on| ticked[index] = on);
        Some(ExcerptRow {
            hue: place.label.map(|label| labels[label].hue),
            lead: html! { <Checkbox checked={ticked[index]} {on_change}><span class="unseen">{ t!("review-tick", number = index + 1) }</span></Checkbox> },
            note: html! { <span>{ now }</span> },
            ..excerpt.into()
        })
    };
    let rows: Vec<_> = found.places.iter().enumerate().map_while(row).collect();
    let (count, unlisted) =
        (ticked.iter().filter(|on| **on).count(), found.places.len() - rows.len());
    let apply = app.on({
        let (found, ticked) = (Rc::clone(found), ticked.clone());
        move |app| {
            let chosen = found.places.iter().zip(ticked.iter()).filter(|(_, on)| **on);
            let mark = |(place, _): (&Place, _)| Mark {
                document: place.document,
                layer,
                range: place.range,
                label,
            };
            let marks = chosen.map(mark).collect();
            app.close_dialog();
            app.spawn(async |app| {
                let count = app.edit_across(marks).await?;
                app.offer_undo(t!("review-changed", sentences = t!("common-sentences", count)));
                Ok(())
            });
        }
    });
    html! {
        <>
            <div class="actions">
                <span class="grow">
                    <Checkbox checked={count == ticked.len()} on_change={changing(&ticked, |ticked: &mut Vec<bool>, on| ticked.fill(on))}>
                        { t!("review-all-places", count = ticked.len()) }
                    </Checkbox>
                </span>
                { children.clone() }
                <button ref={button} class="primary" disabled={count == 0} onclick={apply}>
                    { if label.is_some() { t!("review-label-places", count) } else { t!("review-clear-places", count) } }
                </button>
            </div>
            <div class="panel listed"><Excerpts {rows} {layer} /></div>
            if unlisted > 0 {
                <p class="muted">{ t!("review-unlisted", count = unlisted) }</p>
            }
            if found.cut_short {
                <p class="muted">{ t!("review-cut-short", count = MAX_PLACES) }</p>
            }
        </>
    }
}
