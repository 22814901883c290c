//! The commonest words of a project that is read once and not kept.

use tagloom_doc::{Details, Document, DocumentId};

use crate::table::sorted_part;
use crate::view::View;
use crate::{Filter, Index};

/// Its memory grows with the vocabulary, and not with the text as an [`Index`]'s does.
#[derive(Default)]
pub struct Counter {
    index: Index,
    of_kind: Vec<u32>,
}

impl Counter {
    pub fn add(&mut self, details: &Details, document: &Document) {
        // Each document takes the place of the one before.
        let id = DocumentId::default();
        self.index.insert(id, details, document);
        self.of_kind.resize(self.index.lexicon.kinds.len(), 0);
        self.index.texts[&id]
            .tokens
            .kinds
            .iter()
            .for_each(|&kind| self.of_kind[kind as usize] += 1);
    }

    /// Of the filter, only what it says of words themselves has any effect.
    pub fn commonest(mut self, filter: &Filter, count: usize) -> Vec<(String, u32)> {
        self.index.prepare(filter);
        let view = View::new(&self.index, filter);
        // For each term, its count and its first kind.
        let mut of_term = vec![(0, usize::MAX); view.terms.names.count()];
        for (kind, (&term, own)) in view.kept.iter().zip(&self.of_kind).enumerate() {
            if let Some((sum, first)) = of_term.get_mut(term as usize) {
                (*sum, *first) = (*sum + own, kind.min(*first));
            }
        }
        let counted = of_term.into_iter().filter(|&(count, _)| count > 0);
        let top = sorted_part(counted, &(0..count), |a, b| b.0.cmp(&a.0).then(a.1.cmp(&b.1)));
        let name = |kind: usize| view.terms.names.text(view.kept[kind]).to_owned();
        top.into_iter().map(|(count, kind)| (name(kind), count)).collect()
    }
}
