//! A scrolling list that keeps in the page only the rows near the viewport, so that drawing it
//! costs the same at any length.
//!
//! Spacers of an estimated height stand for the other rows. Whenever the rows in the page change,
//! one of them is pinned to where it was on screen, so a wrong estimate never shows as a jump.

use std::ops::Range;

use gloo::utils::window;
use web_sys::Element;
use yew::prelude::*;

use super::dom;

/// How far beyond the viewport rows are kept, in pixels.
const MARGIN: f64 = 240.0;
/// How far below the top a revealed row comes to rest, so that what led up to it shows.
const RESTING_OFFSET: f64 = 124.0;

/// A row to bring into view, and inside it the element of class `cursor`.
#[derive(Clone, Copy, PartialEq)]
pub struct Reveal {
    pub row: usize,
    /// Changes each time that it should be brought into view.
    pub serial: u64,
    /// Leave the row where it is if it can be seen, as after a click on it.
    pub in_place: bool,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub count: usize,
    /// A row's height or less, in pixels.
    pub min_height: Callback<usize, f64>,
    pub mean_height: f64,
    pub row: Callback<usize, Html>,
    #[prop_or_default]
    pub reveal: Option<Reveal>,
    #[prop_or_default]
    pub class: Classes,
}

/// A row, and how far its top is below the top of the viewport.
#[derive(Clone, Copy, Default)]
struct Pin {
    row: usize,
    offset: f64,
}

#[derive(Default)]
struct Scroll {
    pin: Pin,
    rows: Range<usize>,
    revealed: Option<Reveal>,
    /// What the next effect has to do.
    restore_pin: bool,
    show_cursor: bool,
}

#[component]
pub fn VirtualList(props: &Props) -> Html {
    let (node, redraw) = (use_node_ref(), use_force_update());
    let scroll = use_mut_ref(Scroll::default);
    let rows = {
        let mut scroll = scroll.borrow_mut();
        if let Some(reveal) = props.reveal.filter(|&reveal| Some(reveal) != scroll.revealed) {
            if scroll.revealed.is_none_or(|last| last.row != reveal.row)
                || !scroll.rows.contains(&reveal.row)
            {
                let offset = node
                    .cast::<Element>()
                    .filter(|_| reveal.in_place)
                    .and_then(|list| offset_of(&list, reveal.row));
                scroll.pin = Pin { row: reveal.row, offset: offset.unwrap_or(RESTING_OFFSET) };
                scroll.restore_pin = true;
            }
            (scroll.revealed, scroll.show_cursor) = (Some(reveal), true);
        }
        scroll.rows = rows_around(scroll.pin, props.count, &props.min_height);
        scroll.rows.clone()
    };
    use_effect({
        let (node, scroll) = (node.clone(), scroll.clone());
        move || {
            node.cast::<Element>().iter().for_each(|list| settle(list, &mut scroll.borrow_mut()))
        }
    });
    let onscroll = {
        let (count, mean, min_height) = (props.count, props.mean_height, props.min_height.clone());
        move |event: Event| {
            let mut scroll = scroll.borrow_mut();
            let list: Element = event.target_unchecked_into();
            if !runs_short(&list, &scroll.rows, count) {
                return;
            }
            let pin = top_row(&list, &scroll.rows, mean);
            let (needed, kept) = (rows_around(pin, count, &min_height), &scroll.rows);
            if needed.start < kept.start || needed.end > kept.end {
                (scroll.pin, scroll.restore_pin) = (pin, true);
                redraw.force_update();
            }
        }
    };
    // The revealed row keeps one key, so that its elements are changed and not made anew.
    let key =
        |row| if props.reveal.is_some_and(|reveal| reveal.row == row) { usize::MAX } else { row };
    let item = |row: usize| html! { <div key={key(row)} data-row={row.to_string()}>{ props.row.emit(row) }</div> };
    let spacer = |rows: usize| format!("height:{:.0}px", rows as f64 * props.mean_height);
    html! {
        <div ref={node} class={classes!("virtual", props.class.clone())} tabindex="0" {onscroll}>
            <div style={spacer(rows.start)} />
            <div>{ for rows.clone().map(item) }</div>
            <div style={spacer(props.count - rows.end)} />
        </div>
    }
}

/// The rows that fill the viewport and its margins.
fn rows_around(pin: Pin, count: usize, min_height: &Callback<usize, f64>) -> Range<usize> {
    let viewport =
        window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default();
    let fitting = |rows: &mut dyn Iterator<Item = usize>, mut room: f64| {
        rows.take_while(|&row| {
            let fits = room > 0.0;
            room -= min_height.emit(row);
            fits
        })
        .count()
    };
    let row = pin.row.min(count.saturating_sub(1));
    let above = fitting(&mut (0..row).rev(), pin.offset.max(0.0) + MARGIN);
    row - above..row + fitting(&mut (row..count), viewport - pin.offset.min(0.0) + MARGIN)
}

fn offset_of(list: &Element, row: usize) -> Option<f64> {
    let element = list.query_selector(&format!("[data-row=\"{row}\"]")).ok()??;
    Some(element.get_bounding_client_rect().top() - list.get_bounding_client_rect().top())
}

/// The top and bottom of the rows in the page, from the top of the viewport.
fn extent(list: &Element) -> Option<(f64, f64)> {
    let (rows, top) = (
        list.children().item(1)?.get_bounding_client_rect(),
        list.get_bounding_client_rect().top(),
    );
    Some((rows.top() - top, rows.bottom() - top))
}

/// Whether a spacer is about to come into view.
fn runs_short(list: &Element, rows: &Range<usize>, count: usize) -> bool {
    let (top, bottom) = extent(list).unwrap_or_default();
    (rows.start > 0 && top > -MARGIN / 2.0)
        || (rows.end < count && bottom < f64::from(list.client_height()) + MARGIN / 2.0)
}

/// The first row in view. Where only a spacer shows, it is estimated.
fn top_row(list: &Element, rows: &Range<usize>, mean_height: f64) -> Pin {
    let (top, bottom) = extent(list).unwrap_or_default();
    if top > f64::from(list.client_height()) {
        return Pin { row: (f64::from(list.scroll_top()) / mean_height) as usize, offset: 0.0 };
    }
    if bottom < 0.0 {
        return Pin { row: rows.end + (-bottom / mean_height) as usize, offset: 0.0 };
    }
    let pins = rows.clone().filter_map(|row| Some(Pin { row, offset: offset_of(list, row)? }));
    pins.reduce(|above, pin| if pin.offset <= 0.0 { pin } else { above }).unwrap_or_default()
}

fn settle(list: &Element, scroll: &mut Scroll) {
    if std::mem::take(&mut scroll.restore_pin)
        && let Some(offset) = offset_of(list, scroll.pin.row)
    {
        list.set_scroll_top(list.scroll_top() + (offset - scroll.pin.offset).round() as i32);
    }
    if std::mem::take(&mut scroll.show_cursor) {
        let row = scroll.revealed.and_then(|reveal| {
            list.query_selector(&format!("[data-row=\"{}\"]", reveal.row)).ok()?
        });
        let whole = row.filter(|row| row.client_height() < list.client_height());
        whole
            .or_else(|| list.query_selector(".cursor").ok()?)
            .iter()
            .for_each(dom::scroll_into_view);
    }
}
