//! Which column of a table, or key of a record, has the text and which the class.

use tagloom_i18n::list;

use super::{ClassFrom, Reader};
use crate::problem::quoted;
use crate::{Choice, Fault};

const TEXT_NAMES: [&str; 13] = [
    "text",
    "content",
    "body",
    "sentence",
    "review",
    "document",
    "article",
    "tweet",
    "message",
    "comment",
    "本文",
    "テキスト",
    "文章",
];
const CLASS_NAMES: [&str; 9] =
    ["class", "label", "category", "sentiment", "topic", "intent", "ラベル", "分類", "カテゴリ"];

fn is_same(a: &str, b: &str) -> bool {
    a.trim().eq_ignore_ascii_case(b.trim())
}

/// Whether a cell is one of the usual names of a column.
pub(crate) fn is_field_name(cell: &str) -> bool {
    let others = ["id", "title", "word", "token", "tag"];
    TEXT_NAMES.iter().chain(&CLASS_NAMES).chain(&others).any(|name| is_same(name, cell))
}

impl Reader<'_> {
    /// The places of the text and the class among some fields, each of which comes with how much
    /// text it holds. A field can be chosen by its name or its number.
    pub(crate) fn choose_fields(
        &mut self,
        fields: &[(String, usize)],
    ) -> Result<(usize, Option<usize>), Fault> {
        self.taken.fields = fields.iter().map(|(name, _)| name.clone()).collect();
        let named = |wanted: &str| fields.iter().position(|(name, _)| is_same(name, wanted));
        let chosen = |wanted: &str| {
            let numbered =
                || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < fields.len());
            named(wanted).or_else(numbered).ok_or_else(|| {
                let names: Vec<_> = fields.iter().take(20).map(|(name, _)| quoted(name)).collect();
                let (wanted, names) = (quoted(wanted), list(names));
                Fault::new(t!("read-no-such-field", wanted, names)).mended_by(Choice::TextField)
            })
        };
        let text = match &self.options.text_field {
            Some(wanted) => chosen(wanted)?,
            None => match TEXT_NAMES.into_iter().find_map(named) {
                Some(text) => text,
                None => self.longest(fields)?,
            },
        };
        let class = match &self.options.class_from {
            Some(ClassFrom::Field(wanted)) => Some(chosen(wanted)?),
            Some(_) => None,
            None => CLASS_NAMES.into_iter().find_map(named).filter(|&class| class != text),
        };
        self.taken.text_field = Some(fields[text].0.clone());
        if let Some(class) = class {
            self.taken.class_from = ClassFrom::Field(fields[class].0.clone());
        }
        Ok((text, class))
    }

    fn longest(&mut self, fields: &[(String, usize)]) -> Result<usize, Fault> {
        let longest = (0..fields.len()).max_by_key(|&index| fields[index].1);
        let index = longest.ok_or_else(|| Fault::new(t!("read-no-text-field")))?;
        if fields.len() > 1 {
            let name = quoted(&fields[index].0);
            self.note(None, &t!("read-longest-field", name));
        }
        Ok(index)
    }

    /// Says which fields were not read.
    pub(crate) fn note_unread<'n>(&mut self, names: impl Iterator<Item = &'n str>) {
        let names: Vec<_> = names.take(12).map(quoted).collect();
        if !names.is_empty() {
            self.note(None, &t!("read-fields-unread", names = list(names)));
        }
    }
}
