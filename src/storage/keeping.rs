//! Changing the values that a project keeps beside its documents. `Session::kept` reads them.

use tagloom_formats::stored::{Keepable, Writes};

use crate::app::App;

impl App {
    /// Keeps a value in the open project, in the place of any of its type and name.
    pub fn keep<T: Keepable>(&self, name: &str, value: &T) -> bool {
        self.change_kept(|writes| writes.keep(name, value))
    }

    /// Makes any number of calls to [`Writes::keep`] and [`Writes::discard`], all or none, and
    /// says which. They are saved as an edit is, but are no step of undo.
    pub fn change_kept(&self, change: impl FnOnce(&mut Writes)) -> bool {
        let mut writes = Writes::default();
        change(&mut writes);
        let outcome = self.update(|state| state.session.keep(writes));
        if self.state().session.saver.has_unsent() {
            self.save();
        }
        outcome.map_err(|refusal| self.report(refusal)).is_ok()
    }
}
