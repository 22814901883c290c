//! Files that are fetched from the site when they are first needed, and then kept.

use std::fmt;

use anyhow::Result;
use js_sys::Uint8Array;
use sha2::{Digest, Sha256};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Cache, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCache, RequestInit,
    Response,
};

use crate::{Task, scope};

/// The service worker renews what is here when the site is updated, and drops what is outdated.
const CACHE: &str = "tagloom-packs";

#[wasm_bindgen]
extern "C" {
    /// The start of the SHA-256 of this build's pack. static/scripts/worker.js defines it.
    #[wasm_bindgen(js_name = packDigest)]
    fn pack_digest(path: &str) -> String;
}

/// A failure that trying again may mend.
#[derive(Debug)]
pub struct NotDownloaded(String);

impl fmt::Display for NotDownloaded {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for NotDownloaded {}

/// What `read` makes of the file at `path`, which messages call `title`. Only this build's file is
/// used or kept, and a kept one that `read` refuses is fetched again.
pub async fn load<T, E: fmt::Display>(
    path: &str,
    title: &str,
    task: Option<&Task>,
    read: impl Fn(&[u8]) -> Result<T, E>,
) -> Result<T> {
    let tell = |step: &str, share| task.into_iter().for_each(|task| task.progress(step, share));
    let digest = pack_digest(path);
    // This worker's script is one folder down in the site.
    let key = format!("../{path}?{digest}");
    let loading = t!("language-loading", title);
    tell(&loading, None);
    if let Some(value) = kept(&key).await.ok().and_then(|bytes| read(&bytes).ok()) {
        return Ok(value);
    }
    let downloading = t!("language-downloading", title);
    tell(&downloading, None);
    let bytes = download(&key, |share| tell(&downloading, Some(share))).await;
    let mut bytes = bytes.map_err(|_| NotDownloaded(t!("language-not-downloaded", title)))?;
    tell(&loading, None);
    let value = match format!("{:x}", Sha256::digest(&bytes)).starts_with(&digest) {
        true => read(&bytes).map_err(|why| why.to_string()),
        false => Err(t!("language-other-version")),
    };
    let value = value.map_err(|why| NotDownloaded(t!("language-unreadable", title, why)))?;
    // A browser with no room for it downloads it again next time.
    let _ = keep(&key, &mut bytes).await;
    Ok(value)
}

async fn cache() -> Result<Cache, JsValue> {
    Ok(JsFuture::from(scope().caches()?.open(CACHE)).await?.unchecked_into())
}

async fn kept(key: &str) -> Result<Vec<u8>, JsValue> {
    let response: Response =
        JsFuture::from(cache().await?.match_with_str(key)).await?.dyn_into()?;
    Ok(Uint8Array::new(&JsFuture::from(response.array_buffer()?).await?).to_vec())
}

async fn keep(key: &str, bytes: &mut [u8]) -> Result<JsValue, JsValue> {
    let response = Response::new_with_opt_u8_array(Some(bytes))?;
    JsFuture::from(cache().await?.put_with_str(key, &response)).await
}

async fn download(path: &str, progress: impl Fn(f32)) -> Result<Vec<u8>, JsValue> {
    let options = RequestInit::new();
    options.set_cache(RequestCache::NoCache);
    let response = JsFuture::from(scope().fetch_with_str_and_init(path, &options)).await?;
    let response: Response = response.unchecked_into();
    let body = response.body().filter(|_| response.ok()).ok_or(response.status())?;
    let length = response.headers().get("Content-Length")?.and_then(|it| it.parse::<f32>().ok());
    let (reader, mut bytes) = (ReadableStreamDefaultReader::new(&body)?, Vec::new());
    loop {
        let read: ReadableStreamReadResult = JsFuture::from(reader.read()).await?.unchecked_into();
        if read.get_done() == Some(true) {
            return Ok(bytes);
        }
        bytes.extend(read.get_value().unchecked_into::<Uint8Array>().to_vec());
        if let Some(length) = length {
            progress((bytes.len() as f32 / length).min(1.0));
        }
    }
}
