//! The classic taggers and classifiers, against NLTK's.

use std::path::PathBuf;

use anyhow::Result;
use tagloom_bench_work::classic::{Labelled, Tagged, Task};
use tagloom_bench_work::conll;
use xshell::cmd;

use super::figure;
use crate::bench::Bench;
use crate::table::Table;

/// The sentences of Brown's news that train. The other tenth tests.
const TRAINING: usize = 4160;
/// NLTK's decision tree takes over seven minutes on all of them, so by default both sides get this
/// percentage. The variable `TREE_PERCENT` changes it.
const TREE_PERCENT: usize = 10;

fn task<T: Clone>(name: &str, repeats: usize, [training, test]: [&[T]; 2]) -> Task<T> {
    Task { name: name.to_owned(), repeats, training: training.to_vec(), test: test.to_vec() }
}

/// The files of a folder whose names start with `prefix`, in order.
fn texts(bench: &Bench, folder: PathBuf, prefix: &str) -> Result<Vec<String>> {
    let mut paths = bench.sh.read_dir(folder)?;
    let is_wanted = |name: &str| name.starts_with(prefix) && name.contains(char::is_numeric);
    paths.retain(|path| path.file_name().is_some_and(|name| is_wanted(&name.to_string_lossy())));
    Ok(paths.iter().map(|path| bench.sh.read_file(path)).collect::<Result<_, _>>()?)
}

fn brown_news(bench: &Bench) -> Result<Vec<Tagged>> {
    let files = texts(bench, bench.unpack("brown/brown.tar.gz")?.join("brown"), "ca")?;
    let token =
        |item: &str| item.rsplit_once('/').map(|(word, tag)| (word.into(), tag.to_uppercase()));
    let lines = files.iter().flat_map(|text| text.lines()).filter(|line| !line.trim().is_empty());
    Ok(lines.map(|line| line.split_whitespace().filter_map(token).collect()).collect())
}

/// Parts of speech with their noun-phrase tags.
fn noun_phrases(bench: &Bench, name: &str) -> Result<Vec<Tagged>> {
    let token = |row: &[&str; 3]| {
        (row[1].into(), if row[2].ends_with("-NP") { row[2] } else { "O" }.into())
    };
    let rows = bench.data(&format!("conll2000/{name}.txt.gz"))?;
    Ok(conll::sentences(&rows).iter().map(|rows| rows.iter().map(token).collect()).collect())
}

pub fn taggers(bench: &Bench) -> Result<Table> {
    let news = brown_news(bench)?;
    let brown: [&[_]; 2] = news.split_at(TRAINING).into();
    let percent = bench.sh.var("TREE_PERCENT").map_or(Ok(TREE_PERCENT), |given| given.parse())?;
    let chunks = [&noun_phrases(bench, "train")?[..], &noun_phrases(bench, "test")?];
    let quick = ["Default", "Regexp", "Lookup", "Unigram", "Bigram chain", "Trigram chain"];
    let mut tasks = Vec::from(quick.map(|name| task(name, 5, brown)));
    tasks.extend(["Unigram chunker", "Bigram chunker"].map(|name| task(name, 5, chunks)));
    tasks.extend(["Brill", "Naive Bayes", "Consecutive"].map(|name| task(name, 2, brown)));
    tasks.push(task("Perceptron", 1, brown));
    tasks.push(task(
        "Decision tree",
        1,
        [&brown[0][..TRAINING * percent.min(100) / 100], brown[1]],
    ));
    race(bench, "taggers", "Classic taggers", &tasks)
}

/// Every tenth item tests.
fn tenths(items: Vec<Labelled>) -> [Vec<Labelled>; 2] {
    let mut sides = [Vec::new(), Vec::new()];
    for (index, item) in items.into_iter().enumerate() {
        sides[usize::from(index % 10 == 0)].push(item);
    }
    sides
}

pub fn classifiers(bench: &Bench) -> Result<Table> {
    let (mut names, mut reviews) = (Vec::new(), Vec::new());
    for label in ["female", "male"] {
        let lines = bench.data(&format!("names/{label}.txt.gz"))?;
        names.extend(lines.lines().map(|name| (name.to_owned(), Vec::new(), label.to_owned())));
    }
    names.sort();
    let folder = bench.unpack("movie_reviews/movie_reviews.tar.gz")?.join("movie_reviews");
    for label in ["neg", "pos"] {
        for text in texts(bench, folder.join(label), "cv")? {
            let words = text.split_whitespace().map(str::to_owned).collect();
            reviews.push((String::new(), words, label.to_owned()));
        }
    }
    let (names, reviews) = (tenths(names), tenths(reviews));
    let [names, reviews] = [&names, &reviews].map(|sides| sides.each_ref().map(Vec::as_slice));
    let tasks = [
        task("Names, naive Bayes", 5, names),
        task("Names, decision tree", 5, names),
        task("Reviews, naive Bayes", 1, reviews),
        task("Reviews, decision tree", 1, reviews),
    ];
    race(bench, "classifiers", "Classifiers", &tasks)
}

fn race<T: serde::Serialize>(
    bench: &Bench,
    job: &str,
    title: &str,
    tasks: &[Task<T>],
) -> Result<Table> {
    let write =
        |(index, task)| bench.file(&format!("{job}-{index}.json"), &serde_json::to_string(task)?);
    let files = tasks.iter().enumerate().map(write).collect::<Result<Vec<_>>>()?;
    let peer = cmd!(bench.sh, "python3 xtask/bench/peers/classic.py {job}").args(&files);
    let peer = peer.env("PYTHONPATH", bench.pip(&["nltk==3.8.1"])?).env("PYTHONHASHSEED", "0");
    let [browser, native] = bench.ours(job, &files)?;
    let outcomes = bench.race([peer, browser, native])?;

    let mut table = Table::new(title, "NLTK");
    let milliseconds =
        |seconds: f64| format!("{:.*} ms", if seconds < 0.01 { 2 } else { 0 }, seconds * 1e3);
    for Task { name, .. } in tasks {
        let target = Some([if name.ends_with("ecision tree") { 200.0 } else { 20.0 }; 2]);
        let figures = |what| figure(&outcomes, &format!("{name} {what}"));
        // NLTK's default and regexp taggers never see the training data.
        if figures("train")[0].is_some() {
            table.speed(&format!("{name}: train"), figures("train"), milliseconds, target);
        }
        table.speed(&format!("{name}: test"), figures("test"), milliseconds, target);
        table.row(
            &format!("{name}: accuracy"),
            figures("accuracy"),
            |share| format!("{:.2}", share * 100.0),
            "",
        );
    }
    Ok(table)
}
