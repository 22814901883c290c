//! Training and tagging, against CRFsuite.

use anyhow::Result;
use tagloom_bench_work::{Outcome, conll};
use tagloom_learn::Scores;
use xshell::cmd;

use super::{add_memory, as_rate, as_seconds, figure};
use crate::bench::Bench;
use crate::table::Table;

struct Task {
    title: &'static str,
    job: &'static str,
    train: &'static str,
    test: &'static str,
    loss_target: &'static str,
    f1_target: &'static str,
}

pub fn chunking(bench: &Bench) -> Result<Table> {
    let task = Task {
        title: "CoNLL-2000 chunking",
        job: "chunking",
        train: "conll2000/train.txt.gz",
        test: "conll2000/test.txt.gz",
        loss_target: "within 0.1%",
        f1_target: "93.5",
    };
    run(bench, &task)
}

pub fn spanish(bench: &Bench) -> Result<Table> {
    let task = Task {
        title: "CoNLL-2002 Spanish",
        job: "spanish",
        train: "conll2002/esp.train.gz",
        test: "conll2002/esp.testb.gz",
        loss_target: "",
        f1_target: "75.3",
    };
    run(bench, &task)
}

fn run(bench: &Bench, task: &Task) -> Result<Table> {
    let (job, test) = (task.job, bench.data(task.test)?);
    let files =
        [bench.file("train.txt", &bench.data(task.train)?)?, bench.file("test.txt", &test)?];
    let peer = cmd!(bench.sh, "python3 xtask/bench/peers/crfsuite.py {job}").args(&files);
    let peer = peer.env("PYTHONPATH", bench.pip(&["python-crfsuite==0.9.12"])?);
    let [browser, native] = bench.ours(job, &files)?;
    let outcomes = bench.race([peer, browser, native])?;

    let test = conll::sentences(&test);
    let f1 = |outcome: &Outcome| {
        let mut scores = Scores::default();
        for (rows, tags) in test.iter().zip(&outcome.tags) {
            scores.add(
                conll::spans(rows.iter().map(|row| row[2])),
                conll::spans(tags.iter().map(String::as_str)),
            );
        }
        Some(scores.total().f1() * 100.0)
    };
    let tokens = test.iter().map(Vec::len).sum();
    let mut table = Table::new(task.title, "CRFsuite");
    table.speed("Train", figure(&outcomes, "train"), as_seconds, Some([2.0, 4.0]));
    table.row(
        "Final loss",
        figure(&outcomes, "loss"),
        |loss| format!("{loss:.1}"),
        task.loss_target,
    );
    table.row("F1", outcomes.each_ref().map(f1), |f1| format!("{f1:.2}"), task.f1_target);
    table.speed("Tag", figure(&outcomes, "tag"), as_rate(tokens), Some([5.0, 8.0]));
    add_memory(&mut table, &outcomes);
    Ok(table)
}
