//! Japanese and the other languages, with the packs that `cargo xtask packs` builds.

mod changing;
mod guessing;
mod japanese;
mod segmenting;

use std::sync::LazyLock;

use tagloom_doc::{Details, Document, Labels};
use tagloom_engine::import::{self, File};
use tagloom_engine::{Pack, Pipelines};

static PIPELINES: LazyLock<Pipelines> = LazyLock::new(|| {
    let mut pipelines = Pipelines::default();
    for pack in [Pack::English, Pack::Ipadic, Pack::Japanese, Pack::Chinese, Pack::Thai] {
        pipelines.load(pack, &tagloom_testkit::pack(pack.path())).unwrap();
    }
    pipelines
});

/// The first document of a file, with the built-in suggestions.
fn analysed(name: &str, contents: &str) -> (Details, Document, Labels) {
    let (files, mut labels) = (vec![File::new(name, contents)], Labels::built_in());
    let imported =
        import::import(files, &Default::default(), &mut labels, Some(&PIPELINES), &mut |_| {});
    let (details, document) = imported.unwrap().documents.remove(0);
    assert!(document.sentences().iter().all(|it| it.is_sound(document.text(), &labels)));
    (details, document, labels)
}
