//! What the English models see of a sentence, in training and in tagging alike.

use tagloom_doc::Layer;
use tagloom_learn::Sentence;

/// The column that says what capitals mean in this sentence.
const STYLE: &str = "style";
const POS: &str = "pos";

/// Whether the model of `layer` can be given a column.
pub(super) fn has_column(layer: Layer, column: &str) -> bool {
    matches!(column, "w" | STYLE) || (column == POS && layer == Layer::Chunk)
}

/// Starts `input` on a sentence. Every way of writing a quotation mark, apostrophe or bracket reads alike.
pub fn set_words<'a>(input: &mut Sentence, words: impl ExactSizeIterator<Item = &'a str>) {
    let length = words.len();
    let mut in_quotation = false;
    let mut capitals = Capitals::default();
    input.set_words(words.enumerate().map(|(index, word)| {
        capitals.count(word);
        if word
            .as_bytes()
            .get(..2)
            .is_some_and(|start| start[0].is_ascii_alphanumeric() && start[1].is_ascii())
        {
            return word;
        }
        let word = plain(word, in_quotation || index + 1 == length);
        in_quotation = word == "“" || (in_quotation && word != "”");
        word
    }));
    let (first, rest) = capitals.style();
    input.set_column(STYLE, std::iter::once(first).chain(std::iter::repeat(rest)).take(length));
}

/// Adds the parts of speech that the chunker reads.
pub fn set_pos<'a>(input: &mut Sentence, tags: impl IntoIterator<Item = &'a str>) {
    input.set_column(POS, tags);
}

fn plain(word: &str, quote_closes: bool) -> &str {
    match word {
        "\"" if quote_closes => "”",
        "\"" | "``" | "«" | "„" => "“",
        "''" | "»" => "”",
        "`" => "‘",
        "’" => "'",
        "’s" | "’S" => "'s",
        "’d" | "’D" => "'d",
        "’m" | "’M" => "'m",
        "’ll" | "’LL" => "'ll",
        "’re" | "’RE" => "'re",
        "’ve" | "’VE" => "'ve",
        "n’t" | "N’T" => "n't",
        "-LRB-" | "-LCB-" => "(",
        "-RRB-" | "-RCB-" => ")",
        "—" => "--",
        "…" => "...",
        "£" | "€" | "¥" | "₹" => "$",
        "•" | "◦" | "▪" | "‣" | "●" => "*",
        // The treebanks are older than emoji.
        _ if word.starts_with(tagloom_text::is_emoji) => ":)",
        _ => word,
    }
}

#[derive(Default)]
struct Capitals {
    /// Words that start with a capital and end without one, and so on.
    title: usize,
    upper: usize,
    lower: usize,
    /// Those in lower case that a headline would capitalise.
    long_lower: usize,
}

impl Capitals {
    fn count(&mut self, word: &str) {
        let (Some(first), Some(last)) = (word.bytes().next(), word.bytes().last()) else {
            return;
        };
        self.title += usize::from(first.is_ascii_uppercase() & !last.is_ascii_uppercase());
        self.upper += usize::from(first.is_ascii_uppercase() & last.is_ascii_uppercase());
        self.lower += usize::from(first.is_ascii_lowercase());
        self.long_lower += usize::from(first.is_ascii_lowercase() & (word.len() > 4));
    }

    /// The style of the first word, and of the others.
    fn style(&self) -> (&'static str, &'static str) {
        if self.title + self.upper == 0 {
            ("^lower", "lower")
        } else if self.lower == 0 && self.upper > self.title {
            ("^upper", "upper")
        } else if self.long_lower == 0 {
            ("^title", "title")
        } else {
            ("^prose", "prose")
        }
    }
}
