//! Edits that reach documents which are not in memory.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use tagloom_doc::{DocumentId, Mark};
use tagloom_editor::Editor;
use tagloom_formats::stored::Opened;

use crate::app::App;

/// So many are read in a moment, and need no dialog.
const FEW_DOCUMENTS: usize = 20;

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
        let is_long = needed.len() > FEW_DOCUMENTS;
        if is_long {
            self.show_wait(Some(t!("storage-changing")));
        }
        // Again, because one that was in memory may have been let go while others were read.
        let outcome = loop {
            let unread = needed.iter().filter(|id| !read.contains_key(*id) && !is_in_memory(**id));
            let unread: Vec<_> = unread.copied().collect();
            match tagloom_store::read_documents(&source, &unread, &labels).await {
                Ok(documents) if !unread.is_empty() => {
                    read.extend(unread.into_iter().zip(documents))
                }
                outcome => break outcome,
            }
        };
        if is_long {
            self.show_wait(None);
        }
        outcome.map_err(|error| error.to_string())?;
        let mut is_open = false;
        self.update_session(&source.lease, |session| {
            is_open = true;
            for (id, Opened { value, damage }) in read {
                session.note_damage(damage);
                session.editor.hold(id, value);
            }
        });
        let count = Rc::new(Cell::new(0));
        let counted = Rc::clone(&count);
        let mark = |editor: &mut Editor| {
            editor.mark(&marks, move |more| counted.set(counted.get() + more));
            Ok(())
        };
        if is_open && self.try_edit(mark).is_some() {
            self.wait_while(|app| app.state().session.is_held).await;
        }
        Ok(count.get())
    }
}
