//! Actions on every sentence of the open document. Each is one step of undo, and says how many
//! sentences it changed.

use std::sync::Arc;

use tagloom_doc::{Edit, PART_EDITS, Project, Sentence, Status};

use crate::{Editor, Outcome, Refusal};

impl Editor {
    /// Confirms the active layer wherever it is not skipped.
    pub fn confirm_all(&mut self) -> Outcome<usize> {
        let (layer, confirmed) =
            (self.place.layer, Status::Confirmed(self.labels().confirmation()));
        self.change_all(|it| it.status[layer] != confirmed, move |it| it.status[layer] = confirmed)
    }

    /// Removes the active layer's suggestions, for those who would rather start from nothing.
    pub fn drop_suggestions(&mut self) -> Outcome<usize> {
        let (layer, labels) = (self.place.layer, Arc::clone(self.labels()));
        self.change_all(
            |it| it.has_suggestions(layer) && it.resolved(&labels).has_suggestions(layer),
            move |it| it.drop_suggestions(layer),
        )
    }

    fn change_all(
        &mut self,
        is_due: impl Fn(&Sentence) -> bool,
        change: impl Fn(&mut Sentence) + 'static,
    ) -> Outcome<usize> {
        let sentences = self.document().ok_or(Refusal::NothingOpen)?.sentences().iter().enumerate();
        let due = sentences.filter(|(_, it)| !it.skipped && is_due(it));
        let due: Vec<_> = due.map(|(index, _)| index).collect();
        let (id, count) = (self.place.document, due.len());
        let part = move |project: &Project, number: usize| {
            let document = project.document(id).expect("the history keeps it in memory");
            let changed = due[number * PART_EDITS..].iter().take(PART_EDITS).map(|&index| {
                let mut sentence = Sentence::clone(&document.sentence(index, project.labels()));
                change(&mut sentence);
                (index, sentence)
            });
            let splices = document.rewrite_each(changed.collect()).into_iter();
            splices.map(|splice| Edit::Splice(id, splice)).collect()
        };
        let parts = (count.div_ceil(PART_EDITS), Box::new(part) as _);
        self.history.perform_parts(&mut self.project, parts, self.place, self.place);
        self.settle();
        Ok(count)
    }
}
