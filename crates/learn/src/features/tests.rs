//! What templates say about a sentence.

use std::sync::Arc;

use crate::{Corpus, Encoding, Error, Lexicon, Sentence, Templates};

/// For each word, what the templates say about it: each attribute's values, leftmost first.
fn check(templates: &str, words: &str, expected: &[&str]) {
    let rows = [("Rome".to_owned(), vec!["city".to_owned()])];
    let lexicon = Lexicon::from_bytes(&Lexicon::encode(&["kind"], rows).unwrap()).unwrap();
    let mut corpus =
        Corpus::new(&templates.parse().unwrap(), Encoding::Plain, Some(Arc::new(lexicon))).unwrap();
    let mut sentence = Sentence::default();
    sentence.set_words(words.split(' '));
    sentence.set_column("pos", ["NNP", "VBD", "DT"].into_iter().cycle().take(sentence.len()));
    let gold = vec![corpus.exactly("X").unwrap(); sentence.len()];
    corpus.add(&sentence, &gold, 1.0).unwrap();

    let (plan, attributes) = (&corpus.reader.plan, &corpus.attributes);
    let mut values = attributes.values.iter().map(|value| &*attributes.spellings[value]);
    let mut described = Vec::new();
    for pattern in attributes.patterns.iter().map(|&pattern| &plan.patterns[usize::from(pattern)]) {
        described.push((
            values.by_ref().take(pattern.reads.len()).collect::<Vec<_>>().join("|"),
            pattern.rows.len(),
        ));
    }
    let mut found = vec![Vec::new(); sentence.len() + 2 * plan.margin];
    corpus.for_each_attribute(&corpus.examples[0], |occurrence| {
        let (text, slots) = &described[occurrence.id as usize];
        found[occurrence.row as usize..][..*slots]
            .iter_mut()
            .for_each(|row| row.push(text.as_str()));
    });
    let found: Vec<_> =
        found[plan.margin..][..sentence.len()].iter().map(|row| row.join(" ")).collect();
    assert_eq!(found, expected, "{templates}");
}

#[test]
fn a_template_that_leaves_the_sentence_says_nothing() {
    check("w[-1]", "a b c", &["", "a", "b"]);
    check("w[2] w[-2]", "a b c", &["c", "", "a"]);
    check("w[-1]|w[0] w[0]|w[1]", "a b c", &["a|b", "a|b b|c", "b|c"]);
    check("w[1]|pos[-1]", "a b c", &["", "NNP|c", ""]);
    check("w[-8]|w[8]", "a", &[""]);
    check("BOS|w[0] EOS|w[-1]", "a b c", &["a|", "", "b|"]);
}

#[test]
fn properties_count_characters_and_work_on_any_column() {
    check("prefix2[0]|lower.suffix3[0]", "ÉCOLE à", &["ÉC|ole", "à|à"]);
    check("pos.lower.prefix2[0]", "a b", &["nn", "vb"]);
    check("norm[0]", "B52 x", &["b00", "x"]);
    check(
        "shape[0]|longshape[0]",
        "McDonalds-99 東京タワーへ",
        &["XxXx-d|XxXxxxx-dd", "ckh|cckkkh"],
    );
    check(
        "case[0]",
        "iPad NASA Rome I 1.5 - ok",
        &["mixed", "upper", "title", "title", "digit", "none", "lower"],
    );
    check(
        "istitle[0]|isupper[0]|isdigit[0]",
        "U.S. McCoy 12",
        &["true|true|false", "false|false|false", "false|false|true"],
    );
    check("length[0]|hasdigit[0]|hashyphen[0]", "é-1 no", &["3|true|true", "2|false|false"]);
    check("w[0]|lex.kind[0]", "ROME fell", &["ROME|city", "fell|"]);
}

#[test]
fn runs_are_capitalised_words_and_what_joins_them() {
    let words = "at Bank of New York of old";
    check("w[first]|w[last]", words, &["", "Bank|Bank", "", "New|York", "New|York", "", ""]);
    check("w[before]|w[after] join:of", words, &["", "at|of", "at|of", "at|of", "at|of", "", ""]);
    check("w[before] w[after]", "New York", &["", ""]);
}

#[test]
fn templates_survive_being_written_out() {
    let templates: Templates =
        "pos[0] # a comment\n join:& w[-1]|lex.k[+1] pos[0]".parse().unwrap();
    assert_eq!(templates.to_string(), "pos[0]\nw[-1]|lex.k[+1]\njoin:&\n");
    assert_eq!(templates.to_string().parse(), Ok(templates));
}

#[test]
fn a_bad_template_is_named_with_its_line() {
    for (template, cause) in [
        ("w", "needs a position"),
        ("w[9]", "not a position"),
        ("w[-2147483648]", "not a position"),
        ("w[0]|", "an atom on each side"),
        ("w.sufix2[0]", "not a property"),
        ("lower.lex.k[0]", "not a property"),
        ("[0]", "not a property"),
    ] {
        let message = format!("bias\n{template}").parse::<Templates>().unwrap_err().to_string();
        assert!(
            message.starts_with("line 2") && message.contains(template) && message.contains(cause),
            "{message}"
        );
    }
    assert_eq!("# nothing".parse::<Templates>(), Err(Error::NoTemplates));
}
