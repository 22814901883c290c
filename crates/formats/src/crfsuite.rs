//! CRFsuite's data files: a token a line, with its label and then its features.
//!
//! The features are the 19 templates of CRFsuite's chunking tutorial (those of the parts of speech
//! only where these are written and are not the label), and four of the word's own form.

use std::fmt::Write;

use tagloom_doc::Layer;

use crate::write::Page;

const WORD_TEMPLATES: [&[isize]; 7] = [&[-2], &[-1], &[0], &[1], &[2], &[-1, 0], &[0, 1]];
const POS_TEMPLATES: [&[isize]; 12] = [
    &[-2],
    &[-1],
    &[0],
    &[1],
    &[2],
    &[-2, -1],
    &[-1, 0],
    &[0, 1],
    &[1, 2],
    &[-2, -1, 0],
    &[-1, 0, 1],
    &[0, 1, 2],
];

pub(crate) fn write(page: &mut Page) {
    for sentence in page.excerpt.sentences {
        let rows = page.rows(sentence);
        let pos =
            rows.pos().into_iter().map(|pos| pos.map_or("_".into(), |label| page.name(label)));
        let pos: Vec<_> = pos.collect();
        let pos: Vec<&str> = pos.iter().map(AsRef::as_ref).collect();
        let labels: Vec<String> = match page.span_layer().and_then(|layer| page.tags(&rows, layer))
        {
            Some(tags) => {
                tags.into_iter().map(|tag| tag.map(|it| page.name(it)).to_string()).collect()
            }
            None if page.span_layer().is_none() && page.has(Layer::Pos) => {
                pos.iter().map(|&it| it.to_owned()).collect()
            }
            None => vec!["_".to_owned(); pos.len()],
        };
        let pos_is_feature = page.span_layer().is_some() && page.has(Layer::Pos);
        for (index, (word, label)) in rows.words.iter().zip(labels).enumerate() {
            let mut line = String::from(&label);
            add_templates(&mut line, "w", &WORD_TEMPLATES, &rows.words, index);
            if pos_is_feature {
                add_templates(&mut line, "pos", &POS_TEMPLATES, &pos, index);
            }
            let lower = word.to_lowercase();
            let suffix = |count: usize| {
                &lower[lower.char_indices().nth_back(count - 1).map_or(0, |(at, _)| at)..]
            };
            let _ = write!(
                line,
                "\tlower={lower}\tsuffix2={}\tsuffix3={}\tshape={}",
                suffix(2),
                suffix(3),
                shape(word)
            );
            line.push_str(if index == 0 { "\t__BOS__" } else { "" });
            line.push_str(if index + 1 == rows.words.len() { "\t__EOS__" } else { "" });
            // A colon would start a feature's weight.
            page.out.extend([&line.replace('\\', "\\\\").replace(':', "\\:"), "\n"]);
        }
        page.out.push('\n');
    }
}

/// Adds `w[-1]|w[0]=a|b` for each template that stays inside the sentence.
fn add_templates(
    line: &mut String,
    name: &str,
    templates: &[&[isize]],
    values: &[&str],
    index: usize,
) {
    for template in templates {
        let picked =
            template.iter().map(|&step| values.get(index.checked_add_signed(step)?).copied());
        if let Some(picked) = picked.collect::<Option<Vec<_>>>() {
            for (at, step) in template.iter().enumerate() {
                let _ = write!(line, "{}{name}[{step}]", if at == 0 { '\t' } else { '|' });
            }
            line.extend(["=", &picked.join("|")]);
        }
    }
}

/// `Xx-d` for `Oslo-24`.
fn shape(word: &str) -> String {
    let kind = |c: char| match c {
        _ if c.is_uppercase() => 'X',
        _ if c.is_alphabetic() => 'x',
        _ if c.is_numeric() => 'd',
        _ => c,
    };
    let mut kinds: Vec<_> = word.chars().map(kind).collect();
    kinds.dedup();
    kinds.into_iter().collect()
}
