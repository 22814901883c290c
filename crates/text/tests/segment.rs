//! Sentences and tokens: examples, laws, and agreement with NLTK.

use std::collections::HashSet;

use proptest::prelude::*;
use tagloom_text::{MAX_SENTENCE_TOKENS, forced_cut, last_cut, segment};
use unicode_segmentation::UnicodeSegmentation;

fn sentences(text: &str) -> Vec<Vec<&str>> {
    segment(text).map(|tokens| tokens.iter().map(|&token| &text[token]).collect()).collect()
}

/// `expected` has a space between tokens and ` | ` between sentences.
#[track_caller]
fn check(text: &str, expected: &str) {
    let found: Vec<String> = sentences(text).iter().map(|tokens| tokens.join(" ")).collect();
    assert_eq!(found.join(" | "), expected);
}

#[test]
fn blank_text_has_no_sentences() {
    assert!(sentences("").is_empty());
    assert!(sentences(" \r\n\t\u{a0}").is_empty());
}

#[test]
fn clitics_split_whatever_the_apostrophe_or_the_space() {
    check("We can't; she'd've won", "We ca n't ; she 'd 've won");
    check("Mia’s cat won’t\neat the dogs’ food", "Mia ’s cat wo n’t eat the dogs ’ food");
    check("You cannot, O'Hara, in the '80s", "You can not , O'Hara , in the '80s");
    check("'Oslo' it's\tcalled", "' Oslo ' it 's called");
}

#[test]
fn numbers_hyphens_and_addresses_stay_whole() {
    check(
        "A well-fed cat ate $1,200.50, or 3% at 9:15.",
        "A well-fed cat ate $ 1,200.50 , or 3 % at 9:15 .",
    );
    check("(See https://example.org/a_(b)?c=1&d.)", "( See https://example.org/a_(b)?c=1&d . )");
    check(
        "Ask mia.lee@example.org, or www.example.org/?q.",
        "Ask mia.lee@example.org , or www.example.org/?q .",
    );
    check("It cost £5—too much--sadly…", "It cost £ 5 — too much -- sadly …");
}

#[test]
fn abbreviations_end_no_sentence_unless_one_plainly_starts() {
    check("Take tools, e.g. Saws, i.e. Fig. A.", "Take tools , e.g. Saws , i.e. Fig. A .");
    check("Then the U.S. Navy left.", "Then the U.S. Navy left .");
    check(
        "Gov. J. A. Lee runs Eskmere Inc. She likes it.",
        "Gov. J. A. Lee runs Eskmere Inc . | She likes it .",
    );
    check("He said no. Room No. 4 was shut.", "He said no . | Room No. 4 was shut .");
    check("She moved to Eskmere. Then", "She moved to Eskmere . | Then");
}

#[test]
fn closing_marks_stay_with_their_sentence() {
    check("“It froze.” Then it thawed.", "“ It froze . ” | Then it thawed .");
    check("\"Why?\" Mia asked. \"Go!\" he said.", "\" Why ? \" Mia asked . | \" Go ! \" he said .");
    check(
        "It sank.[3][4] Nobody knew?! :) Odd.",
        "It sank . [ 3 ] [ 4 ] | Nobody knew ? ! : ) | Odd .",
    );
}

#[test]
fn headlines_and_list_items_are_sentences() {
    check(
        "Ferry Strike Ends\nCrews went back today.",
        "Ferry Strike Ends | Crews went back today .",
    );
    check("Pack:\n- dry socks\n- a map\n2. Leave", "Pack : | - dry socks | - a map | 2 . Leave");
    check("pears\nplums\nfigs", "pears | plums | figs");
    check("Dear Mia,\nThanks for the map.", "Dear Mia , | Thanks for the map .");
    check("no stop here\n\nnor here", "no stop here | nor here");
    let headlines =
        "Harbour board backs plan for a second ferry\nCouncil delays vote on the old fish market";
    assert_eq!(sentences(headlines).len(), 2);
}

#[test]
fn hard_wrapped_prose_is_joined() {
    let text = "The harbour board met on Monday with Captain Mia\r\nLee, who asked for a second ferry to serve\r\n\
                Eskmere and the islands that lie north of\r\nit. Nobody objected.";
    assert_eq!(sentences(text).iter().map(Vec::len).collect::<Vec<_>>(), [29, 3]);
    check("to New\nYork", "to New York");
    check("Hi.\r\nOslo won.", "Hi . | Oslo won .");
}

#[test]
fn other_scripts_and_emoji() {
    check("Cafe\u{301} Oslo", "Cafe\u{301} Oslo");
    check("京都のホテル。次", "京 都 の ホテル 。 | 次");
    check("Это дом. यह घर है। Yes", "Это дом . | यह घर है । | Yes");
    check("Home👨‍👩‍👧🇳🇴🇸🇪 now", "Home 👨‍👩‍👧 🇳🇴 🇸🇪 now");
}

