//! The sentences of Thai and its neighbours. Thai and Lao have no full stop: a space ends a clause
//! or a sentence, and only the words around it can say which.

use tagloom_doc::TextRange;

use super::Tokens;

/// A space ends nothing until the sentence has this many words, unless one of [`FINAL`] is last.
const SHORTEST: usize = 8;
const FINAL: [&str; 7] = ["ครับ", "ค่ะ", "คะ", "นะคะ", "ไหม", "จ้ะ", "จ้า"];
/// A space beside one of these is inside a sentence.
const LINKING: &str =
    "และ หรือ ที่ ซึ่ง ของ กับ ว่า คือ เช่น โดย เพื่อ ใน จาก ถึง เป็น ได้แก่ แห่ง นาย นาง ແລະ ຫຼື ທີ່ ຂອງ";

pub(super) fn sentences(text: &str, tokens: &[TextRange]) -> Vec<Tokens> {
    let is_word = |word: &str| word.starts_with(|c| matches!(c, 'ก'..='ไ' | 'ກ'..='ໄ'));
    let links = |word: &str| LINKING.split(' ').any(|link| link == word);
    let mut length = 0;
    let sentences = tokens.chunk_by(|&last, &next| {
        length += 1;
        let is_spaced = last.end() < next.start();
        let (last, next) = (&text[last], &text[next]);
        let is_pause = || is_spaced && is_word(last) && is_word(next);
        let ends = last.ends_with(['។', '៕', '။'])
            || (is_spaced && FINAL.contains(&last))
            || (length >= SHORTEST && is_pause() && !links(last) && !links(next));
        length *= usize::from(!ends);
        !ends
    });
    sentences.map(<[_]>::to_vec).collect()
}
