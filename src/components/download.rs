//! Handing files to the user.

use gloo::file::ObjectUrl;
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use js_sys::Promise;
use tagloom_formats::Sheet;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, CanvasRenderingContext2d, HtmlAnchorElement, HtmlCanvasElement, HtmlImageElement,
};

const SVG_TYPE: &str = "image/svg+xml";
/// Long enough for the browser to have started reading the file.
const URL_LIFETIME_MS: u32 = 60_000;
/// Under the limit on a canvas's side in every browser.
const MAX_PNG_SIDE: f64 = 16_000.0;

/// Downloads a file. `name` may be any text of the user's: only its letters and digits are kept.
pub fn save(name: &str, extension: &str, file: &Blob) {
    let words: Vec<_> = name
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    let stem: String = if words.is_empty() {
        "tagloom".to_owned()
    } else {
        words.join("-").chars().take(60).collect()
    };
    let url = ObjectUrl::from(file.clone());
    let link: HtmlAnchorElement = create("a");
    link.set_href(&url);
    link.set_download(&format!("{stem}.{extension}"));
    link.click();
    Timeout::new(URL_LIFETIME_MS, move || drop(url)).forget();
}

pub fn save_text(name: &str, text: &str) {
    save(name, "txt", &blob(text, "text/plain"));
}

pub fn save_csv(name: &str, sheet: Sheet) {
    save(name, "csv", &blob(&String::from_utf8_lossy(&sheet.into_bytes()), "text/csv"));
}

pub fn save_svg(name: &str, svg: &str) {
    save(name, "svg", &blob(svg, SVG_TYPE));
}

/// Downloads a picture of an SVG, at twice its size so that it stays sharp.
pub async fn save_png(name: &str, svg: &str) -> Result<(), String> {
    let png = rasterise(svg).await.map_err(|_| t!("common-no-png"))?;
    save(name, "png", &png);
    Ok(())
}

async fn rasterise(svg: &str) -> Result<Blob, JsValue> {
    let (url, image) = (ObjectUrl::from(blob(svg, SVG_TYPE)), HtmlImageElement::new()?);
    image.set_src(&url);
    JsFuture::from(image.decode()).await?;
    let (width, height) = (f64::from(image.natural_width()), f64::from(image.natural_height()));
    let scale = (MAX_PNG_SIDE / width.max(height)).min(2.0);
    let (canvas, context) = canvas();
    canvas.set_width((width * scale) as u32);
    canvas.set_height((height * scale) as u32);
    context.draw_image_with_html_image_element_and_dw_and_dh(
        &image,
        0.0,
        0.0,
        width * scale,
        height * scale,
    )?;
    let png = Promise::new(&mut |resolve, reject| {
        if let Err(error) = canvas.to_blob(&resolve) {
            let _ = reject.call1(&JsValue::NULL, &error);
        }
    });
    JsFuture::from(png).await?.dyn_into()
}

pub fn canvas() -> (HtmlCanvasElement, CanvasRenderingContext2d) {
    let canvas: HtmlCanvasElement = create("canvas");
    let context = canvas.get_context("2d").ok().flatten().expect("a new canvas has a 2D context");
    (canvas, context.unchecked_into())
}

fn blob(text: &str, mime_type: &str) -> Blob {
    gloo::file::Blob::new_with_options(text, Some(mime_type)).into()
}

fn create<T: JsCast>(tag: &str) -> T {
    document().create_element(tag).expect("a valid tag").unchecked_into()
}
