use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::{Folder, run};

const TEXT: &str = "Maria Lopez moved to Chicago in 2019. She didn't stay.\n\n";

fn column(rows: &str, index: usize) -> Vec<&str> {
    rows.lines().filter_map(|row| row.split_whitespace().nth(index)).collect()
}

#[test]
fn text_gets_four_columns() {
    let ran = run("tag", TEXT);
    assert!(
        ran.out.starts_with("Maria NNP B-NP B-PERSON\nLopez NNP I-NP I-PERSON\nmoved VBD B-VP O\n"),
        "{}",
        ran.out
    );
    assert!(ran.out.ends_with(". . O O\n\n") && ran.err.is_empty());
}

#[test]
fn tokenised_input_keeps_its_tokens_and_gets_new_tags() {
    let rows = "-DOCSTART- -X- O\n\nShe B-WRONG\ndidn't O\nstay. O\n";
    let ran = run("tag", rows);
    assert_eq!(column(&ran.out, 0), ["-DOCSTART-", "She", "didn't", "stay."]);
    assert!(!ran.out.contains("WRONG"));
    assert_eq!(column(&run("tag --from conll", "New\nYork.\n").out, 0), ["New", "York."]);
    assert_eq!(column(&run("tag", r#"{"tokens":["didn't","go"]}"#).out, 0), ["didn't", "go"]);
}

#[test]
fn a_long_stream_gives_what_one_piece_does_on_any_number_of_threads() {
    let text: String = (0..8_000).map(|year| TEXT.replace("2019", &year.to_string())).collect();
    let folder = Folder::with(&[("in.txt", &text)]);
    // A folder as the output makes the command read the file whole.
    assert!(folder.run("tag --threads 1 -o whole/ in.txt", "").ok);
    assert!(folder.run("tag --threads 3", text).out == folder.read("whole/in.conll"));
}

#[test]
fn suggestions_are_marked_as_such_where_a_format_can() {
    assert!(run("tag --to doccano", TEXT).out.contains(r#""label":[[0,11,"PERSON"],"#));
    assert!(
        run("tag --to label-studio", TEXT).out.contains(r#""annotations":[],"predictions":[{"#)
    );
    assert!(!run("tag --to prodigy", TEXT).out.contains("answer"));
}

#[test]
fn what_cannot_be_tagged_is_refused_and_leaves_the_output_alone() {
    let folder = Folder::with(&[("out.conll", "old")]);
    let late = [TEXT.repeat(6_000).as_bytes(), b"caf\xe9"].concat();
    for (input, cause) in [
        (&b""[..], "is empty"),
        (b" \n", "white space"),
        (b"\0\x01", "binary"),
        (&late, "line 12001"),
    ] {
        let ran = folder.run("tag -o out.conll", input);
        assert!(!ran.ok && ran.err.contains(cause), "{}", ran.err);
    }
    assert_eq!(folder.read("out.conll"), "old");
    assert!(run("tag --lang English", TEXT).err.contains("ISO 639"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tagloom"));
    command.arg("tag").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // The input never ends, so output that comes at all was streamed.
    std::thread::spawn(move || while input.write_all(TEXT.as_bytes()).is_ok() {});
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
