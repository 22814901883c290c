//! A first guess at a text's language.

/// How many letters to look at.
const SAMPLE: usize = 2_000;

/// The language that the text's script suggests. Latin letters are taken for English, and a script
/// that many languages share gives no guess.
pub(super) fn guess(text: &str) -> Option<&'static str> {
    let [mut latin, mut kana, mut han, mut hangul, mut thai, mut other] = [0; 6];
    for letter in text.chars().filter(|c| c.is_alphabetic()).take(SAMPLE) {
        *match letter {
            ..='\u{24f}' | '\u{1e00}'..='\u{1eff}' => &mut latin,
            '\u{3040}'..='\u{30ff}' | '\u{ff66}'..='\u{ff9f}' => &mut kana,
            '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{323af}' => &mut han,
            '\u{1100}'..='\u{11ff}' | '\u{ac00}'..='\u{d7af}' => &mut hangul,
            '\u{e00}'..='\u{e7f}' => &mut thai,
            _ => &mut other,
        } += 1;
    }
    // One of these characters says as much as about three letters.
    let east_asian = Some(if 20 * kana > han { "ja" } else { "zh" });
    let scores = [
        (other, None),
        (thai, Some("th")),
        (3 * hangul, Some("ko")),
        (3 * (kana + han), east_asian),
        (latin, Some("en")),
    ];
    scores.into_iter().max_by_key(|&(score, _)| score).and_then(|(_, language)| language)
}

#[cfg(test)]
mod tests {
    use super::guess;

    #[test]
    fn the_main_script_decides() {
        assert_eq!(guess("She moved to 京都 last spring."), Some("en"));
        assert_eq!(guess("私はIBMで働いている。"), Some("ja"));
        assert_eq!(guess("我住在北京。"), Some("zh"));
        assert_eq!(guess("나는 서울에 산다."), Some("ko"));
        assert_eq!(guess("Я живу в Осло."), None);
        assert_eq!(guess("42"), Some("en"));
    }
}