#[test]
fn runaway_sentences_are_broken() {
    for unit in ["word ", "a,", "!", ". ", "don't ", "a@", "'", "[", "🇳🇴", "京", "a.b@c ", "x\n-"]
    {
        let text = unit.repeat(50_000);
        let found = sentences(&text);
        assert!(found.iter().all(|tokens| tokens.len() <= MAX_SENTENCE_TOKENS), "{unit}");
        assert_eq!(found.concat().concat(), text.replace([' ', '\n'], ""), "{unit}");
    }
}

#[test]
fn runaway_words_and_gaps_are_broken() {
    for unit in
        ["a", "Zm9v+/", "ホ", "e\u{301}", ".", "-", "www.a/", &format!("a{}", " ".repeat(500))]
    {
        let text = unit.repeat(200_000 / unit.len());
        let lengths = segment(&text).map(|tokens| tokens[0].cover(tokens[tokens.len() - 1]).len());
        assert!(lengths.max() <= Some(10_000.into()), "{unit}");
        let found = sentences(&text).concat();
        assert!(found.iter().all(|token| !token.starts_with('\u{301}')));
        assert_eq!(found.concat(), text.replace(' ', ""), "{unit}");
    }
}

#[test]
fn streams_are_cut_at_blank_lines_then_between_sentences() {
    assert_eq!(last_cut("One.\r\n\r\nTwo\nthree"), Some(8));
    assert_eq!(last_cut("One. Two"), None);
    for unit in ["It rained. ", "It rained.\n", "雨だ。"] {
        let text = unit.repeat(1000);
        assert!(
            last_cut(&text).is_some_and(|cut| cut % unit.len() == 0 && cut > text.len() / 2),
            "{unit}"
        );
    }
    assert_eq!(forced_cut("one two thr"), 8);
    assert_eq!(forced_cut("abe\u{301}"), 2);
    assert_eq!(forced_cut("a"), 1);
}

/// Text made of the pieces that the rules turn on, parted by `gaps`.
fn awkward_text(gaps: &'static [&str], pieces: usize) -> impl Strategy<Value = String> {
    let known: Vec<&str> = "The the and Mia said word Mr U.S No etc e.g 1 2.5 I a . . . . ... ! ? , : ; \" ' ’ “ ” ( ) \
                            [ ] [1] - -- n't 's 'tis cannot http:// www. @ a@b.c :) * • 。 京 ホ é \u{301} \u{200d} 😀 🇳 \u{600} \u{d4e}"
        .split(' ')
        .collect();
    let piece = prop_oneof![9 => prop::sample::select(known).prop_map(String::from), 1 => "\\S"];
    prop::collection::vec((piece, prop::sample::select(gaps)), 0..pieces)
        .prop_map(|parts| parts.iter().flat_map(|(piece, gap)| [piece.as_str(), gap]).collect())
}

const ANY_GAP: &[&str] = &["", "", "", " ", " ", " ", "\n", "\n\n", "\t", "\u{a0}"];

proptest! {
    #![proptest_config(tagloom_testkit::proptest_config(500))]

    #[test]
    fn tokens_are_slices_that_hold_all_but_white_space(text in awkward_text(ANY_GAP, 60)) {
        let mut edges = HashSet::from([text.len()]);
        edges.extend(text.grapheme_indices(true).map(|(at, _)| at));
        edges.extend(text.match_indices(char::is_whitespace).flat_map(|(at, space)| [at, at + space.len()]));
        let mut end = 0;
        for sentence in segment(&text) {
            prop_assert!(!sentence.is_empty());
            for token in sentence {
                prop_assert!(text[end..token.start().into()].trim().is_empty());
                prop_assert!(!token.is_empty() && !text[token].contains(char::is_whitespace));
                end = token.end().into();
                prop_assert!(edges.contains(&token.start().into()) && edges.contains(&end));
            }
        }
        prop_assert!(text[end..].trim().is_empty());
    }

    #[test]
    fn line_ends_read_alike(text in awkward_text(ANY_GAP, 60)) {
        let windows = text.replace('\n', "\r\n");
        prop_assert_eq!(sentences(&text), sentences(&windows));
    }

    #[test]
    fn a_cut_changes_nothing(
        buffer in prop_oneof![
            awkward_text(ANY_GAP, 60),
            awkward_text(&["", " ", " ", " ", " ", "\n"], 700),
            awkward_text(&["", " "], 700),
        ],
        more in awkward_text(ANY_GAP, 8),
    ) {
        if let Some(cut) = last_cut(&buffer) {
            let text = buffer + &more;
            prop_assert_eq!([sentences(&text[..cut]), sentences(&text[cut..])].concat(), sentences(&text));
        }
    }
}
