//! Edits that reach documents which are not in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tagloom_doc::{DocumentId, Mark};
use tagloom_formats::stored::Opened;

use crate::app::App;

impl App {
    /// Reads the documents that some marks are in, and applies the marks as one step of undo. Says
    /// how many sentences changed.
    pub async fn edit_across(&self, marks: Vec<Mark>) -> Result<usize, String> {
        let needed: BTreeSet<DocumentId> = marks.iter().map(|mark| mark.document).collect();
        let (source, labels) = {
            let state = self.state();
            (state.session.source(), Arc::clone(state.editor().labels()))
        };
        let is_in_memory = |id| self.state().editor().project().document(id).is_some();
        let mut read = BTreeMap::new();
        // Again, because one that was in memory may have been let go while others were read.
        while needed.iter().any(|id| !read.contains_key(id) && !is_in_memory(*id)) {
            for &id in &needed {
                if !read.contains_key(&id) && !is_in_memory(id) {
                    let opened = tagloom_store::read_document(&source, id, &labels).await;
                    read.insert(id, opened.map_err(|error| error.to_string())?);
                }
            }
        }
        let mut is_open = false;
        self.update_session(&source.lease, |session| {
            is_open = true;
            for (id, Opened { value, damage }) in read {
                session.note_damage(damage);
                session.editor.hold(id, value);
            }
        });
        let marked = is_open.then(|| self.try_edit(|editor| Ok(editor.mark(&marks))));
        Ok(marked.flatten().unwrap_or(0))
    }
}
