//! Actions on every sentence of the open document. Each is one step of undo, and says how many
//! sentences it changed.

use std::sync::Arc;

use tagloom_doc::{Edit, Layer, Overlap, Sentence, Status};

use crate::{Editor, Outcome, Refusal};

impl Editor {
    /// Confirms the active layer wherever it is not skipped.
    pub fn confirm_all(&mut self) -> Outcome<usize> {
        let (layer, confirmation) = (self.place.layer, self.labels().confirmation());
        self.change_all(|sentence, _| sentence.status[layer] = Status::Confirmed(confirmation))
    }

    /// Removes the active layer's suggestions, for those who would rather start from nothing.
    pub fn drop_suggestions(&mut self) -> Outcome<usize> {
        let layer = self.place.layer;
        self.change_all(|sentence, _| sentence.drop_suggestions(layer))
    }

    /// Gives the selected span's label to the same words elsewhere, except in confirmed sentences
    /// and where a person has labelled them.
    pub fn label_everywhere(&mut self) -> Outcome<usize> {
        let (open, layer) = (self.sentence()?, self.place.layer);
        let selected = self.place.selection.span(&open, layer).ok_or(Refusal::NoSpan)?;
        let text = Arc::clone(self.document().ok_or(Refusal::NothingOpen)?.text());
        let phrase: Vec<&str> =
            open.words(&text).take(selected.tokens.end).skip(selected.tokens.start).collect();
        self.change_all(|sentence, text| {
            let words: Vec<&str> = sentence.words(text).collect();
            for (start, _) in
                words.windows(phrase.len()).enumerate().filter(|(_, window)| *window == phrase)
            {
                let tokens = start..start + phrase.len();
                if is_open(sentence, layer, &tokens) {
                    sentence.label(layer, tokens, selected.span.label, Overlap::Correct);
                }
            }
        })
    }

    fn change_all(&mut self, change: impl Fn(&mut Sentence, &str)) -> Outcome<usize> {
        let document = self.document().ok_or(Refusal::NothingOpen)?;
        let mut changed = Vec::new();
        for index in
            (0..document.sentences().len()).filter(|&index| !document.sentences()[index].skipped)
        {
            let before = document.sentence(index, self.labels());
            let mut after = Sentence::clone(&before);
            change(&mut after, document.text());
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

/// Whether nobody has decided what these tokens are.
fn is_open(sentence: &Sentence, layer: Layer, tokens: &std::ops::Range<usize>) -> bool {
    let mut touched = sentence
        .token_spans(layer)
        .filter(|span| span.tokens.start < tokens.end && tokens.start < span.tokens.end);
    !sentence.status[layer].is_confirmed()
        && touched.all(|span| sentence.is_suggestion(layer, span.span.origin))
}
