//! Reading in pieces gives what reading in one does.

use std::io::Cursor;

use tagloom_doc::{Labels, Layer};
use tagloom_engine::export;
use tagloom_engine::import::{Format, Problem, ReadOptions};
use tagloom_engine::stream::{self, Opened};

use crate::containers::gzip;
use crate::support::{everything, open, text};

/// The pieces' output, and their first problem.
fn streamed(bytes: Vec<u8>, layers: &[Layer]) -> (Vec<String>, Option<Problem>) {
    let read = ReadOptions::default();
    let Ok(Opened::Pieces(pieces)) = stream::open("a", Box::new(Cursor::new(bytes)), &read) else {
        panic!("not read in pieces");
    };
    let (mut written, labels) = (Vec::new(), Labels::built_in());
    for piece in pieces {
        let (exported, problems) = match piece {
            Ok(piece) => piece.tag(None, &labels, &read, &everything(Format::Conll, layers)),
            Err(problem) => return (written, Some(problem)),
        };
        if let Some(problem) = problems.errors.into_iter().next() {
            return (written, Some(problem));
        }
        written.push(text(&exported));
    }
    (written, None)
}

#[test]
fn text_is_cut_where_it_changes_nothing() {
    let text = "Dr. Åsa Lee met U.S. staff at 5 p.m. on Friday. “Why?” she asked\nthem all.\n"
        .repeat(6_000);
    let (pieces, _) = streamed(gzip(text.as_bytes()), &[]);
    assert!(pieces.len() > 2 && pieces.concat() == open("a", text).written(Format::Conll, &[]));
}

#[test]
fn conll_keeps_its_document_marks_across_cuts() {
    let rows = "-DOCSTART- -X- O\r\n\r\nMia I-PER\r\nLee I-PER\r\n\r\nran O\r\n\r\n".repeat(10_000);
    let (pieces, _) = streamed(rows.clone().into(), &[Layer::Entity]);
    let whole =
        open("a", rows).export(export::Options { document_marks: true, ..Default::default() });
    assert!(pieces.len() > 2 && pieces.concat() == text(&whole));
}

#[test]
fn a_late_fault_has_its_line_in_the_file() {
    for bad in [&b"Tom ?\n"[..], b"caf\xe9 O\n"] {
        let (_, problem) = streamed([&b"Mia B-PER\n\n".repeat(50_000), bad].concat(), &[]);
        assert_eq!(problem.unwrap().line, Some(100_001));
    }
}
