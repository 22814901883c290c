//! The options that say what to train, and how.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tagloom_doc::LabelKind;
use tagloom_engine::import::limits::IMPORT_BYTES;
use tagloom_engine::trained::{Algorithm, FeatureSet, Features, Settings, Stage, Templates};

use crate::{input, names};

const FEATURE_SETS: [(&str, FeatureSet); 3] = [
    ("default", FeatureSet::Default),
    ("chunking", FeatureSet::Chunking),
    ("tutorial", FeatureSet::Tutorial),
];

#[derive(clap::Args)]
pub struct Options {
    /// What to learn. A class belongs to a whole document
    #[arg(long, value_parser = names::target())]
    layer: LabelKind,
    /// How to learn it [default: live, which the page trains as you annotate; sgd with any of its options;
    /// naive-bayes for a class]
    #[arg(long, value_parser = names::algorithm())]
    algorithm: Option<(Algorithm, Option<Stage>)>,
    /// For sgd, crf and perceptron: default, chunking, tutorial, or a file of templates such as
    /// w[-1]|w[0]. For naive-bayes, consecutive and decision-tree: a list such as suffix2,previous-word
    #[arg(long, value_name = "SET")]
    features: Option<PathBuf>,
    /// Learn Penn or Brown parts of speech as the 12 universal tags
    #[arg(long)]
    universal: bool,
    /// The L1 penalty, which makes the model smaller [default: 0]
    #[arg(long, value_name = "X")]
    c1: Option<f32>,
    /// The L2 penalty [default: 1 for crf, 0.05 for sgd]
    #[arg(long, value_name = "X")]
    c2: Option<f32>,
    /// Passes over the data [default: crf stops when it converges, the others make 5 to 40]
    #[arg(long, value_name = "N")]
    iterations: Option<u32>,
    /// Ignore features that occur fewer times [default: 1]
    #[arg(long, value_name = "N")]
    min_count: Option<u32>,
    /// Decides the order of the sentences
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The taggers to fall back on in turn, or for brill to start from [default: the shorter
    /// n-grams, then default]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = names::backoff())]
    backoff: Option<Vec<Option<Stage>>>,
    /// What the default tagger answers [default: the commonest tag]
    #[arg(long, value_name = "TAG")]
    default_tag: Option<String>,
    /// The regexp tagger's lines, each an expression and a tag [default: English endings]
    #[arg(long, value_name = "FILE")]
    patterns: Option<PathBuf>,
    /// How many of the commonest words the lookup tagger knows [default: 100]
    #[arg(long, value_name = "N")]
    lookup_words: Option<u32>,
    /// The most rules that brill learns [default: 200]
    #[arg(long, value_name = "N")]
    max_rules: Option<u32>,
    /// The most questions that the decision tree asks in a row [default: 100]
    #[arg(long, value_name = "N")]
    max_depth: Option<u32>,
}

impl Options {
    /// The files that the options name.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.features.iter().chain(&self.patterns).cloned()
    }

    pub fn settings(&self) -> Result<Settings> {
        let has_crf_option = self.features.is_some()
            || self.universal
            || self.c1.or(self.c2).is_some()
            || self.iterations.or(self.min_count).is_some();
        let usual = match self.layer {
            LabelKind::Class => Algorithm::NaiveBayes,
            _ if has_crf_option => Algorithm::Sgd,
            _ => Algorithm::Live,
        };
        let (algorithm, first) = self.algorithm.unwrap_or((usual, None));
        let able =
            names::algorithms().filter(|(_, (algorithm, _))| algorithm.can_learn(self.layer));
        ensure!(
            algorithm.can_learn(self.layer),
            "For --layer {}, the algorithms are {}.",
            names::target_name(self.layer),
            able.map(|(name, _)| name).collect::<Vec<_>>().join(", ")
        );

        let mut settings = Settings::new(self.layer, algorithm);
        let chain = &mut settings.chain;
        match (first, &self.backoff) {
            (_, Some(rest)) => {
                chain.stages = [first].iter().chain(rest).flatten().copied().collect()
            }
            (Some(first), None) => {
                chain.stages.retain(|&stage| stage > first);
                chain.stages.insert(0, first);
            }
            (None, None) => {}
        }
        chain.default_tag = self.default_tag.clone().unwrap_or_default();
        chain.lookup_words = self.lookup_words.unwrap_or(chain.lookup_words);
        if let Some(path) = &self.patterns {
            chain.patterns = text_of(path)?;
        }
        self.refuse_unused(&settings)?;

        match &self.features {
            Some(given) if algorithm.has_templates() => settings.features = templates(given)?,
            Some(given) if given != Path::new("default") => {
                let list = given.to_string_lossy();
                let clues = list.split(',').map(|name| name.trim().parse());
                settings.clues = Some(clues.collect::<Result<_, _>>()?);
            }
            _ => {}
        }
        let &Self { universal, seed, iterations, c1, c2, .. } = self;
        Ok(Settings {
            universal,
            seed,
            iterations,
            c1,
            c2,
            min_count: self.min_count.unwrap_or(settings.min_count),
            max_rules: self.max_rules.unwrap_or(settings.max_rules),
            max_depth: self.max_depth.unwrap_or(settings.max_depth),
            ..settings
        })
    }

    /// An option that would change nothing is a misunderstanding.
    fn refuse_unused(&self, settings: &Settings) -> Result<()> {
        let algorithm = settings.algorithm;
        let has_stage = |stage| algorithm.has_chain() && settings.chain.stages.contains(&stage);
        let (has_templates, is_crf) =
            (algorithm.has_templates(), matches!(algorithm, Algorithm::Sgd | Algorithm::Crf));
        for (option, is_given, is_used) in [
            ("features", self.features.is_some(), has_templates || algorithm.has_clues()),
            (
                "universal",
                self.universal,
                Settings { universal: true, ..settings.clone() }.is_universal(),
            ),
            ("c1", self.c1.is_some(), is_crf),
            ("c2", self.c2.is_some(), is_crf),
            (
                "iterations",
                self.iterations.is_some(),
                has_templates || algorithm == Algorithm::Greedy,
            ),
            ("min-count", self.min_count.is_some(), has_templates),
            ("backoff", self.backoff.is_some(), algorithm.has_chain()),
            ("default-tag", self.default_tag.is_some(), has_stage(Stage::Default)),
            ("patterns", self.patterns.is_some(), has_stage(Stage::Regexp)),
            ("lookup-words", self.lookup_words.is_some(), has_stage(Stage::Lookup)),
            ("max-rules", self.max_rules.is_some(), algorithm == Algorithm::Brill),
            ("max-depth", self.max_depth.is_some(), algorithm == Algorithm::DecisionTree),
        ] {
            ensure!(is_used || !is_given, "This model has no --{option}.");
        }
        Ok(())
    }
}

fn templates(given: &Path) -> Result<Features> {
    if let Some(&(_, set)) = FEATURE_SETS.iter().find(|(name, _)| given == Path::new(name)) {
        return Ok(Features::Named(set));
    }
    let name = input::name(given);
    if !given.exists() {
        bail!(
            "--features takes {} or a file, and there is no file {name}.",
            FEATURE_SETS.map(|set| set.0).join(", ")
        );
    }
    let source = text_of(given)?;
    source.parse::<Templates>().context(name)?;
    Ok(Features::Own(source))
}

fn text_of(path: &Path) -> Result<String> {
    let file = input::read_whole(input::name(path), input::open(path)?, IMPORT_BYTES)?;
    let text = io::read_to_string(&file.bytes[..]).context(file.name)?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
