//! The vocabulary, and the text as its ids.

use std::ops::Range;

use tagloom_learn::tables::UNKNOWN;

use crate::view::View;
use crate::{Item, Pattern, Refusal, Summary};

pub(crate) struct Words {
    /// The tokens that the filter keeps. Ids go by first appearance.
    pub ids: Vec<u32>,
    /// Where each stretch that no window crosses ends.
    ends: Vec<u32>,
    pub counts: Vec<u32>,
    terms: Vec<u32>,
    of_term: Vec<u32>,
}

impl Words {
    pub fn new(view: &View, across_sentences: bool) -> Self {
        let tokens = view.texts.iter().map(|text| text.tokens.kinds.len()).sum();
        let (mut ids, mut ends, mut kept) = (vec![0; tokens], Vec::new(), 0);
        for text in &view.texts {
            for run in view.runs(text) {
                for &kind in &text.tokens.kinds[run] {
                    // Whether a token is kept is too hard to foresee for a branch.
                    ids[kept] = view.kept[kind as usize];
                    kept += usize::from(ids[kept] != UNKNOWN);
                }
                ends.extend((!across_sentences).then_some(kept as u32));
            }
            ends.extend(across_sentences.then_some(kept as u32));
        }
        ids.truncate(kept);
        let (mut counts, mut terms) = (Vec::new(), Vec::new());
        let mut of_term = vec![UNKNOWN; view.terms.names.count()];
        for term in &mut ids {
            let id = &mut of_term[*term as usize];
            if *id == UNKNOWN {
                *id = terms.len() as u32;
                terms.push(*term);
                counts.push(0);
            }
            counts[*id as usize] += 1;
            *term = *id;
        }
        Self { ids, ends, counts, terms, of_term }
    }

    /// The size of the vocabulary.
    pub fn len(&self) -> usize {
        self.terms.len()
    }

    /// The stretches of [`Self::ids`], one for each of the view's runs or texts.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> + Clone {
        let starts = [&0].into_iter().chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| start as usize..end as usize)
    }

    pub fn name<'a>(&self, view: &View<'a>, id: usize) -> &'a str {
        view.terms.names.text(self.terms[id])
    }

    pub fn pattern(&self, view: &View, id: usize) -> Pattern {
        Pattern::Counted { item: Item::Words(1), key: vec![self.name(view, id).to_owned()] }
    }

    /// The id of a typed word.
    pub fn find(&self, view: &View, typed: &str) -> Result<usize, Refusal> {
        let mut ids = view.terms_for(typed).into_iter().map(|term| self.of_term[term as usize]);
        let id =
            ids.find(|&id| id != UNKNOWN).ok_or_else(|| Refusal::UnknownWord(typed.to_owned()))?;
        Ok(id as usize)
    }

    pub fn summary(&self) -> Summary {
        Summary { rows: self.len(), occurrences: self.ids.len(), ..Summary::default() }
    }
}
