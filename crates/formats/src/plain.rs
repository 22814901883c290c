//! Plain text: a document a file, a paragraph or a line.

use std::ops::Range;

use crate::decode::{lines, range_in};
use crate::read::Draft;
use crate::write::Page;
use crate::{DocumentPer, Fault, Reader};

pub(crate) fn read(reader: &mut Reader, text: &str) -> Result<(), Fault> {
    let per = reader.options.document_per;
    if per == DocumentPer::File {
        return reader.push_draft(1, Draft { text: text.to_owned(), ..Draft::default() });
    }
    let mut open: Option<(usize, Range<usize>)> = None;
    for (number, line) in lines(text).chain([(0, "")]) {
        let is_blank = line.trim().is_empty();
        if let Some((first, range)) = open.take_if(|_| is_blank || per == DocumentPer::Line) {
            let draft = Draft { text: text[range].to_owned(), marked: true, ..Draft::default() };
            let pushed = reader.push_draft(first, draft);
            reader.settle(first, pushed)?;
        }
        if !is_blank {
            let range = range_in(text, line);
            open.get_or_insert((number, range.clone())).1.end = range.end;
        }
    }
    Ok(())
}

/// Documents are parted by a blank line.
pub(crate) fn write(page: &mut Page) {
    if !page.out.is_empty() {
        page.out.push('\n');
    }
    page.out.push_str(page.excerpt.text());
    if !page.out.ends_with('\n') {
        page.out.push('\n');
    }
}
