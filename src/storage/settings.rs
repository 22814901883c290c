//! Preferences and bookmarks, in web storage. Losing them costs no work, so failures are ignored.

use gloo::utils::window;
use js_sys::JSON;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tagloom_doc::Layer;
use tagloom_doc::iob::Scheme;
use tagloom_editor::Place;
use tagloom_engine::export::Format;
use web_sys::Storage;

use crate::app::App;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TreeMode {
    #[default]
    Chunks,
    Entities,
    Both,
    Hidden,
}

impl TreeMode {
    pub fn layers(self) -> &'static [Layer] {
        match self {
            Self::Chunks => &[Layer::Chunk],
            Self::Entities => &[Layer::Entity],
            Self::Both => &[Layer::Chunk, Layer::Entity],
            Self::Hidden => &[],
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub tree: TreeMode,
    pub scheme: Scheme,
    pub table: bool,
    /// The open sentence shows the tags of the active layer alone.
    pub one_row: bool,
    /// That of the last download.
    pub export_format: Option<Format>,
    /// Confirming goes on to the most useful sentence, not the next one.
    pub useful_first: bool,
    /// Edits since the last backup, or since the user put one off.
    pub edits_at_risk: u32,
}

impl Settings {
    pub fn load() -> Self {
        read(local(), "settings").unwrap_or_default()
    }
}

impl App {
    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) {
        self.update(|state| {
            state.actions += 1;
            change(&mut state.settings);
            write(local(), "settings", &state.settings);
        });
    }
}

pub(super) fn place(project: &str) -> Place {
    read(local(), &format!("place/{project}")).unwrap_or_default()
}

pub(super) fn remember_place(project: &str, place: Place) {
    write(local(), &format!("place/{project}"), &place);
}

/// The project that this tab last had open, or else any tab.
pub fn last_project() -> Option<String> {
    read(session(), "project").or_else(|| read(local(), "project"))
}

pub(super) fn remember_project(project: &str) {
    for storage in [session(), local()] {
        write(storage, "project", &project);
    }
}

/// The tag of the language that the user chose for the interface.
pub fn language() -> Option<String> {
    read(local(), "language")
}

pub fn remember_language(tag: &str) {
    write(local(), "language", &tag);
}

// Not gloo's storage, which panics where the browser blocks it.
fn local() -> Option<Storage> {
    window().local_storage().ok()?
}

fn session() -> Option<Storage> {
    window().session_storage().ok()?
}

fn read<T: DeserializeOwned>(storage: Option<Storage>, key: &str) -> Option<T> {
    let json = storage?.get_item(&format!("tagloom/{key}")).ok()??;
    serde_wasm_bindgen::from_value(JSON::parse(&json).ok()?).ok()
}

fn write(storage: Option<Storage>, key: &str, value: &impl Serialize) {
    let json =
        serde_wasm_bindgen::to_value(value).ok().and_then(|value| JSON::stringify(&value).ok());
    if let (Some(storage), Some(json)) = (storage, json) {
        let _ = storage.set_item(&format!("tagloom/{key}"), &String::from(json));
    }
}
