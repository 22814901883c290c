//! Following what other tabs write.
//!
//! This is a courtesy. What keeps one tab from overwriting another is the stamp that every write
//! checks, in [`tagloom_store`].

use gloo::events::EventListener;
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, MessageEvent};

use super::SaveState;
use crate::app::App;

pub struct Tabs(Option<BroadcastChannel>);

impl Tabs {
    pub fn new() -> Self {
        Self(BroadcastChannel::new("tagloom").ok())
    }

    /// Tells the other tabs that a project changed.
    pub(super) fn announce(&self, project: &str) {
        if let Some(channel) = &self.0 {
            let _ = channel.post_message(&project.into());
        }
    }
}

impl App {
    pub fn watch_other_tabs(&self) -> Vec<EventListener> {
        let check = self.on(Self::follow_storage);
        let on_return =
            [(&*window(), "focus"), (&**document(), "visibilitychange")].map(|(target, event)| {
                let check = check.clone();
                EventListener::new(target, event, move |_| check.emit(()))
            });
        let app = self.clone();
        let on_message = self.tabs().0.as_ref().map(|channel| {
            EventListener::new(channel, "message", move |event| {
                let project = event.unchecked_ref::<MessageEvent>().data().as_string();
                if !document().hidden() && project.as_deref() == Some(app.state().session.id()) {
                    app.follow_storage();
                }
            })
        });
        on_return.into_iter().chain(on_message).collect()
    }

    /// Reads the project again if it changed in storage and nothing here would be lost by that.
    pub fn follow_storage(&self) {
        self.spawn(async |app| {
            let is_idle = || {
                app.state().session.saver.state == SaveState::Saved && app.state().task.is_none()
            };
            let lease = app.state().session.saver.lease.clone();
            if !is_idle() || tagloom_store::is_outdated(&lease).await != Ok(true) {
                app.list_projects().await;
            } else if is_idle() && app.state().session.saver.lease == lease {
                let place = app.update(|state| {
                    state.session.saver.state = SaveState::Outdated;
                    state.editor().place()
                });
                super::settings::remember_place(&lease.project, place);
                app.reload_project().await?;
                app.inform(t!("storage-reloaded"));
                // More may have been written meanwhile.
                app.follow_storage();
            }
            Ok(())
        });
    }
}
