//! Writing edits to storage, and knowing truthfully whether they are there.

use std::collections::VecDeque;

use gloo::timers::callback::Timeout;
use gloo::timers::future::TimeoutFuture;
use gloo::utils::window;
use js_sys::Reflect;
use tagloom_engine::messages::Lease;
use tagloom_formats::stored::{Stale, Writes};
use tagloom_store::StoreError;
use wasm_bindgen_futures::JsFuture;

use super::settings;
use crate::app::App;

const RETRY_MS: u32 = 3000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveState {
    /// There is nothing worth storing yet.
    Fresh,
    Saving,
    /// Every edit has been committed to disk.
    Saved,
    Failed(StoreError),
    /// Another tab changed the project. Nothing here is unsaved, so it is being read again.
    Outdated,
}

/// Each edit starts its own transaction at once, and each transaction carries every write that is
/// not known to be stored. So whichever of them commit, storage holds a state that the user saw.
pub struct Saver {
    pub lease: Lease,
    pub state: SaveState,
    /// What has changed since the corpus index was last told.
    pub stale: Stale,
    /// Numbered writes, oldest first.
    unstored: VecDeque<(u64, Writes)>,
    queued: u64,
    sent: u64,
    retry: Option<Timeout>,
    asked_to_persist: bool,
}

impl Saver {
    pub(super) fn stored(lease: Lease) -> Self {
        Self {
            lease,
            state: SaveState::Saved,
            stale: Stale::everything(),
            unstored: VecDeque::new(),
            queued: 0,
            sent: 0,
            retry: None,
            asked_to_persist: false,
        }
    }

    pub(super) fn fresh(lease: Lease, head: Writes) -> Self {
        Self { state: SaveState::Fresh, unstored: [(0, head)].into(), ..Self::stored(lease) }
    }

    pub fn has_unsaved_work(&self) -> bool {
        matches!(self.state, SaveState::Saving | SaveState::Failed(_))
    }

    pub(super) fn has_unsent(&self) -> bool {
        self.sent < self.queued
    }

    pub(super) fn unsaved(&self) -> Writes {
        let mut all = Writes::default();
        self.unstored.iter().for_each(|(_, writes)| all.extend(writes.clone()));
        all
    }

    pub(super) fn queue(&mut self, writes: Writes) {
        if writes.is_empty() {
            return;
        }
        self.stale.note(&writes);
        self.queued += 1;
        match (&self.state, self.unstored.back_mut()) {
            // While storage fails, memory should grow with the records changed and not with the edits.
            (SaveState::Failed(_), Some((number, last))) => {
                *number = self.queued;
                last.extend(writes);
            }
            _ => {
                self.unstored.push_back((self.queued, writes));
                self.state = SaveState::Saving;
            }
        }
    }

    /// The worker committed everything that was unsaved along with writes of its own, and has the
    /// new stamp, or else it hands over the writes that storage refused.
    pub(super) fn adopt(&mut self, stored: Result<String, Writes>) {
        match stored {
            Ok(stamp) => {
                self.stale.outline = true;
                self.sent = self.queued;
                self.committed(self.queued, stamp);
            }
            Err(writes) => self.queue(writes),
        }
    }

    fn committed(&mut self, number: u64, stamp: String) {
        self.lease.seen = Some(stamp);
        self.unstored.retain(|write| write.0 > number);
        self.retry = None;
        self.state = if self.unstored.is_empty() { SaveState::Saved } else { SaveState::Saving };
    }
}

impl App {
    /// Starts a transaction for everything that is unsaved.
    pub fn save(&self) {
        if self.state().session.saver.state == SaveState::Saved {
            return;
        }
        let (source, number) = self.update(|state| {
            let saver = &mut state.session.saver;
            saver.sent = saver.queued;
            if saver.state == SaveState::Fresh {
                saver.state = SaveState::Saving;
            }
            (state.session.source(), state.session.saver.sent)
        });
        self.spawn(async move |app| {
            match tagloom_store::commit(&source.lease, &source.unsaved).await {
                Ok(stamp) => {
                    let is_routine = app.update_quietly(|state| {
                        let saver = &mut state.session.saver;
                        let is_routine =
                            saver.state == SaveState::Saving && saver.lease.seen.is_some();
                        if saver.lease.writer == source.lease.writer {
                            saver.committed(number, stamp);
                        }
                        is_routine
                    });
                    if is_routine {
                        app.redraw_save_state()
                    } else {
                        app.update(|_| ())
                    }
                    app.note_stored();
                }
                Err(error) => app.update_session(&source.lease, |session| {
                    let saver = &mut session.saver;
                    // A later transaction may have stored these writes already.
                    if saver.unstored.front().is_some_and(|write| write.0 <= number) {
                        let retry = app.on(Self::retry_saving);
                        saver.retry = (error != StoreError::Conflict)
                            .then(|| Timeout::new(RETRY_MS, move || retry.emit(())));
                        saver.state = SaveState::Failed(error);
                    }
                }),
            }
            Ok(())
        });
    }

    /// A running import has the unsaved writes too, and older ones must not land after its own.
    pub fn retry_saving(&self) {
        self.spawn(async |app| {
            app.wait_while(|app| app.state().task.is_some()).await;
            if app.state().session.saver.has_unsaved_work() {
                app.save();
            }
            Ok(())
        });
    }

    /// Waits until the writes under way have committed or failed.
    pub async fn finish_saving(&self) {
        self.wait_while(|app| app.state().session.saver.state == SaveState::Saving).await;
    }

    pub(super) async fn wait_while(&self, busy: fn(&Self) -> bool) {
        while busy(self) {
            TimeoutFuture::new(10).await;
        }
    }

    /// What follows any commit.
    pub(super) fn note_stored(&self) {
        let (project, is_first) = self.update_quietly(|state| {
            (
                state.session.id().to_owned(),
                !std::mem::replace(&mut state.session.saver.asked_to_persist, true),
            )
        });
        self.tabs().announce(&project);
        if is_first {
            settings::remember_project(&project);
            self.spawn(async |app| {
                app.list_projects().await;
                ask_to_persist().await;
                Ok(())
            });
        }
    }
}

/// Asks the browser not to evict the storage. It may refuse, which is why backups are prompted.
async fn ask_to_persist() {
    let navigator = window().navigator();
    // Only secure contexts have it.
    if Reflect::has(&navigator, &"storage".into()) == Ok(true)
        && let Ok(answer) = navigator.storage().persist()
    {
        let _ = JsFuture::from(answer).await;
    }
}
