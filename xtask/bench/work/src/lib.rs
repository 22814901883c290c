//! Tagloom's side of the benchmark. The same code runs natively and in the browser.

#[cfg(target_arch = "wasm32")]
mod browser;
pub mod classic;
pub mod conll;
mod explore;
mod japanese;
mod pipeline;
mod reading;
mod rules;

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

/// How often a short task is repeated. The fastest time counts, for the peers too.
const REPEATS: usize = 10;

/// What every contestant prints, as JSON.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// Times are in seconds and memory in bytes.
    pub figures: BTreeMap<String, f64>,
    /// The tags that it gave each test sentence, where accuracy matters.
    #[serde(default)]
    pub tags: Vec<Vec<String>>,
}

/// Does a job on the contents of its files. `now` tells the time in seconds.
pub fn run(job: &str, files: &[Vec<u8>], now: &dyn Fn() -> f64) -> Result<Outcome> {
    let mut stopwatch = Stopwatch { now, outcome: Outcome::default() };
    match (job, files) {
        ("chunking" | "spanish", [train, test]) => {
            conll::run(job, str::from_utf8(train)?, str::from_utf8(test)?, &mut stopwatch)?;
        }
        ("explore", [pack, texts]) => explore::run(pack, texts, &mut stopwatch)?,
        ("pipeline", [pack, halves]) => {
            pipeline::run(pack, &serde_json::from_slice(halves)?, &mut stopwatch)?
        }
        ("morphology", [ipadic, text]) => {
            japanese::morphology(ipadic, str::from_utf8(text)?, &mut stopwatch)?;
        }
        ("japanese", [ipadic, models, halves]) => {
            japanese::pipeline([ipadic, models], &serde_json::from_slice(halves)?, &mut stopwatch)?;
        }
        ("taggers", tasks) => {
            for task in tasks {
                classic::tagger(&serde_json::from_slice(task)?, &mut stopwatch)?;
            }
        }
        ("classifiers", tasks) => {
            for task in tasks {
                classic::classifier(&serde_json::from_slice(task)?, &mut stopwatch)?;
            }
        }
        ("reading", [rows]) => reading::run(rows, &mut stopwatch)?,
        ("rules", [tagged, entities, contests]) => {
            rules::run(tagged, entities, serde_json::from_slice(contests)?, &mut stopwatch)?
        }
        _ => bail!("there is no job `{job}` of {} files", files.len()),
    }
    Ok(stopwatch.outcome)
}

struct Stopwatch<'a> {
    now: &'a dyn Fn() -> f64,
    outcome: Outcome,
}

impl Stopwatch<'_> {
    /// Records the mean time of `passes` runs of `task`, at the best of `repeats` tries.
    fn mean<T>(
        &mut self,
        name: &str,
        repeats: usize,
        passes: usize,
        mut task: impl FnMut() -> T,
    ) -> T {
        let mut all = || (1..passes).fold(task(), |_, _| task());
        (1..repeats).for_each(|_| drop(self.time(name, &mut all)));
        let result = self.time(name, all);
        self.outcome.figures.entry(name.to_owned()).and_modify(|seconds| *seconds /= passes as f64);
        result
    }

    /// Records the time that `task` takes, unless an earlier one under this name was faster.
    fn time<T>(&mut self, name: &str, task: impl FnOnce() -> T) -> T {
        let start = (self.now)();
        let result = task();
        let seconds = (self.now)() - start;
        let best = self.outcome.figures.entry(name.to_owned()).or_insert(seconds);
        *best = best.min(seconds);
        result
    }
}
