use proptest::prelude::*;
use tagloom_doc::TextRange;
use unicode_segmentation::UnicodeSegmentation;

use crate::PIPELINES;

fn sentences<'a>(language: &str, text: &'a str) -> Vec<&'a str> {
    let sentences = PIPELINES.segmenter(language).segment(text);
    sentences.iter().map(|tokens| &text[tokens[0].cover(tokens[tokens.len() - 1])]).collect()
}

/// Checks that a text is parted into sentences at each `|` and nowhere else.
#[track_caller]
fn check_sentences(language: &str, marked: &str) {
    let expected: Vec<_> = marked.split('|').map(str::trim).collect();
    assert_eq!(sentences(language, &marked.replace('|', "")), expected);
}

fn tokens(language: &str, text: &str) -> String {
    let tokens = PIPELINES.segmenter(language).segment(text).concat();
    tokens.iter().map(|&token| &text[token]).collect::<Vec<_>>().join(" ")
}

#[test]
fn japanese_sentences_respect_stops_and_brackets() {
    for marked in [
        "雨だ。|傘はある？|ないの！？|うん。",
        "彼は「もう遅い。帰ろう。」と言った。|私は頷いた。",
        "「行くの？」と聞いた。|「『はい。』と答えて。」|「嫌だ！」|彼女は去った。",
        "「帰ろう。」|もう遅かった。",
        "会議（午後に変更。詳細は別紙。）に出る。|以上。",
        "「閉じない括弧がある。|次の文。",
        "Yahoo!の株価は3.5%上がった。|https://example.com/a?b=1 を見て。",
        "値は３．５である．|次に進む．",
        "今日の予定\n|朝は会議があり、\n昼は空いている。\n\n|以上",
        "楽しかった！😀|また行こう。",
        "要旨です。|Dr. Lee met Acme Inc. staff on Jan. 5. |They said \"no.\" |It failed. |以上。",
        "1. はじめに\n|Acme Co. Ltd. の新製品ver. 2と I love you. という曲。",
        "港の工事は今月から始まり完成までには三年ほどかかる見込\nみで市は周辺の住民に対して説明会を開くことを決めたと発\n表した。|反対の声もある。",
    ] {
        check_sentences("ja", marked);
    }
}

#[test]
fn other_languages_have_their_own_sentences() {
    check_sentences("zh", "他说：“我不去。你去吧。”|大家都笑了。|真的吗？");
    check_sentences("es", "El Sr. García llegó. |¿Dónde está? |¡Aquí!");
    check_sentences("de", "Am 3. Oktober kam z.B. Hr. Weber. |Er blieb.");
    check_sentences("ru", "Он живёт на ул. Ленина. |Это далеко.");
    check_sentences("ar", "أين تسكن؟ |أسكن في عمان. |شكرا");
    check_sentences("ko", "비가 온다. |우산이 있니?");
    check_sentences("th", "สวัสดีครับ |วันนี้อากาศดี");
}

#[test]
fn other_languages_have_their_own_tokens() {
    assert_eq!(
        tokens("zh", "我们在北京学习中文，用iPhone。"),
        "我们 在 北京 学习 中文 ， 用 iPhone 。"
    );
    assert_eq!(tokens("th", "ฉันชอบกินข้าวที่โรงเรียน"), "ฉัน ชอบ กิน ข้าว ที่ โรงเรียน");
    assert_eq!(
        tokens("ko", "김민수는 서울에서 사과를 샀다."),
        "김민수 는 서울 에서 사과 를 샀다 ."
    );
    assert_eq!(
        tokens("fr", "L'hôtel d'Orléans ouvre aujourd'hui."),
        "L' hôtel d' Orléans ouvre aujourd'hui ."
    );
    assert_eq!(tokens("nl", "Twee auto's."), "Twee auto's .");
    assert_eq!(tokens("he", "דובר צה\"ל אמר."), "דובר צה\"ל אמר .");
    assert_eq!(tokens("ar", "ذهبتُ إلى دبي، ثم عدت."), "ذهبتُ إلى دبي ، ثم عدت .");
}

#[test]
fn text_with_no_stops_or_closing_brackets_is_still_cut() {
    for text in ["あ", "「", "漢", "ก", "😀", "。"].map(|letter| letter.repeat(30_000)) {
        for language in ["ja", "zh", "th", "es"] {
            let sentences = PIPELINES.segmenter(language).segment(&text);
            assert!(sentences.iter().all(|it| it.len() <= tagloom_text::MAX_SENTENCE_TOKENS));
        }
    }
}

proptest! {
    #![proptest_config(tagloom_testkit::proptest_config(300))]

    #[test]
    fn tokens_are_whole_graphemes_and_hold_all_but_white_space(
        text in "(東京|は|カ|ｶﾞ|か\u{3099}|葛\u{e0100}|👩‍💻|กิน|น้ำ|서울에|l'a|Sr|[。！?.、「」（\"3 　\n\t]|\r\n){0,40}",
        language in prop::sample::select(&["ja", "zh", "th", "ko", "fr", "he"][..]),
    ) {
        let tokens: Vec<TextRange> = PIPELINES.segmenter(language).segment(&text).concat();
        let words: Vec<_> = tokens.iter().map(|&token| &text[token]).collect();
        prop_assert_eq!(words.concat(), text.split_whitespace().collect::<String>());
        let edges: Vec<_> = text.grapheme_indices(true).map(|it| it.0).collect();
        prop_assert!(tokens.iter().all(|it| !it.is_empty() && edges.contains(&it.start().into())));
        if !tokens.is_empty() {
            crate::analysed("a.txt", &format!("これは{text}"));
        }
    }
}
