//! Rules against NLTK's results, the manual's examples, and their own laws.

mod entities;
mod grammars;
mod relations;
mod tutorial;

use tagloom_doc::{Document, DocumentId, Labels};
use tagloom_engine::import::{self, File, Options};
use tagloom_engine::rules::{Finding, MoreWords, Rule, Show, Trial, View, try_rule};

/// Imported documents.
struct Corpus {
    documents: Vec<(DocumentId, Document)>,
    labels: Labels,
}

impl Corpus {
    fn read(file: File) -> Self {
        let mut labels = Labels::built_in();
        let imported =
            import::import(vec![file], &Options::default(), &mut labels, None, &mut |_| {});
        let documents = imported.unwrap().documents.into_iter().map(|(_, document)| document);
        Self { documents: (0..).map(DocumentId).zip(documents).collect(), labels }
    }

    fn of(text: &str) -> Self {
        Self::read(File::new("text", text))
    }

    fn view(&self, rule: &Rule, view: View) -> Trial {
        try_rule(rule, &MoreWords::default(), view, &self.documents, &self.labels)
    }

    fn trial(&self, rule: &Rule, show: Show) -> Trial {
        self.view(rule, View { show, ..View::default() })
    }

    /// The first page of trees, spans or triples.
    fn rows(&self, rule: &Rule, show: Show) -> Vec<String> {
        let trial = self.trial(rule, show);
        assert!(!trial.has_error(), "{:?}", trial.problems);
        let row = |Finding { ends, label, excerpt, .. }: &Finding| match ends {
            Some([subject, object]) => format!("{subject} {label} {object}"),
            None => format!("{label}: {}", excerpt.marked),
        };
        let trees = trial.sketches.iter().map(|sketch| sketch.outline.bracketed());
        trees.chain(trial.findings.iter().map(row)).collect()
    }

    /// The text that each problem is at, after `!` for an error.
    fn problems(&self, rule: &Rule) -> Vec<String> {
        let problems = self.trial(rule, Show::Matches).problems.into_iter();
        problems
            .map(|it| format!("{}{}", if it.is_error { "!" } else { "" }, &rule.text[it.at]))
            .collect()
    }
}
