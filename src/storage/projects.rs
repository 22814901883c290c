//! Listing, opening, making and deleting projects.

use tagloom_formats::stored;
use tagloom_store::{Pace, StoreError};

use super::{Session, settings};
use crate::annotate::Mode;
use crate::app::App;

/// As many documents as can be deleted without holding up the page.
const DELETED_AT_ONCE: usize = 5_000;

async fn read_session(id: &str) -> Result<Session, StoreError> {
    let (mut records, lease) = tagloom_store::open(id, &stored::outline_keys()).await?;
    let kept = stored::Kept::from_outline(&mut records);
    Ok(Session::stored(tagloom_store::read_project(&records).await?, kept, lease))
}

impl App {
    /// Opens the project that was open last, or else the newest, or else a new one.
    pub async fn open_last_project(&self) -> Result<(), String> {
        let listed = tagloom_store::projects().await;
        let projects = listed.clone().unwrap_or_default();
        let last = settings::last_project();
        let usable = || projects.iter().filter(|project| !project.binned && project.name.is_ok());
        let chosen = usable()
            .find(|project| Some(&project.id) == last.as_ref())
            .or_else(|| usable().next_back());
        let session = match chosen {
            Some(project) => read_session(&project.id).await,
            None => listed.map(|_| Session::fresh(None)),
        };
        self.update(|state| state.projects = projects);
        let failure = session.as_ref().err().map(|error| t!("storage-cannot-open-work", error));
        self.start_session(session.unwrap_or_else(|_| Session::fresh(None)));
        failure.map_or(Ok(()), Err)
    }

    pub async fn list_projects(&self) {
        if let Ok(projects) = tagloom_store::projects().await {
            self.update(|state| state.projects = projects);
        }
    }

    pub async fn open_project(&self, id: &str) -> Result<(), String> {
        self.leave_project().await?;
        let session =
            read_session(id).await.map_err(|error| t!("storage-cannot-open-project", error))?;
        // The user may have edited while it was read.
        self.leave_project().await?;
        self.start_session(session);
        self.list_projects().await;
        Ok(())
    }

    pub async fn create_project(&self, name: String) -> Result<(), String> {
        self.leave_project().await?;
        self.start_session(Session::fresh(Some(name)));
        self.save();
        Ok(())
    }

    /// Moves a project to the bin, or back out of it.
    pub async fn set_project_binned(&self, id: &str, binned: bool) -> Result<(), String> {
        let is_open = self.state().session.id() == id;
        if is_open {
            self.leave_project().await?;
        }
        let moved = tagloom_store::set_binned(id, binned).await;
        moved.map_err(|error| t!("storage-not-moved", error))?;
        self.tabs().announce(id);
        if is_open {
            return self.open_last_project().await;
        }
        self.list_projects().await;
        Ok(())
    }

    /// Deletes for good the open project's documents in the bin, and the projects there.
    pub async fn empty_bin(&self) -> Result<(), String> {
        // Behind a dialog, since what went into the bin meanwhile would go too.
        self.show_wait(Some(t!("storage-deleting")));
        let mut pace = Pace::start();
        while self.try_edit(|editor| Ok(editor.empty_bin(DELETED_AT_ONCE).len()))
            == Some(DELETED_AT_ONCE)
        {
            self.finish_saving().await;
            pace.keep().await;
        }
        self.show_wait(None);
        let binned: Vec<_> =
            self.state().projects.iter().filter(|project| project.binned).cloned().collect();
        for project in binned {
            let deleted = tagloom_store::delete_binned(&project.id).await;
            deleted.map_err(|error| t!("storage-not-deleted", error))?;
        }
        self.list_projects().await;
        Ok(())
    }

    /// Reads the open project again, giving up anything unsaved.
    pub async fn reload_project(&self) -> Result<(), String> {
        let open = self.state().session.id().to_owned();
        settings::remember_project(&open);
        self.open_last_project().await
    }

    async fn leave_project(&self) -> Result<(), String> {
        self.finish_saving().await;
        if self.state().session.saver.has_unsaved_work() {
            return Err(t!("storage-cannot-leave"));
        }
        Ok(())
    }

    fn start_session(&self, session: Session) {
        if session.saver.lease.seen.is_some() {
            settings::remember_project(session.id());
        }
        self.update(|state| {
            state.session = session;
            state.mode = Mode::default();
            state.dialog = None;
            state.ready = true;
            state.actions += 1;
        });
        self.load_documents();
    }
}
