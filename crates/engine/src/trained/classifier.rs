//! The kind of model that gives a whole document a class. A single word is a short document.

use tagloom_doc::{Details, Document, LabelId, Labels};
use tagloom_learn::classic::{Classifier, Classifying, Texts};

use super::{Error, Settings, Summary};

/// The class that a person gave a document.
pub(super) fn class_of(details: &Details, labels: &Labels) -> Option<LabelId> {
    labels.resolve(details.class?)
}

fn words(document: &Document) -> impl Iterator<Item = &str> {
    document.sentences().iter().flat_map(|sentence| sentence.words(document.text()))
}

/// Learns from the `wanted` ones of the documents that have a class. The commonest words are
/// those of all the documents.
pub(super) fn train(
    documents: &[(Details, Document)],
    wanted: &dyn Fn(usize) -> bool,
    labels: &Labels,
    settings: &Settings,
) -> Result<(Classifier, Summary), Error> {
    let (mut texts, mut summary, mut classified) = (Texts::default(), Summary::default(), 0);
    for (details, document) in documents {
        let class = class_of(details, labels);
        let taught = class.filter(|_| wanted(classified));
        texts.add(document.text().trim(), words(document), taught.map(|class| labels.name(class)));
        classified += usize::from(class.is_some());
        if taught.is_some() {
            summary.examples += 1;
            summary.tokens += words(document).count();
        }
    }
    if classified == 0 {
        return Err(Error::NoClasses);
    }
    summary.left_out = documents.len() - classified;
    let clues = settings.clues_for(Settings::are_words(summary.examples, summary.tokens));
    Ok((Classifier::train(texts, settings.learner(), &clues)?, summary))
}

pub struct DocumentClassifier {
    /// For each of the classifier's labels.
    pub(super) classes: Vec<LabelId>,
    pub(super) classifying: Classifying,
}

impl DocumentClassifier {
    /// The likeliest class, and its probability.
    pub fn classify(&mut self, document: &Document) -> (LabelId, f64) {
        let (label, probability) =
            self.classifying.classify(document.text().trim(), words(document));
        (self.classes[usize::from(label)], probability)
    }
}
