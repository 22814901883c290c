//! The one interface of every tagger, whether learned or made of rules.

use tagloom_doc::{Layer, Sentence};

/// A tagger knows its label ids from when it was made, and keeps its own scratch memory, so each
/// thread needs its own.
pub trait Tagger {
    /// Replaces those of `layers` that it knows with its suggestions, and leaves the others alone.
    /// Callers use [`Self::suggest`] wherever a person may have worked.
    fn tag(&mut self, text: &str, sentence: &mut Sentence, layers: &[Layer]);

    /// [`Self::tag`] for a sentence whose tokens Tagloom has just made from running text. Here alone
    /// a tagger may split a token, where a span starts or ends inside it.
    fn tag_untokenised(&mut self, text: &str, sentence: &mut Sentence, layers: &[Layer]) {
        self.tag(text, sentence, layers);
    }

    /// Why it has given up, if it has. What it tagged before then is to be thrown away.
    fn failure(&self) -> Option<&str> {
        None
    }

    /// Tags every layer that no person has worked on.
    fn suggest(&mut self, text: &str, sentence: &mut Sentence) {
        let mut open = Layer::ALL.to_vec();
        open.retain(|&layer| !sentence.status[layer].is_persons_work());
        self.tag(text, sentence, &open);
    }
}
