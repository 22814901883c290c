//! Reading a rule, and finding its matches in sentences that are in memory.

use anyhow::{Result, anyhow};
use tagloom_doc::Labels;
use tagloom_engine::import::{File, Options, import};
use tagloom_engine::rules::{Kind, MoreWords, Rule, RuleTagger};

use crate::{REPEATS, Stopwatch};

/// A name, the rule's kind and text, and a grammar's loops.
pub type Contest = (String, Kind, String, u32);

/// Relations are looked for in `entities`, and the rest in `tagged`.
pub fn run(
    tagged: &[u8],
    entities: &[u8],
    contests: Vec<Contest>,
    stopwatch: &mut Stopwatch,
) -> Result<()> {
    for (name, kind, text, loops) in contests {
        let rule = Rule { loops, ..Rule::new(kind, "X", &text) };
        let file = File::new("rows.conll", if kind == Kind::Relations { entities } else { tagged });
        let mut labels = Labels::built_in();
        let documents =
            import(vec![file], &Options::default(), &mut labels, None, &mut |_| {})?.documents;
        let mut count_matches = || -> Result<usize> {
            let tagger = RuleTagger::new(&rule, &MoreWords::default(), &mut labels);
            let (mut tagger, mut count) = (tagger.map_err(|problems| anyhow!("{problems:?}"))?, 0);
            for (_, document) in &documents {
                for sentence in document.sentences() {
                    count += tagger
                        .find(document.text(), sentence)
                        .map_err(|it| anyhow!(it.message))?
                        .len();
                }
            }
            Ok(count)
        };
        for _ in 0..REPEATS {
            let count = stopwatch.time(&name, &mut count_matches)?;
            stopwatch.outcome.figures.insert(format!("{name} found"), count as f64);
        }
    }
    Ok(())
}
