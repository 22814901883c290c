//! Splitting and merging tokens and sentences.

use tagloom_doc::{Offset, TextRange};

use crate::{Editor, Outcome, Place, Refusal, Selection};

/// Far above any real sentence, and low enough that drawing one stays quick.
pub(crate) const MAX_MERGED_TOKENS: usize = 2000;

impl Editor {
    pub fn split_token(&mut self, at: Offset) -> Outcome {
        self.change(|sentence, place, text| {
            let count = sentence.tokens().len();
            sentence.split_token(text, at);
            place.selection = Selection::token(place.selection.tokens().start);
            if sentence.tokens().len() > count { Ok(()) } else { Err(Refusal::NotInsideToken) }
        })
    }

    /// Merges the selected tokens, or a lone one with the next.
    pub fn merge_tokens(&mut self) -> Outcome {
        self.change(|sentence, place, _| {
            let tokens = place.selection.tokens();
            let end = tokens.end.max(tokens.start + 2);
            if end > sentence.tokens().len() {
                return Err(Refusal::LastToken);
            }
            sentence.merge_tokens(tokens.start..end);
            place.selection = Selection::token(tokens.start);
            Ok(())
        })
    }

    /// Starts a new sentence at the selection.
    pub fn split_sentence(&mut self) -> Outcome {
        let halves = self
            .sentence()?
            .split(self.place.selection.tokens().start)
            .ok_or(Refusal::FirstToken)?;
        let index = self.place.sentence;
        let after = Place { selection: Selection::default(), ..self.place };
        self.perform(self.rewrite(index..index + 1, halves.into()), after);
        Ok(())
    }

    /// Joins the next sentence to the open one.
    pub fn merge_sentences(&mut self) -> Outcome {
        let (first, index) = (self.sentence()?, self.place.sentence);
        let document = self.document().filter(|document| index + 1 < document.sentences().len());
        let document = document.ok_or(Refusal::LastSentence)?;
        let second = document.sentence(index + 1, self.labels());
        // Words in the gap belong to sentences that could not be read from storage.
        if document.text()[TextRange::new(first.range().end(), second.range().start())]
            .contains(char::is_alphanumeric)
        {
            return Err(Refusal::LastSentence);
        }
        if first.tokens().len() + second.tokens().len() > MAX_MERGED_TOKENS {
            return Err(Refusal::TooLong);
        }
        self.perform(self.rewrite(index..index + 2, vec![first.merged(&second)]), self.place);
        Ok(())
    }
}
