//! Reading CoNLL into documents, with no tagger.

use anyhow::{Result, ensure};
use tagloom_doc::Labels;
use tagloom_engine::import::{File, Options, import};

use crate::{REPEATS, Stopwatch};

/// Times the file, and then copies of it that make 10 and 100 MB.
pub fn run(rows: &[u8], stopwatch: &mut Stopwatch) -> Result<()> {
    let copies = |megabytes: usize| (megabytes << 20).div_ceil(rows.len());
    let mut tokens = None;
    for (name, copies, repeats) in
        [("read", 1, REPEATS), ("10", copies(10), 3), ("100", copies(100), 1)]
    {
        for _ in 0..repeats {
            let (files, mut labels) =
                (vec![File::new("rows.conll", rows.repeat(copies))], Labels::built_in());
            let read = || import(files, &Options::default(), &mut labels, None, &mut |_| {});
            let report = stopwatch.time(name, read)?.report;
            ensure!(
                report.tokens == copies * *tokens.get_or_insert(report.tokens),
                "tokens were lost"
            );
        }
        let megabytes = (copies * rows.len()) as f64 / f64::from(1 << 20);
        let figures = &mut stopwatch.outcome.figures;
        figures.insert(format!("{name} a MB"), figures[name] / megabytes);
    }
    Ok(())
}
