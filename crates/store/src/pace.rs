//! Long work on the page's thread, in slices that leave room for input and drawing.

use js_sys::{Date, Promise};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::MessageChannel;

const SLICE_MS: f64 = 12.0;

/// When the slice under way began.
pub struct Pace(f64);

impl Pace {
    pub fn start() -> Self {
        Self(Date::now())
    }

    pub fn is_due(&self) -> bool {
        Date::now() - self.0 > SLICE_MS
    }

    /// Lets other events run, if the slice is used up.
    pub async fn keep(&mut self) {
        if self.is_due() {
            // Without the pause the work only holds the page up for longer.
            let _ = next_task().await;
            *self = Self::start();
        }
    }
}

/// By a message, since a timer takes 4 ms, and a second in a hidden tab.
async fn next_task() -> Result<(), JsValue> {
    let channel = MessageChannel::new()?;
    let arrived = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    channel.port2().post_message(&JsValue::NULL)?;
    JsFuture::from(arrived).await?;
    channel.port1().close();
    Ok(())
}
