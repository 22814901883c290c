//! The built-in models, fetched from the site on first use.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use js_sys::{Promise, Uint8Array};
use tagloom_engine::English;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{RequestCache, RequestInit, Response};

thread_local! {
    /// Kept so that a job which comes during the download shares it.
    static DOWNLOAD: RefCell<Option<Promise>> = const { RefCell::new(None) };
    static ENGLISH: RefCell<Option<Rc<English>>> = const { RefCell::new(None) };
}

pub async fn english() -> Result<Rc<English>> {
    let loaded = || ENGLISH.with_borrow(Clone::clone);
    if let Some(english) = loaded() {
        return Ok(english);
    }
    let download = DOWNLOAD.with_borrow_mut(|download| {
        download.get_or_insert_with(|| future_to_promise(fetch("models/english.pack"))).clone()
    });
    let pack = JsFuture::from(download).await;
    // A failed download is tried again by the next job.
    DOWNLOAD.take();
    if let Some(english) = loaded() {
        return Ok(english);
    }
    let pack = pack.map_err(|_| {
        anyhow!("The English models could not be downloaded. Check the connection and try again.")
    })?;
    let english = English::from_pack(&Uint8Array::new(&pack).to_vec());
    let english =
        Rc::new(english.map_err(|error| anyhow!("The English models could not be read: {error}"))?);
    ENGLISH.set(Some(Rc::clone(&english)));
    Ok(english)
}

async fn fetch(path: &str) -> Result<JsValue, JsValue> {
    let options = RequestInit::new();
    // The browser keeps the file, and only asks the host whether it has changed.
    options.set_cache(RequestCache::NoCache);
    let response: Response = JsFuture::from(crate::scope().fetch_with_str_and_init(path, &options))
        .await?
        .unchecked_into();
    if !response.ok() {
        return Err(response.status().into());
    }
    JsFuture::from(response.array_buffer()?).await
}
