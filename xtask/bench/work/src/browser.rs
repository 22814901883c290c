//! The entry point that `browser.mjs` calls.

use wasm_bindgen::prelude::*;

/// The worker's own.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = threadSeconds)]
    fn now() -> f64;
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Job {
    files: Vec<Vec<u8>>,
}

#[wasm_bindgen]
impl Job {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add_file(&mut self, bytes: Vec<u8>) {
        self.files.push(bytes);
    }

    /// The outcome, as JSON.
    pub fn run(&self, name: &str) -> Result<String, JsError> {
        let outcome = crate::run(name, &self.files, &now);
        let mut outcome = outcome.map_err(|error| JsError::new(&format!("{error:#}")))?;
        // It never shrinks, so this is its peak.
        let memory = std::arch::wasm32::memory_size::<0>() as f64 * 65536.0;
        outcome.figures.insert("memory".to_owned(), memory);
        Ok(serde_json::to_string(&outcome)?)
    }
}
