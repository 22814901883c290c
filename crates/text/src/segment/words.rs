//! The few English words that tell where a sentence ends.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// What a period after a word means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Abbreviation {
    /// Something always follows: `Mr.`, `e.g.`
    Leading,
    /// Also a plain word, but an abbreviation before a number: `No. 5`.
    BeforeNumber,
    /// May close a sentence: `Inc.`, `U.S.`, an initial.
    Closing,
}

const LEADING: &str = "mr mrs ms ps messrs mme mlle dr drs prof rev hon fr gen lt col maj capt sgt cpl pvt adm cmdr brig \
    gov sen sens rep reps pres supt insp det mt e.g i.e eg ie cf viz vs v approx incl esp attn";
const BEFORE_NUMBER: &str = "no nos art sec ch chap vol vols pp ext tel op para pt ref eq eqs ex sc fig figs tab ver \
    ca est fl mar rs apt ste rm";
const CLOSING: &str = "inc corp co ltd llc plc bros assn dept univ govt jr sr esq etc al st ave blvd rd hwy ft \
    jan feb apr jun jul aug sep sept oct nov dec tue tues thu thur thurs fri ph.d b.sc m.sc ed.d \
    ala ariz calif colo conn fla ga kan ky md mich minn mont neb nev okla tenn tex va vt wis wyo \
    lb lbs oz sq hr hrs yr yrs mins tsp tbsp misc ibid eds intl natl mfg pty pvt appt asst";
/// Abbreviations only when capitalised: `Mass.`, but `the mass.`
const CAPITALISED: &str = "mass ill miss wash ark del ore pa la mo ind mon wed";

/// Words that are seldom capitalised except at the start of a sentence.
const OPENERS: &str = "the a an this that these those there here it its he she we they you i his her our their my your \
    but and or so yet however also then thus therefore meanwhile moreover furthermore instead still now today \
    if when while although though because since after before as once unless despite during \
    in on at by for from with without to of under among according \
    what who why how where which is are was were do does did can could would should have has had \
    some many most all both each every no not one other another such any several \
    please thanks thank let yes well just even only later finally";

/// Words that no sentence, headline or list item ends with.
const LINKS: &str = "the a an of and or but nor to for with from by at as than that which whose into between its \
    their our your my in is are was were has have had";

/// Verbs that report speech: `"Why?" Mia asked.`
const REPORTING: &str =
    "said says asked asks replied cried shouted exclaimed answered whispered wrote added";

#[derive(Clone, Copy, Default)]
struct Entry {
    abbreviation: Option<Abbreviation>,
    needs_capital: bool,
    opens: bool,
    links: bool,
    reports: bool,
}

static ENTRIES: LazyLock<FxHashMap<&[u8], Entry>> = LazyLock::new(|| {
    let mut entries = FxHashMap::<&[u8], Entry>::default();
    let mut add = |words: &'static str, set: fn(&mut Entry)| {
        words.split(' ').for_each(|word| set(entries.entry(word.as_bytes()).or_default()));
    };
    add(LEADING, |entry| entry.abbreviation = Some(Abbreviation::Leading));
    add(BEFORE_NUMBER, |entry| entry.abbreviation = Some(Abbreviation::BeforeNumber));
    add(CLOSING, |entry| entry.abbreviation = Some(Abbreviation::Closing));
    add(CAPITALISED, |entry| entry.needs_capital = true);
    add(OPENERS, |entry| entry.opens = true);
    add(LINKS, |entry| entry.links = true);
    add(REPORTING, |entry| entry.reports = true);
    entries
});

fn entry(word: &str) -> Entry {
    let mut buffer = [0; 12];
    let Some(lower) = buffer.get_mut(..word.len()) else {
        return Entry::default();
    };
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    ENTRIES.get(&*lower).copied().unwrap_or_default()
}

/// What kind of abbreviation `word` is when a period follows it.
pub(super) fn abbreviation(word: &str) -> Option<Abbreviation> {
    // What counts is the last part of `ex-Gov` or `anti-U.S`.
    let word = word.rsplit(['-', '/']).next().filter(|part| part.len() > 1).unwrap_or(word);
    let entry = entry(word);
    let capitalised = is_capitalised(word);
    let is_letters = |part: &str, most: usize| {
        let count = part.chars().take(most + 1).count();
        (1..=most).contains(&count) && part.chars().all(|c| c.is_lowercase() || c.is_uppercase())
    };
    let dotted = word.contains('.') && word.split('.').all(|part| is_letters(part, 2));
    match entry.abbreviation {
        _ if matches!(word, "Fig" | "Figs") => Some(Abbreviation::Leading),
        // `MS` and `V` are more often an acronym and a numeral than titles.
        Some(Abbreviation::Leading) if matches!(word, "MS" | "ms" | "V" | "IE" | "rep" | "gen") => {
            Some(Abbreviation::Closing)
        }
        Some(kind) => Some(kind),
        None if dotted || (capitalised && (entry.needs_capital || is_letters(word, 1))) => {
            Some(Abbreviation::Closing)
        }
        None => is_letters(word, 1).then_some(Abbreviation::BeforeNumber),
    }
}

pub(super) fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

/// The letters that `text` starts with, as far as the longest word listed here.
pub(super) fn first_word(text: &str) -> &str {
    &text[..text.chars().take(16).take_while(|c| c.is_alphabetic()).map(char::len_utf8).sum()]
}

/// Whether `text` starts with a capital that only the start of a sentence explains.
pub(super) fn opens_sentence(text: &str) -> bool {
    let word = first_word(text);
    let is_initial = word.len() == 1 && text[1..].starts_with('.');
    is_capitalised(word) && !is_initial && entry(word).opens
}

pub(super) fn links(word: &str) -> bool {
    !is_capitalised(word) && entry(word).links
}

pub(super) fn reports_speech(word: &str) -> bool {
    entry(word).reports
}
