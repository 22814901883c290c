//! Keeping the user's work: the open project, saving it, other projects, backups and other tabs.

mod across;
mod applying;
mod backup;
mod keeping;
mod projects;
mod saving;
mod session;
mod settings;
mod tabs;

pub use saving::SaveState;
pub use session::Session;
pub use settings::{Settings, TreeMode, language, last_project, remember_language};
pub use tabs::Tabs;
