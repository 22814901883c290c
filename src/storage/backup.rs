//! Project files: backing up, rescuing unsaved work, and restoring.

use tagloom_engine::messages::{BackUp, Restore};
use tagloom_formats::stored::{self, archive};
use web_sys::File;

use super::SaveState;
use crate::app::App;
use crate::components::download;
use crate::route::Route;

impl App {
    /// Downloads every project that is not in the bin, as one file.
    pub fn back_up_everything(&self) {
        self.spawn(async |app| {
            app.list_projects().await;
            let others = {
                let state = app.state();
                let others = state
                    .projects
                    .iter()
                    .filter(|project| !project.binned && project.id != state.session.id());
                others.map(|project| project.id.clone()).collect()
            };
            let today = String::from(js_sys::Date::new_0().to_iso_string().slice(0, 10));
            if app.download_projects(&format!("tagloom-backup-{today}"), others).await {
                app.change_settings(|settings| settings.edits_at_risk = 0);
            }
            Ok(())
        });
    }

    /// Downloads the open project, with any work that storage would not take.
    pub fn download_project(&self) {
        self.spawn(async |app| {
            let name = app.state().editor().project().name().to_owned();
            app.download_projects(&name, Vec::new()).await;
            Ok(())
        });
    }

    async fn download_projects(&self, name: &str, others: Vec<String>) -> bool {
        let source = {
            let session = &self.state().session;
            let mut source = session.source();
            if matches!(session.saver.state, SaveState::Failed(_)) {
                // Storage may by now hold another tab's records, or none.
                source.unsaved.extend(stored::write_loaded(session.editor.project()));
                source.unsaved.extend(session.kept.writes());
            }
            (session.saver.state != SaveState::Fresh).then_some(source)
        };
        match self.run_task(&t!("storage-packing"), BackUp { source, others }, &[]).await {
            Ok((is_whole, file)) => {
                file.iter().for_each(|file| download::save(name, archive::EXTENSION, file));
                if !is_whole {
                    self.report(t!("storage-partial-backup"));
                }
                true
            }
            Err(error) => {
                self.report_job(&error);
                false
            }
        }
    }

    /// Adds a project file's projects beside those that are here, and opens the first.
    pub fn restore(&self, file: File) {
        self.spawn(async move |app| {
            let restored = app.run_task(&t!("storage-restoring"), Restore, &[file]).await;
            app.list_projects().await;
            match restored {
                Ok((ids, _)) => {
                    if let Some(first) = ids.first() {
                        app.open_project(first).await?;
                        app.go(Route::Documents);
                    }
                    app.inform(t!("storage-restored", count = ids.len()));
                }
                Err(error) => app.report_job(&error),
            }
            Ok(())
        });
    }
}
