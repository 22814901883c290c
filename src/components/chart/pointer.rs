//! A drawn chart, and the mark that the pointer or the arrow keys are on.

use std::ops::Range;
use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::Mark;
use super::canvas::{Drawing, Spot};

/// How far from a mark the pointer still means it, in pixels.
const REACH: i32 = 24;

#[derive(Properties)]
pub(super) struct Props {
    pub title: AttrValue,
    pub drawing: Rc<Drawing>,
    pub on_pick: Option<Callback<Mark>>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.drawing, &other.drawing) && self.on_pick == other.on_pick
    }
}

#[component]
pub(super) fn Pointer(Props { title, drawing, on_pick }: &Props) -> Html {
    let (node, current) = (use_node_ref(), use_state_eq(|| None::<usize>));
    let under = {
        let (node, drawing) = (node.clone(), Rc::clone(drawing));
        move |event: &MouseEvent| {
            let corner = node.cast::<Element>()?.get_bounding_client_rect();
            let (x, y) = (corner.left() as i32, corner.top() as i32);
            nearest(&drawing.spots, event.client_x() - x, event.client_y() - y)
        }
    };
    // The arrow keys go on from here when the focus comes back.
    let picked = use_mut_ref(|| None);
    let pick = {
        let (drawing, on_pick, picked) = (Rc::clone(drawing), on_pick.clone(), picked.clone());
        move |spot: Option<usize>| {
            picked.replace(spot);
            if let (Some(spot), Some(on_pick)) =
                (spot.and_then(|at| drawing.spots.get(at)), &on_pick)
            {
                on_pick.emit(spot.mark);
            }
        }
    };
    let onkeydown = {
        let (current, pick, last) = (current.clone(), pick.clone(), drawing.spots.len().max(1) - 1);
        move |event: KeyboardEvent| {
            match event.key().as_str() {
                "ArrowDown" | "ArrowRight" => {
                    current.set(Some(current.map_or(0, |at| last.min(at + 1))))
                }
                "ArrowUp" | "ArrowLeft" => {
                    current.set(Some(current.map_or(0, |at| at.saturating_sub(1))))
                }
                "Enter" => pick(*current),
                _ => return,
            }
            event.prevent_default();
            event.stop_propagation();
        }
    };
    let onmousemove = {
        let (current, under) = (current.setter(), under.clone());
        move |event| current.set(under(&event))
    };
    let onfocus = {
        let current = current.clone();
        move |_| current.set(current.or(picked.take()))
    };
    let leave = Callback::from({
        let current = current.setter();
        move |()| current.set(None)
    });
    let spot = current.and_then(|at| drawing.spots.get(at));
    let class = classes!("chart", (spot.is_some() && on_pick.is_some()).then_some("pickable"));
    html! {
        <div class="chart-frame">
            <div ref={node} {class} role="group" aria-label={title} tabindex={on_pick.is_some().then_some("0")}
                {onkeydown} {onmousemove} {onfocus} onclick={move |event| pick(under(&event))}
                onmouseleave={leave.reform(drop)} onblur={leave.reform(drop)}>
                <div aria-hidden="true">{ Html::from_html_unchecked(drawing.svg.clone()) }</div>
                <div aria-live="polite">{ for spot.map(|spot| tip(spot, drawing.width)) }</div>
            </div>
        </div>
    }
}

fn nearest(spots: &[Spot], x: i32, y: i32) -> Option<usize> {
    let outside = |range: &Range<i32>, at: i32| (range.start - at).max(at + 1 - range.end).max(0);
    let off_centre = |range: &Range<i32>, at: i32| (range.start + range.end - 2 * at).abs();
    let distances = spots.iter().enumerate().map(|(index, spot)| {
        let outside = outside(&spot.x, x) + outside(&spot.y, y);
        (outside, off_centre(&spot.x, x) + off_centre(&spot.y, y), index)
    });
    distances.min().filter(|nearest| nearest.0 <= REACH).map(|nearest| nearest.2)
}

/// An outline round a mark, with its values on the side that has more room.
fn tip(Spot { x, y, text, .. }: &Spot, width: i32) -> Html {
    let style =
        format!("left:{}px;top:{}px;width:{}px;height:{}px", x.start, y.start, x.len(), y.len());
    let class = classes!(
        "spot",
        (x.start + x.end >= width).then_some("right"),
        (y.start < 70).then_some("high")
    );
    html! { <div {class} {style}><span dir="auto">{ text }</span></div> }
}
