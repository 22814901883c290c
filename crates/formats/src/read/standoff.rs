//! Records that are running text, with any spans given by offsets.

use super::{Reader, Record, check_size};
use crate::Fault;

#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub name: String,
    pub text: String,
    pub marked: bool,
}

impl Reader<'_> {
    pub(crate) fn push_draft(&mut self, line: usize, draft: Draft) -> Result<(), Fault> {
        check_size(&draft.text)?;
        let Draft { name, text, marked } = draft;
        let sentences = (self.segment)(&text);
        if sentences.is_empty() {
            return Ok(());
        }
        self.push(line, Record { name, text, sentences, class: None, marked })
    }
}
