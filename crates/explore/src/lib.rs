//! What is in a corpus: frequencies, concordances and co-occurrence.
//!
//! An [`Index`] holds every token as one number, which names its spelling, tag and base form
//! together. A [`Filter`] is then a table over those numbers, so changing one reads no text. Every
//! row of an answer carries the [`Pattern`] that finds its occurrences.

mod answer;
mod counter;
mod counts;
mod files;
mod filter;
mod index;
mod lexicon;
mod pairs;
mod question;
mod search;
mod stop_words;
mod table;
mod view;

pub use answer::{Answer, Concordance, Hit, Listing, Refusal, Row, Summary};
pub use counter::Counter;
pub use files::File;
pub use filter::{Documents, Filter, Form, Tag, UNIVERSAL_TAGS};
pub use index::Index;
pub use pairs::MAP_DIMENSIONS;
pub use question::{
    Context, Item, MAX_NGRAM, MAX_WINDOW, Order, Page, Pattern, Question, Search, Sort, Weight,
    Window,
};
pub use search::{DISPERSION_BINS, MAX_PLACES};
pub use stop_words::{DEFAULT_LANGUAGE, StopList};

use self::view::View;

impl Index {
    /// Answers with some of the rows or hits.
    pub fn answer(
        &mut self,
        filter: &Filter,
        question: &Question,
        page: &Page,
    ) -> Result<Answer, Refusal> {
        self.prepare(filter);
        let view = View::new(self, filter);
        let matrix = |window| self.matrix(&view, window);
        let listing = match question {
            Question::Counts { item, classes } => counts::listing(&view, *item, *classes, page),
            Question::Zipf { item } => counts::zipf(&view, *item),
            Question::Dispersion { phrases } => search::dispersion(&view, phrases)?,
            Question::Concordance { search, order } => {
                return search::concordance(&view, search, *order, page).map(Answer::Concordance);
            }
            Question::Places { search } => {
                return search::places(&view, search).map(Answer::Places);
            }
            Question::Vocabulary => pairs::vocabulary(&view, page),
            Question::Ids => return Ok(pairs::ids(&view, page)),
            Question::Grid { context, words, size } => {
                pairs::grid(&view, &*matrix(&context.window)?, context.weight, words, *size)?
            }
            Question::Bigrams { least } => pairs::bigrams(&view, *least, page),
            Question::Collocates { window, word, least } => {
                pairs::collocates(&view, &*matrix(window)?, word, *least, page)?
            }
            Question::Similar { context, word, least } => pairs::similar(
                &view,
                &*matrix(&context.window)?,
                context.weight,
                word,
                *least,
                page,
            )?,
            Question::Map { context, size } => {
                pairs::map(&view, &*matrix(&context.window)?, context.weight, *size)
            }
            Question::StopWords { language } => {
                return Ok(Answer::Words(stop_words::built_in(language).map(Into::into).collect()));
            }
        };
        Ok(Answer::Listing(listing))
    }
}
