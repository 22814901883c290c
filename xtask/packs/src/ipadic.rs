//! IPADIC's sources, to what [`tagloom_text::ipadic::Dictionary`] reads.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Context, Result};
use tagloom_text::ipadic::Entries;
use vibrato::SystemDictionaryBuilder;

use crate::{Output, Package};

pub fn build(package: &Package, out: &Output) -> Result<()> {
    // Of the rows that differ only in their cost and features, no path takes any but the cheapest.
    let mut cheapest = BTreeMap::<_, (i16, Vec<&str>)>::new();
    for name in package.0.keys().filter(|name| name.ends_with(".csv")) {
        for line in package.text(name)?.lines() {
            let cells: Vec<_> = line.split(',').collect();
            let (&[word, left, right, cost], features) =
                cells.split_first_chunk().with_context(|| format!("{name}: {line}"))?;
            let row = (cost.parse()?, features.to_vec());
            if cheapest.get(&(word, left, right)).is_none_or(|known| row.0 < known.0) {
                cheapest.insert((word, left, right), row);
            }
        }
    }
    let (mut entries, mut lexicon, mut unknown) =
        (Entries::default(), String::new(), String::new());
    for ((word, left, right), (cost, features)) in cheapest {
        entries.push(word, &features);
        writeln!(lexicon, "{word},{left},{right},{cost}")?;
    }
    for line in package.text("unk.def")?.lines() {
        let cells: Vec<_> = line.split(',').collect();
        let (costs, features) = cells.split_at(4);
        writeln!(unknown, "{},{}", costs.join(","), entries.kind("", features))?;
    }
    let dictionary = SystemDictionaryBuilder::from_readers(
        lexicon.as_bytes(),
        package.bytes("matrix.def")?,
        package.bytes("char.def")?,
        unknown.as_bytes(),
    )?;
    let mut bytes = postcard::to_stdvec(&entries)?;
    dictionary.write(&mut bytes)?;
    out.pack("ipadic", &bytes)?;
    out.notice("ipadic", package.text("NOTICE.md")?)
}
