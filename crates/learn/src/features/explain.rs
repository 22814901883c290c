//! Back from a plan's patterns to the templates that a person wrote.

use rustc_hash::FxHashMap;

use super::plan::{Plan, Reader, shifted};
use super::template::{Atom, Templates};
use super::{Extractor, Observer};
use crate::hash::{Key, Value};
use crate::{Error, Sentence};

/// Where a template went in the plan.
pub(crate) struct Slot {
    pub template: String,
    pub pattern: usize,
    pub slot: usize,
    /// For each of the template's atoms, its place among the pattern's.
    order: Vec<usize>,
}

impl Slot {
    /// The pattern's values, in the order that the template has them.
    pub fn spell(&self, values: &[&str]) -> String {
        let values = self.order.iter().map(|&place| values[place]);
        // Constant atoms have no text.
        values.filter(|value| !value.is_empty()).collect::<Vec<_>>().join("|")
    }
}

/// In the order of the templates.
pub(crate) fn slots(templates: &Templates, plan: &Plan) -> Vec<Slot> {
    let slots = templates.templates.iter().filter_map(|template| {
        let (atoms, target) = shifted(template);
        let mut sorted = atoms.clone();
        sorted.sort_unstable();
        let row = plan.margin.checked_add_signed(target as isize)?;
        let pattern = plan.patterns.iter().position(|pattern| {
            let own = pattern.reads.iter().map(|read| Atom {
                position: read.position,
                column: read.column,
                property: plan.columns[read.column].properties[read.property],
            });
            pattern.rows.contains(&row) && own.eq(sorted.iter().copied())
        })?;
        Some(Slot {
            template: template.text.clone(),
            pattern,
            slot: row - plan.patterns[pattern].rows.start,
            order: atoms.iter().map(|atom| sorted.partition_point(|other| other < atom)).collect(),
        })
    });
    slots.collect()
}

#[derive(Default)]
struct Recorder {
    texts: FxHashMap<Value, String>,
    /// For each column, each type's values.
    types: FxHashMap<usize, Vec<Vec<Value>>>,
}

impl Observer for Recorder {
    fn forget(&mut self, _column: usize) {}

    fn spelling(&mut self, value: Value, text: &str) {
        self.texts.insert(value, text.to_owned());
    }

    fn new_type(&mut self, column: usize, values: &[Value]) {
        self.types.entry(column).or_default().push(values.to_vec());
    }
}

/// The slots that say something of a token, each with its attribute's key and value.
pub(crate) fn at_token<'a>(
    reader: &Reader,
    slots: &'a [Slot],
    sentence: &Sentence,
    token: usize,
) -> Result<Vec<(&'a Slot, Key, String)>, Error> {
    let (plan, mut extractor, mut recorder) =
        (&reader.plan, Extractor::default(), Recorder::default());
    extractor.read(reader, sentence, &mut recorder)?;
    let found = slots.iter().filter_map(|slot| {
        let pattern = &plan.patterns[slot.pattern];
        let at = (token + plan.margin).checked_sub(pattern.rows.start + slot.slot)?;
        let values: Vec<Value> = if slot.pattern < plan.conjunctions {
            let mut matches = Vec::new();
            extractor.matches(pattern, &mut matches, |at, _| at);
            matches.contains(&at).then(|| extractor.values(pattern, at).collect())?
        } else {
            let column = pattern.reads[0].column;
            let number = *extractor.types(sentence, column).get(at)?;
            pattern.pick(&recorder.types[&column][number as usize]).collect()
        };
        let texts: Vec<&str> = values.iter().map(|value| recorder.texts[value].as_str()).collect();
        Some((slot, pattern.key(values), slot.spell(&texts)))
    });
    Ok(found.collect())
}
