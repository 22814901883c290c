//! Rewrites a sentence as people also write it, so that the models do not lean on capitals alone.

use crate::example::Example;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub enum Style {
    Lower,
    Upper,
    /// Title Case With No Final Stop
    Headline,
}

pub fn restyle(example: &Example, style: Style) -> Example {
    let mut example = example.clone();
    for (index, word) in example.words.iter_mut().enumerate() {
        let is_minor = word.text.len() <= 3
            && matches!(word.pos, Some("DT" | "IN" | "TO" | "CC"))
            && index > 0;
        word.text = match style {
            Style::Lower => word.text.to_lowercase(),
            Style::Upper => word.text.to_uppercase(),
            Style::Headline if is_minor || word.text.contains(['\'', '’']) => continue,
            Style::Headline => capitalise(&word.text),
        };
    }
    let last = example.words.len() - 1;
    let is_labelled = example.mentions().iter().any(|mention| mention.words.end > last)
        || example.chunks.iter().flatten().any(|chunk| chunk.words.end > last);
    if style == Style::Headline && last > 0 && example.words[last].text == "." && !is_labelled {
        example.words.pop();
    }
    example
}

fn capitalise(word: &str) -> String {
    let mut chars = word.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::example::Word;

    #[test]
    fn a_headline_keeps_small_words_small_and_drops_its_stop() {
        let words = [
            ("the", "DT"),
            ("end", "NN"),
            ("of", "IN"),
            ("Mia", "NNP"),
            ("'s", "POS"),
            ("run", "NN"),
            (".", "."),
        ];
        let example = Example::of(words.map(|(text, tag)| Word::new(text, Some(tag))).into());
        assert_eq!(
            restyle(&example, Style::Headline).texts(),
            ["The", "End", "of", "Mia", "'s", "Run"]
        );
    }
}
