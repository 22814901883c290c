//! Guesses at a text's language. Languages are ISO 639-1 codes.

mod function_words;

use std::collections::BTreeMap;

use whatlang::{Detector, Lang};

use self::function_words::Votes;

/// How many letters to look at.
const SAMPLE: usize = 1_000;
/// How many of a collection's texts must be sure before they speak for the others.
const QUORUM: usize = 5;
/// For text that is not English, where nothing says what it is.
const UNDETERMINED: &str = "und";

/// Common in Chinese, and rare or absent in Japanese written without kana.
const CHINESE_MARKS: &str =
    "的是了在我你他她们們这這个有和不很也就说說吗嗎为為对對从從与與东车门长发经华";
/// Forms that only Japanese uses.
const JAPANESE_MARKS: &str = "々〆駅県円沢浜広売発図気関対経済産総働込畑峠塩険験検権実戦応団伝転読楽薬歳桜渋様営労鉄銭庁挙価児両満歩毎黒徳恵";

/// The languages that are told apart by their trigrams or their script, as whatlang names them.
#[rustfmt::skip]
const CODES: [(Lang, &str); 59] = {
    use Lang::*;
    [
        (Eng, "en"), (Spa, "es"), (Por, "pt"), (Ita, "it"), (Fra, "fr"), (Deu, "de"), (Nld, "nl"),
        (Cat, "ca"), (Ron, "ro"), (Swe, "sv"), (Dan, "da"), (Nob, "no"), (Fin, "fi"), (Est, "et"),
        (Lav, "lv"), (Lit, "lt"), (Pol, "pl"), (Ces, "cs"), (Slk, "sk"), (Slv, "sl"), (Hrv, "hr"),
        (Hun, "hu"), (Tur, "tr"), (Aze, "az"), (Uzb, "uz"), (Vie, "vi"), (Ind, "id"), (Tgl, "tl"),
        (Afr, "af"), (Cym, "cy"), (Lat, "la"), (Zul, "zu"), (Rus, "ru"), (Ukr, "uk"), (Bel, "be"),
        (Bul, "bg"), (Srp, "sr"), (Mkd, "mk"), (Ell, "el"), (Kat, "ka"), (Hye, "hy"), (Ara, "ar"),
        (Pes, "fa"), (Urd, "ur"), (Heb, "he"), (Amh, "am"), (Hin, "hi"), (Mar, "mr"), (Nep, "ne"),
        (Ben, "bn"), (Guj, "gu"), (Pan, "pa"), (Ori, "or"), (Tam, "ta"), (Tel, "te"), (Kan, "kn"),
        (Mal, "ml"), (Sin, "si"), (Epo, "eo"),
    ]
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Script {
    Other,
    /// One that a single language has to itself, for our purposes.
    Own(&'static str),
    HanOrKana,
    Latin,
}

struct Guess {
    code: &'static str,
    script: Script,
    is_sure: bool,
}

/// Latin text is English unless something in it says otherwise, so short English text is too.
pub fn guess(text: &str) -> &'static str {
    weigh(text).code
}

/// A guess for each text. One that is too short to tell follows the rest of its script, if they agree.
pub fn guess_each<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<&'static str> {
    let guesses: Vec<_> = texts.into_iter().map(weigh).collect();
    let mut sure = BTreeMap::<Script, BTreeMap<&str, usize>>::new();
    for guess in guesses.iter().filter(|guess| guess.is_sure) {
        *sure.entry(guess.script).or_default().entry(guess.code).or_default() += 1;
    }
    let agreed = sure.into_iter().filter_map(|(script, counts)| {
        let total: usize = counts.values().sum();
        let most = counts.into_iter().find(|&(_, count)| count >= QUORUM && 5 * count >= 4 * total);
        Some((script, most?.0))
    });
    let agreed: BTreeMap<_, _> = agreed.collect();
    let settle = |guess: &Guess| agreed.get(&guess.script).filter(|_| !guess.is_sure).copied();
    guesses.iter().map(|guess| settle(guess).unwrap_or(guess.code)).collect()
}

/// The language of a tag such as `ja-JP` or `en_US`.
pub fn primary(tag: &str) -> String {
    let code = tag.trim().split(['-', '_']).next().unwrap_or_default().to_lowercase();
    let short = match code.as_str() {
        "jp" | "jpn" => Some("ja"),
        "zho" | "cmn" => Some("zh"),
        "kor" => Some("ko"),
        "tha" => Some("th"),
        long => CODES.iter().find(|known| known.0.code() == long).map(|known| known.1),
    };
    short.map_or(code, str::to_owned)
}

