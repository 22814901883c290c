//! From WordNet's database files to pieces. The format is that of the `wndb(5WN)` manual page.

use std::collections::{BTreeMap, HashMap};

use crate::piece::Entry;
use crate::{Part, Piece, PieceId, Sense, Synset};

/// The index, the data and the exceptions of each [`Part`].
pub const SOURCE_FILES: [[&str; 3]; 4] = [
    ["index.noun", "data.noun", "noun.exc"],
    ["index.verb", "data.verb", "verb.exc"],
    ["index.adj", "data.adj", "adj.exc"],
    ["index.adv", "data.adv", "adv.exc"],
];

/// The lexicographers' files, by number.
const TOPICS: &str = "adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact \
    noun.attribute noun.body noun.cognition noun.communication noun.event noun.feeling noun.food \
    noun.group noun.location noun.motive noun.object noun.person noun.phenomenon noun.plant \
    noun.possession noun.process noun.quantity noun.relation noun.shape noun.state noun.substance \
    noun.time verb.body verb.change verb.cognition verb.communication verb.competition \
    verb.consumption verb.contact verb.creation verb.emotion verb.motion verb.perception \
    verb.possession verb.social verb.stative verb.weather adj.ppl";

/// A synset's part of speech, and its offset in that part's data.
type Address<'a> = (Part, &'a str);

/// A line of a data file.
struct Record<'a> {
    topic: usize,
    /// The part of speech's letter, which is `s` for a satellite adjective.
    letter: &'a str,
    words: Vec<&'a str>,
    pointers: Vec<Pointer<'a>>,
    gloss: &'a str,
}

struct Pointer<'a> {
    symbol: &'a str,
    to: Address<'a>,
    /// Counts from 1. It is 0 for a pointer to the whole synset.
    word: usize,
}

#[derive(Default)]
struct Database<'a> {
    index: BTreeMap<(&'a str, Part), Vec<&'a str>>,
    records: HashMap<Address<'a>, Record<'a>>,
}

/// Makes every piece from the texts of the [`SOURCE_FILES`], unless they are not WordNet's.
pub fn compile(sources: &[[&str; 3]; 4]) -> Option<BTreeMap<PieceId, Piece>> {
    let mut database = Database::default();
    let mut entries = BTreeMap::<&str, Entry>::new();
    for (part, [index, data, exceptions]) in Part::ALL.into_iter().zip(sources) {
        for fields in lines(index).map(fields) {
            let count: usize = fields.get(2)?.parse().ok()?;
            let offsets = &fields[fields.len().checked_sub(count)?..];
            database.index.insert((fields[0], part), offsets.to_vec());
        }
        for line in lines(data) {
            database.records.insert((part, line.get(..8)?), record(line)?);
        }
        for fields in lines(exceptions).map(fields) {
            let (&form, bases) = fields.split_first()?;
            let bases = bases.iter().map(|&base| (part, base.to_owned()));
            entries.entry(form).or_default().irregular.extend(bases);
        }
    }
    for (&(key, part), offsets) in &database.index {
        let entry = entries.entry(key).or_default();
        entry.parts[part as usize] = true;
        for offset in offsets {
            entry.senses.push(database.sense((part, offset))?);
        }
    }
    let mut pieces = BTreeMap::<PieceId, Piece>::new();
    for (key, entry) in entries {
        if !key.contains('_') {
            let bare = Entry { senses: Vec::new(), irregular: entry.irregular.clone(), ..entry };
            pieces.entry(PieceId::Lemmas).or_default().0.push((key.to_owned(), bare));
        }
        pieces.entry(PieceId::of(key)).or_default().0.push((key.to_owned(), entry));
    }
    Some(pieces)
}

/// The lines after the licence.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with(' '))
}

fn fields(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn record(line: &str) -> Option<Record<'_>> {
    let (head, gloss) = line.split_once('|')?;
    let fields = fields(head);
    let [_, topic, letter, word_count, rest @ ..] = &fields[..] else { return None };
    let (words, rest) = rest.split_at_checked(2 * usize::from_str_radix(word_count, 16).ok()?)?;
    let (pointer_count, rest) = rest.split_first()?;
    let pointers = rest.as_chunks().0.iter().take(pointer_count.parse().ok()?);
    let pointers = pointers.map(|&[symbol, offset, letter, ends]| {
        let part = Part::ALL["nvar".find(&letter.replace('s', "a"))?];
        let word = usize::from_str_radix(ends.get(2..)?, 16).ok()?;
        Some(Pointer { symbol, to: (part, offset), word })
    });
    Some(Record {
        topic: topic.parse().ok()?,
        letter,
        // An adjective may end in a marker of its position, such as `(ip)`.
        words: words.iter().step_by(2).filter_map(|word| word.split('(').next()).collect(),
        pointers: pointers.collect::<Option<_>>()?,
        gloss,
    })
}

impl Database<'_> {
    fn synset(&self, (part, offset): Address) -> Option<Synset> {
        let record = self.records.get(&(part, offset))?;
        let first = record.words.first()?.to_lowercase();
        let number = self.index.get(&(&first, part))?.iter().position(|&other| other == offset)?;
        Some(Synset {
            name: format!("{first}.{}.{:02}", record.letter, number + 1),
            words: record.words.iter().map(|word| word.replace('_', " ")).collect(),
        })
    }

    fn sense(&self, address: Address) -> Option<Sense> {
        let record = self.records.get(&address)?;
        let related = |symbol: &str| -> Option<Vec<Synset>> {
            let pointers = record.pointers.iter().filter(|pointer| pointer.symbol == symbol);
            let synsets = pointers.map(|pointer| {
                let mut synset = self.synset(pointer.to)?;
                if let Some(word) = pointer.word.checked_sub(1) {
                    synset.words = vec![synset.words.get(word)?.clone()];
                }
                Some(synset)
            });
            synsets.collect()
        };
        let (definition, examples) = split_gloss(record.gloss);
        Some(Sense {
            synset: self.synset(address)?,
            part: address.0,
            topic: TOPICS.split(' ').nth(record.topic)?.to_owned(),
            definition,
            examples,
            antonyms: related("!")?,
            hypernyms: related("@")?,
            instance_of: related("@i")?,
            hyponyms: related("~")?,
            instances: related("~i")?,
        })
    }
}

/// The examples are in quotation marks, and the definition is the rest.
fn split_gloss(mut gloss: &str) -> (String, Vec<String>) {
    let (mut definition, mut examples) = (String::new(), Vec::new());
    while let Some((before, rest)) = gloss.split_once('"')
        && let Some((example, after)) = rest.split_once('"')
    {
        definition += before;
        examples.push(example.to_owned());
        gloss = after;
    }
    ((definition + gloss).trim_matches([';', ' ']).to_owned(), examples)
}
