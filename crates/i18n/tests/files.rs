//! What the compiler cannot see: messages that nothing names.

use std::fs;
use std::path::{Path, PathBuf};

use tagloom_i18n::Language;
use walkdir::WalkDir;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read_all(folder: &str, extension: &str) -> String {
    let paths = WalkDir::new(root().join(folder)).into_iter().map(|it| it.unwrap().into_path());
    let files = paths.filter(|path| path.extension().is_some_and(|own| own == extension));
    files.map(|path| fs::read_to_string(path).unwrap() + "\n").collect()
}

fn messages(language: Language) -> String {
    read_all(&format!("assets/messages/{}", language.tag()), "ftl")
}

fn keys(language: Language) -> Vec<String> {
    let messages = messages(language);
    let starts = messages.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let mut keys: Vec<_> =
        starts.filter_map(|line| Some(line.split_once('=')?.0.trim().to_owned())).collect();
    keys.sort();
    keys
}

#[test]
fn every_language_has_each_key_once() {
    let english = keys(Language::English);
    for language in Language::ALL {
        let own = keys(language);
        let odd = english.iter().chain(&own).filter(|key| {
            !english.contains(key) || own.iter().filter(|other| other == key).count() != 1
        });
        assert_eq!(odd.collect::<Vec<_>>(), [""; 0], "in {}", language.tag());
    }
}

#[test]
fn every_key_is_used() {
    let code = read_all("src", "rs") + &read_all("crates", "rs");
    let english = messages(Language::English);
    let mut unused = keys(Language::English);
    unused.retain(|key| {
        !code.contains(&format!("\"{key}\"")) && !english.contains(&format!("{{ {key} }}"))
    });
    assert_eq!(unused, [""; 0]);
}
