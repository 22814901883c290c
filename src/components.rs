//! The controls and browser helpers that several screens share.

pub mod chart;
mod combobox;
mod dialog;
pub mod dom;
pub mod download;
mod excerpts;
mod form;
mod menu;
mod still;
mod tabs;
pub mod text;
mod virtual_list;

pub use combobox::{Choice, Combobox};
pub use dialog::{Dialog, Prompt};
pub use excerpts::{ExcerptRow, Excerpts};
pub use form::{Checkbox, FilePicker, Select, changing};
pub use menu::{Menu, MenuItem};
pub use tabs::Tabs;
pub use virtual_list::{Reveal, VirtualList};
