//! What the engine's choices are called on the command line.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tagloom_doc::iob::Scheme;
use tagloom_doc::{LabelKind, Layer};
use tagloom_engine::import::{Choice, Column, DocumentPer, Format, OffsetUnit};
use tagloom_engine::live::replay::Order;
use tagloom_engine::trained::{Algorithm, Stage};

/// Parses one of some names, and lists them in the help.
fn one_of<T: Copy + Send + Sync + 'static>(
    named: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let named: Vec<_> = named.into_iter().collect();
    PossibleValuesParser::new(named.iter().map(|&(name, _)| name)).try_map(move |given| {
        let found = named.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
        found.map(|&(_, value)| value).ok_or("unknown name")
    })
}

pub fn format(is_offered: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let offered = Format::ALL.into_iter().filter(move |&format| is_offered(format));
    one_of(offered.map(|format| (format.name(), format)))
}

pub fn layer_name(layer: Layer) -> &'static str {
    ["entity", "chunk", "pos", "relation"][layer as usize]
}

/// The layers that give each token a tag.
pub fn column_layer() -> impl TypedValueParser<Value = Layer> {
    one_of(Layer::COLUMNS.map(|layer| (layer_name(layer), layer)))
}

pub fn order() -> impl TypedValueParser<Value = Order> {
    one_of([("reading", Order::Reading), ("useful", Order::Useful), ("random", Order::Random)])
}

pub fn layer() -> impl TypedValueParser<Value = Layer> {
    one_of(Layer::ALL.map(|layer| (layer_name(layer), layer)))
}

pub fn target_name(target: LabelKind) -> &'static str {
    if let LabelKind::Layer(layer) = target { layer_name(layer) } else { "class" }
}

pub fn target() -> impl TypedValueParser<Value = LabelKind> {
    let targets = [Layer::Entity.into(), Layer::Chunk.into(), Layer::Pos.into(), LabelKind::Class];
    one_of(targets.map(|target| (target_name(target), target)))
}

fn stages() -> impl Iterator<Item = (&'static str, Option<Stage>)> {
    let names = ["trigram", "bigram", "unigram", "lookup", "regexp", "default"];
    names.into_iter().zip(Stage::ALL.map(Some))
}

/// A backoff chain goes by the name of its first stage.
pub fn algorithms() -> impl Iterator<Item = (&'static str, (Algorithm, Option<Stage>))> {
    let others = [
        ("live", Algorithm::Live),
        ("sgd", Algorithm::Sgd),
        ("crf", Algorithm::Crf),
        ("perceptron", Algorithm::Perceptron),
        ("greedy-perceptron", Algorithm::Greedy),
        ("brill", Algorithm::Brill),
        ("naive-bayes", Algorithm::NaiveBayes),
        ("consecutive", Algorithm::Consecutive),
        ("decision-tree", Algorithm::DecisionTree),
    ];
    let chains = stages().map(|(name, stage)| (name, (Algorithm::Chain, stage)));
    others.into_iter().map(|(name, algorithm)| (name, (algorithm, None))).chain(chains)
}

pub fn algorithm() -> impl TypedValueParser<Value = (Algorithm, Option<Stage>)> {
    one_of(algorithms())
}

pub fn backoff() -> impl TypedValueParser<Value = Option<Stage>> {
    one_of(stages().chain([("none", None)]))
}

pub fn column() -> impl TypedValueParser<Value = Column> {
    one_of(Column::ALL.map(|column| (column.name(), column)))
}

pub fn scheme() -> impl TypedValueParser<Value = Scheme> {
    use Scheme::{Bilou, Bioes, Io, Iob1, Iob2};
    one_of([("iob2", Iob2), ("iob1", Iob1), ("io", Io), ("bioes", Bioes), ("bilou", Bilou)])
}

pub fn offsets() -> impl TypedValueParser<Value = OffsetUnit> {
    use OffsetUnit::{Bytes, CodePoints, Graphemes, Utf16};
    one_of([
        ("code-points", CodePoints),
        ("utf-16", Utf16),
        ("graphemes", Graphemes),
        ("bytes", Bytes),
    ])
}

pub fn document_per() -> impl TypedValueParser<Value = DocumentPer> {
    use DocumentPer::{File, Line, Paragraph};
    one_of([("file", File), ("paragraph", Paragraph), ("line", Line)])
}

/// The option that makes a choice.
pub fn option(choice: Choice) -> &'static str {
    match choice {
        Choice::Encoding => "--encoding",
        Choice::Format => "--from",
        Choice::Columns => "--columns",
        Choice::Scheme => "--from-scheme",
        Choice::DocumentPer => "--document-per",
        Choice::Sheet => "--sheet",
        Choice::TextField => "--text-column",
        Choice::Offsets => "--from-offsets",
        Choice::TagNames => "--tag-names",
    }
}
