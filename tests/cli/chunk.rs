use crate::Folder;

const TAGGED: &str = "the/DT old/JJ ship/NN left/VBD port/NN\n";

fn folder(grammar: &str) -> Folder {
    Folder::with(&[("np.txt", grammar)])
}

#[test]
fn a_grammar_gives_trees_or_columns() {
    let folder = folder("\u{feff}N: {<NN>}\r\nNP: {<DT>?<JJ>*<N>}\r\n");
    let trees = folder.run("chunk --grammar np.txt", TAGGED);
    assert_eq!(trees.out, "(S (NP the/DT old/JJ (N ship/NN)) left/VBD (NP (N port/NN)))\n");
    let columns = folder.run("chunk --grammar np.txt --from tagged --to conll", TAGGED);
    assert_eq!(columns.out, "the DT B-NP\nold JJ I-NP\nship NN I-NP\nleft VBD O\nport NN B-NP\n\n");
    assert!(columns.err.contains("nested"), "{}", columns.err);
}

#[test]
fn plain_text_is_tagged_first_and_loops_nest() {
    let ran = folder("NP: {<DT><NN>}\n{<NP><PP>}\nPP: {<IN><NP>}")
        .run("chunk --grammar np.txt --loop 2", "The crew of the ship slept.");
    assert_eq!(
        ran.out,
        "(S (NP (NP The/DT crew/NN) (PP of/IN (NP the/DT ship/NN))) slept/VBD ./.)\n"
    );
}

#[test]
fn faults_and_hints_name_their_line_and_column() {
    let ran = folder("NP: {<NN>}\n  {<DT}").run("chunk --grammar np.txt", TAGGED);
    assert!(!ran.ok && ran.out.is_empty());
    assert!(ran.err.starts_with("error: np.txt, line 2, column 4: This tag"), "{}", ran.err);
    let ran = folder("NP: {<PRP$>?<NN>}").run("chunk --grammar np.txt", TAGGED);
    assert!(ran.ok && ran.err.contains(r"<PRP\$>"), "{}", ran.err);
}
