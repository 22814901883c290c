//! Actions on every sentence of the open document. Each is one step of undo, and says how many
//! sentences it changed.

use tagloom_doc::{Edit, Sentence, Status};

use crate::{Editor, Outcome, Refusal};

impl Editor {
    /// Confirms the active layer wherever it is not skipped.
    pub fn confirm_all(&mut self) -> Outcome<usize> {
        let (layer, confirmation) = (self.place.layer, self.labels().confirmation());
        self.change_all(|sentence| sentence.status[layer] = Status::Confirmed(confirmation))
    }

    /// Removes the active layer's suggestions, for those who would rather start from nothing.
    pub fn drop_suggestions(&mut self) -> Outcome<usize> {
        let layer = self.place.layer;
        self.change_all(|sentence| sentence.drop_suggestions(layer))
    }

    fn change_all(&mut self, change: impl Fn(&mut Sentence)) -> Outcome<usize> {
        let document = self.document().ok_or(Refusal::NothingOpen)?;
        let mut changed = Vec::new();
        for index in
            (0..document.sentences().len()).filter(|&index| !document.sentences()[index].skipped)
        {
            let before = document.sentence(index, self.labels());
            let mut after = Sentence::clone(&before);
            change(&mut after);
            if after != *before {
                changed.push((index, after));
            }
        }
        let count = changed.len();
        let splices = document.rewrite_each(changed).into_iter();
        self.perform(
            splices.map(|splice| Edit::Splice(self.place.document, splice)).collect(),
            self.place,
        );
        Ok(count)
    }
}
