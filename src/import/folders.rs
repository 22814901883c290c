//! Dropped and chosen folders, as files that are named by their paths.

use js_sys::{Array, Function, Promise, Reflect};
use tagloom_engine::import::limits::FILES;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File};

// The File and Directory Entries API, with its callbacks as plain functions for promises to fill.
#[wasm_bindgen]
extern "C" {
    type Item;
    #[wasm_bindgen(method, js_name = webkitGetAsEntry)]
    fn entry(this: &Item) -> Option<Entry>;
    #[wasm_bindgen(method, js_name = getAsFile)]
    fn file(this: &Item) -> Option<File>;

    type Entry;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Entry) -> String;
    #[wasm_bindgen(method, getter, js_name = fullPath)]
    fn path(this: &Entry) -> String;
    #[wasm_bindgen(method, getter, js_name = isDirectory)]
    fn is_folder(this: &Entry) -> bool;
    #[wasm_bindgen(method, js_name = file)]
    fn open(this: &Entry, done: &Function, failed: &Function);
    #[wasm_bindgen(method, js_name = createReader)]
    fn lister(this: &Entry) -> Lister;

    type Lister;
    #[wasm_bindgen(method, js_name = readEntries)]
    fn list(this: &Lister, done: &Function, failed: &Function);
}

/// The files of a drop. The browser forgets them when the event ends, so this starts at once.
pub fn dropped(data: &DataTransfer) -> impl Future<Output = Result<Vec<File>, String>> + use<> {
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    let items = Array::from(&Reflect::get(data, &"items".into()).unwrap_or_default());
    for item in items.iter().map(JsCast::unchecked_into::<Item>) {
        match item.entry().filter(Entry::is_folder) {
            Some(folder) => folders.push(folder),
            None => files.extend(item.file()),
        }
    }
    async move {
        while let Some(folder) = folders.pop() {
            let unreadable = |_| t!("import-folder-unreadable", name = folder.name());
            add_folder(&folder, &mut files, &mut folders).await.map_err(unreadable)?;
            if files.len() + folders.len() > FILES {
                return Err(t!("read-too-many-files", files = FILES));
            }
        }
        if files.is_empty() {
            return Err(t!("import-folder-empty"));
        }
        files.sort_by_cached_key(File::name);
        Ok(files)
    }
}

async fn add_folder(
    folder: &Entry,
    files: &mut Vec<File>,
    folders: &mut Vec<Entry>,
) -> Result<(), JsValue> {
    let lister = folder.lister();
    while files.len() <= FILES {
        // Entries come in batches, and an empty one is the last.
        let batch = Promise::new(&mut |done, failed| lister.list(&done, &failed));
        let batch = Array::from(&JsFuture::from(batch).await?);
        if batch.length() == 0 {
            break;
        }
        let entries = batch.iter().map(JsCast::unchecked_into::<Entry>);
        let (inner, own): (Vec<_>, Vec<_>) =
            entries.filter(|entry| !entry.name().starts_with('.')).partition(Entry::is_folder);
        folders.extend(inner);
        let opening =
            own.iter().map(|entry| Promise::new(&mut |done, failed| entry.open(&done, &failed)));
        let opened = Array::from(&JsFuture::from(Promise::all(&opening.collect::<Array>())).await?);
        files.extend(
            own.iter()
                .zip(opened)
                .map(|(entry, file)| renamed(file.unchecked_into(), &entry.path())),
        );
    }
    Ok(())
}

/// A file of a chosen folder under its path, and any other as it is.
pub fn with_relative_path(file: File) -> File {
    let path = Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|it| it.as_string());
    match path.filter(|path| !path.is_empty()) {
        Some(path) => renamed(file, &path),
        None => file,
    }
}

/// A new handle on the same bytes.
fn renamed(file: File, path: &str) -> File {
    File::new_with_blob_sequence(&Array::of1(&file), path.trim_start_matches('/')).unwrap_or(file)
}
