//! The Tagloom page. It draws and stores; analysis runs in the worker.

#[macro_use]
extern crate tagloom_i18n;

mod annotate;
mod app;
mod components;
mod documents;
mod explore;
mod export;
mod import;
mod language;
mod learning;
mod models;
mod review;
mod route;
mod rules;
mod shell;
mod start;
mod storage;
mod text_language;
mod wording;
mod worker;

use gloo::utils::document;

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        gloo::console::error!(panic.to_string());
        if let Some(message) = document().get_element_by_id("fault") {
            let _ = message.remove_attribute("hidden");
        }
    }));
    language::start();
    let root = document().get_element_by_id("app").expect("index.html has an #app");
    yew::Renderer::<shell::Root>::with_root(root).render();
}
