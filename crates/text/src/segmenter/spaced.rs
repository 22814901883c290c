//! Languages with spaces between their words. The English rules already follow Unicode's letters,
//! graphemes and stops, so this mends what they get wrong elsewhere.

use tagloom_doc::TextRange;

use super::{Tokens, cut, korean};
use crate::segment::Gap;

/// Abbreviations that seldom end a sentence, in lower case.
fn abbreviations(language: &str) -> &'static str {
    match language {
        "es" | "ca" => "sr sra srta sres dr dra dña ud uds av avda pág núm art ej aprox ee uu lic",
        "pt" => "sr sra dr dra profa av pág art ex exmo exma eng",
        "fr" => "mm mme mlle me pr ste av bd env art ex chap",
        "it" => "sig sigg dott avv ing pag art es",
        "de" => "hr fr nr str bzw ca vgl ggf evtl inkl sog abs mio mrd z.b d.h u.a dipl bspw",
        "nl" => "dhr mevr drs ir bijv blz nr ca o.a d.w.z",
        "sv" | "da" | "no" => "hr kl nr ca t.ex bl.a f.eks dvs",
        "pl" | "cs" | "sk" => "ul np tzw tzv inż ing mgr nr godz św sv např m.in",
        "ru" | "uk" | "be" | "bg" => "ул вул им ім проф акад стр рис см св тов т.е т.к",
        "tr" => "sn doç av cad sok örn",
        _ => "",
    }
}

pub(super) fn segment(text: &str, language: &str) -> Vec<Tokens> {
    let mut sentences: Vec<Tokens> = Vec::new();
    for tokens in crate::segment(text) {
        let mut words = Vec::with_capacity(tokens.len());
        // English clitics are rejoined, and so is a Hebrew acronym, which has a quotation mark.
        let is_mark = |token: TextRange| {
            &text[token] == "\"" && language == "he" && {
                text[..token.start().into()].ends_with(char::is_alphabetic)
                    && text[token.end().into()..].starts_with(char::is_alphabetic)
            }
        };
        let is_one = |&a: &TextRange, &b: &TextRange| {
            let is_clitic = text[b]
                .trim_start_matches(['\'', '’'])
                .starts_with(|c: char| c.is_ascii_alphabetic())
                && text[a].ends_with(|c: char| c.is_ascii_alphabetic());
            a.end() == b.start() && (is_clitic || is_mark(a) || is_mark(b))
        };
        for parts in tokens.chunk_by(is_one) {
            let word = parts[0].cover(parts[parts.len() - 1]);
            match inner_edge(&text[word], language) {
                Some(edge) => words.extend(cut(text, word.into(), [edge].into_iter())),
                None => words.push(word),
            }
        }
        match sentences.last_mut() {
            Some(last) if runs_on(text, last, language) => {
                let period = last.pop().expect("it ends in a period");
                let word = last.last_mut().expect("a word is before the period");
                *word = word.cover(period);
                last.extend(words);
            }
            _ => sentences.push(words),
        }
    }
    sentences
}

/// Where a word parts from an article or an ending that would otherwise be inside a name's span.
fn inner_edge(word: &str, language: &str) -> Option<usize> {
    const ELIDED: &str = "l d j m n s t c qu jusqu lorsqu puisqu un dell dall nell sull all quest";
    let apostrophe = || word.split_once(['\'', '’']);
    match language {
        "ko" => korean::particle_start(word),
        "fr" | "it" | "ca" => {
            let (article, rest) = apostrophe()?;
            let is_elided = ELIDED.split(' ').any(|elided| elided.eq_ignore_ascii_case(article));
            is_elided.then_some(word.len() - rest.len())
        }
        "tr" | "az" => Some(apostrophe()?.0.len()),
        _ => None,
    }
}

/// Whether the period that `tokens` end in belongs to an abbreviation or an ordinal number.
fn runs_on(text: &str, tokens: &[TextRange], language: &str) -> bool {
    let &[.., word, period] = tokens else { return false };
    let gap = Gap::at(text, period.end().into());
    if &text[period] != "." || word.end() != period.start() || gap.line_breaks > 0 {
        return false;
    }
    let word = text[word].to_lowercase();
    let has_ordinals = "de da no fi et cs sk sl hr hu pl tr".split(' ').any(|it| it == language);
    let is_ordinal = has_ordinals && word.len() <= 2 && word.bytes().all(|it| it.is_ascii_digit());
    let is_initial = word.chars().count() == 1 && word.starts_with(char::is_lowercase);
    is_ordinal
        || is_initial
        || text[gap.end..].starts_with(char::is_lowercase) && word.chars().count() <= 4
        || abbreviations(language).split(' ').any(|listed| listed == word)
}