fn weigh(text: &str) -> Guess {
    let mut letters = text.char_indices().filter(|(_, c)| c.is_alphabetic());
    let sample = letters.nth(SAMPLE).map_or(text, |(end, _)| &text[..end]);
    let script = main_script(sample);
    let (code, is_sure) = match script {
        Script::Own(code) => (code, true),
        Script::HanOrKana => japanese_or_chinese(sample),
        Script::Latin => in_latin_letters(sample),
        Script::Other => in_other_letters(sample),
    };
    Guess { code, script, is_sure }
}

fn main_script(sample: &str) -> Script {
    if sample.is_ascii() {
        return Script::Latin;
    }
    let mut scores = BTreeMap::from([(Script::Latin, 0)]);
    // Addresses are in Latin letters whatever the language.
    for word in sample.split_whitespace() {
        let is_address = word.contains(['/', '@']);
        for letter in word.chars().filter(|c| c.is_alphabetic() && !(is_address && c.is_ascii())) {
            // Names are often in Latin letters among kana, and seldom the other way round.
            let (script, weight) = match letter {
                ..='\u{2af}' | '\u{1e00}'..='\u{1eff}' => (Script::Latin, 1),
                'Ａ'..='ｚ' => continue,
                'ぁ'..='ゖ' => (Script::HanOrKana, 6),
                _ if is_kana(letter) || is_han(letter) => (Script::HanOrKana, 3),
                '\u{1100}'..='\u{11ff}' | '\u{3130}'..='\u{318f}' | '가'..='힣' => {
                    (Script::Own("ko"), 4)
                }
                '\u{e00}'..='\u{e7f}' => (Script::Own("th"), 2),
                '\u{e80}'..='\u{eff}' => (Script::Own("lo"), 2),
                '\u{1000}'..='\u{109f}' => (Script::Own("my"), 2),
                '\u{1780}'..='\u{17ff}' => (Script::Own("km"), 2),
                _ => (Script::Other, 2),
            };
            *scores.entry(script).or_default() += weight;
        }
    }
    scores.into_iter().max_by_key(|&(_, score)| score).map_or(Script::Latin, |(script, _)| script)
}

fn is_kana(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30fa}' | 'ー' | '\u{ff66}'..='\u{ff9f}')
}

pub fn is_han(c: char) -> bool {
    matches!(c, '々' | '〆' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

fn japanese_or_chinese(sample: &str) -> (&'static str, bool) {
    let count = |test: fn(char) -> bool| sample.chars().filter(|&c| test(c)).count();
    let han = count(is_han);
    if 10 * count(is_kana) > han {
        return ("ja", true);
    }
    let japanese = count(|c| JAPANESE_MARKS.contains(c));
    let chinese = count(|c| c == '，' || CHINESE_MARKS.contains(c));
    if japanese > chinese { ("ja", true) } else { ("zh", chinese > 1) }
}

fn in_latin_letters(sample: &str) -> (&'static str, bool) {
    let votes = Votes::count(sample);
    let (favourites, most) = votes.favourites();
    let foreign = most + votes.accented;
    let is_foreign = foreign > votes.english;
    // Prose in a language whose function words are not listed shows only by lacking English ones.
    if !is_foreign && (votes.lower_case < 12 || 8 * votes.english >= votes.lower_case) {
        return ("en", votes.english > foreign);
    }
    match trigrams(sample, |_| true) {
        Some((code, true)) => (code, true),
        _ if !is_foreign => ("en", false),
        _ => {
            let allowed = |code| if most > 0 { favourites.contains(&code) } else { code != "en" };
            let code = trigrams(sample, allowed).map_or(UNDETERMINED, |(code, _)| code);
            (code, most > 2 && favourites.len() == 1)
        }
    }
}

/// A short text goes to its script's commonest language, unless a letter rules that out.
fn in_other_letters(sample: &str) -> (&'static str, bool) {
    let sample: String = sample.chars().filter(|c| !c.is_ascii_alphabetic()).collect();
    let (code, is_sure) = trigrams(&sample, |_| true).unwrap_or((UNDETERMINED, false));
    let has = |letters: &str| sample.contains(|c| letters.contains(c));
    let code = match code {
        _ if is_sure => code,
        "ru" | "uk" | "be" | "bg" | "sr" | "mk" if !has("іїєґўјљњћђџѓќ") => "ru",
        "ar" | "fa" | "ur" if !has("پچژگکیےٹڈڑں") => "ar",
        "mr" | "ne" => "hi",
        _ => code,
    };
    (code, is_sure)
}

/// The likeliest of the allowed languages, and whether it is far ahead.
fn trigrams(sample: &str, allowed: impl Fn(&'static str) -> bool) -> Option<(&'static str, bool)> {
    let allowed = CODES.iter().filter(|known| allowed(known.1)).map(|known| known.0);
    let found = Detector::with_allowlist(allowed.collect()).detect(sample)?;
    let code = CODES.iter().find(|known| known.0 == found.lang())?.1;
    Some((code, found.is_reliable()))
}
