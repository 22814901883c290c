//! Phrases (bunsetsu): a content word with the particles, auxiliaries and marks that lean on it.

use std::sync::LazyLock;

use tagloom_doc::{LabelId, Layer, built_in};
use tagloom_learn::Sentence;

use super::STYLE;
use super::words::Word;

/// Runs of words that act as one particle or auxiliary, parted where they could be taken for a new phrase.
const COMPOUNDS: &str = "に|つい に|つき に|おい に|おけ に|よっ に|よる に|より に|よれ に|対し に|対する \
    に|関し に|関する に|とっ に|わたっ に|わたり に|わたる に|あたっ に|あたり に|際し に|つれ に|違い に|違い|な \
    に|すぎ に|過ぎ に|しろ に|せよ に|しても にも|かかわら にも|関わら と|して と|いう と|いった と|いって と|いえど \
    と|ともに と|共に とは|いえ と|すれば を|はじめ を|通じて を|めぐ を|もって |ために |ための |際に |上で |うえで \
    |ことが|でき |ことが|出来 |事が|でき |事が|出来 |ことも|でき |ことは|でき |ことが|あ |ことも|あ |ことは|な |ことが|な \
    |ことに|な |ことと|な |ことに|し |ことに|する |ことと|し |わけで |わけでは|な |わけだ |わけには|いか かも|しれ かも|知れ \
    なければ|なら なければ|いけ なくては|なら ないと|いけ ねば|なら ては|いけ ては|なら ても|いい ても|よ ば|いい ば|よ たら|いい \
    ざるを|得 ざるを|え しか|な では|な では|あり でも|あ でも|な じゃ|な じゃ|あり で|な つつ|あ のみ|なら だけで|な \
    て|いただ て|頂 て|ほし て|欲し て|くださ て|下さ て|もら て|くれ て|あ て|み て|おり て|いく て|くる て|き";

static PATTERNS: LazyLock<Vec<(String, &str)>> =
    LazyLock::new(|| COMPOUNDS.split(' ').map(|it| (it.replace('|', ""), it)).collect());

pub(super) fn has_column(name: &str) -> bool {
    matches!(name, STYLE | "pos" | "form" | "compound" | "joined")
}

pub fn set_words(input: &mut Sentence, words: &[Word], style: &str) {
    input.set_words(words.iter().map(|word| &*word.text));
    input.set_column("pos", words.iter().map(|word| word.pos));
    input.set_column("form", words.iter().map(|word| word.inflection));
    let compounds = compounds(words);
    input.set_column("joined", compounds.iter().map(|it| if it.is_empty() { "no" } else { "yes" }));
    input.set_column("compound", compounds);
    input.set_column(STYLE, words.iter().map(|_| style));
}

/// For each word, the one of [`COMPOUNDS`] in which it comes at a parting, or the empty string.
pub fn compounds(words: &[Word]) -> Vec<&'static str> {
    let mut found = vec![""; words.len()];
    let text: String = words.iter().map(|word| word.written).collect();
    let starts =
        words.iter().scan(0, |at, word| Some(std::mem::replace(at, *at + word.written.len())));
    let starts: Vec<usize> = starts.collect();
    for (index, &start) in starts.iter().enumerate().skip(1) {
        if !words[index].pos.starts_with('助') && !words[index].pos.contains("非自立") {
            continue;
        }
        for (_, pattern) in PATTERNS.iter().filter(|(plain, _)| text[start..].starts_with(plain)) {
            for (count, (at, _)) in pattern.match_indices('|').enumerate() {
                if let Ok(word) = starts.binary_search(&(start + at - count)) {
                    found[word] = pattern;
                }
            }
        }
    }
    found
}

/// The word that gives some words their part of speech: the last before any particle or auxiliary.
pub(super) fn head<'a, 'w>(words: &'a [Word<'w>]) -> Option<&'a Word<'w>> {
    let content = words.iter().skip_while(|word| word.pos.starts_with('記'));
    let content = content.take_while(|word| !word.pos.starts_with('助'));
    let leans = |word: &&Word| {
        word.pos.starts_with('記') || word.pos.ends_with("接尾") || word.pos.contains("非自立")
    };
    content.filter(|word| !leans(word)).last().or(words.first())
}

/// The type of a phrase, from its head.
pub(super) fn label(phrase: &[Word]) -> LabelId {
    static LABELS: LazyLock<[LabelId; 6]> = LazyLock::new(|| {
        ["NP", "VP", "ADJP", "ADVP", "CONJP", "INTJ"]
            .map(|name| built_in::id(Layer::Chunk, name).expect("a built-in label"))
    });
    let [noun, verb, adjective, adverb, conjunction, interjection] = *LABELS;
    let Some(head) = head(phrase) else { return noun };
    let next = phrase.iter().find(|word| word.range.start >= head.range.end);
    match head.pos.split('-').next().unwrap_or_default() {
        "動詞" => verb,
        "形容詞" | "連体詞" => adjective,
        "副詞" => adverb,
        "接続詞" => conjunction,
        "感動詞" | "フィラー" => interjection,
        _ if head.pos.ends_with("形容動詞語幹") || head.pos.ends_with("ナイ形容詞語幹") => {
            match next.map(|word| word.pos) {
                Some("助詞-副詞化") => adverb,
                Some("助動詞") => adjective,
                _ => noun,
            }
        }
        _ => noun,
    }
}
