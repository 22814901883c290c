//! A project's labels. Annotations hold ids, so renaming, merging or deleting a label rewrites no
//! document: [`Labels::resolve`] says what an id stands for now.

pub mod built_in;

use std::ops::Index;

use serde::{Deserialize, Serialize};

use crate::{Confirmation, Layer};

const MAX_NAME_CHARS: usize = 64;
/// Successive multiples of this angle stay far apart on the colour wheel.
const GOLDEN_ANGLE: usize = 137;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LabelId(u32);

impl LabelId {
    /// The label's place among all of a project's labels, in order of creation.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a label can be put on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LabelKind {
    Layer(Layer),
    /// A whole document.
    Class,
}

impl From<Layer> for LabelKind {
    fn from(layer: Layer) -> Self {
        Self::Layer(layer)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Active,
    MergedInto(LabelId),
    Deleted,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub kind: LabelKind,
    pub name: String,
    /// Degrees on the colour wheel. The theme chooses the lightness.
    pub hue: u16,
    /// The digit, 1 to 9, that applies it.
    pub key: Option<u8>,
    pub guideline: String,
    pub standing: Standing,
    /// The user said that it does not occur in the sentences confirmed before it was added.
    pub absent_earlier: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("{}", t!("refusal-label-empty"))]
    Empty,
    #[error("{}", t!("refusal-label-long", count = MAX_NAME_CHARS))]
    TooLong,
    #[error("{}", t!("refusal-label-taken", name = .0))]
    Taken(String),
}

/// Every label that a project has ever had, starting with the [`built_in`] ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Labels(Vec<Label>);

impl Labels {
    /// All labels, merged and deleted ones too, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (LabelId, &Label)> {
        self.0.iter().enumerate().map(|(index, label)| (LabelId(index as u32), label))
    }

    /// The labels of one kind that are in use, oldest first.
    pub fn active(
        &self,
        kind: impl Into<LabelKind>,
    ) -> impl DoubleEndedIterator<Item = (LabelId, &Label)> {
        let kind = kind.into();
        self.iter()
            .filter(move |(_, label)| label.kind == kind && label.standing == Standing::Active)
    }

    /// Whether the built-in labels are all there, as in labels read from storage they may not be.
    pub fn is_sound(&self) -> bool {
        !built_in::contains(LabelId(self.0.len() as u32))
    }

    pub fn contains(&self, id: LabelId) -> bool {
        id.index() < self.0.len()
    }

    pub fn name(&self, id: LabelId) -> &str {
        &self[id].name
    }

    pub fn find(&self, kind: impl Into<LabelKind>, name: &str) -> Option<LabelId> {
        self.active(kind).find(|(_, label)| label.name == name).map(|(id, _)| id)
    }

    pub fn with_key(&self, kind: impl Into<LabelKind>, key: u8) -> Option<LabelId> {
        self.active(kind).find(|(_, label)| label.key == Some(key)).map(|(id, _)| id)
    }

    /// The active label with this name, added if there is none.
    pub fn intern(&mut self, kind: impl Into<LabelKind>, name: &str) -> LabelId {
        let kind = kind.into();
        self.find(kind, name).unwrap_or_else(|| self.push(self.draft(kind, name)))
    }

    /// The active label with the name of another project's, added like that one if there is none.
    pub fn adopt(&mut self, other: &Label) -> LabelId {
        self.find(other.kind, &other.name).unwrap_or_else(|| {
            let draft = self.draft(other.kind, &other.name);
            self.push(Label { hue: other.hue, guideline: other.guideline.clone(), ..draft })
        })
    }

    /// What an annotation with this id shows now: its own label, the one that it was merged into,
    /// or nothing.
    pub fn resolve(&self, mut id: LabelId) -> Option<LabelId> {
        // Bounded, because a damaged file could hold a cycle.
        for _ in 0..self.0.len() {
            match self.0.get(id.index())?.standing {
                Standing::Active => return Some(id),
                Standing::MergedInto(other) => id = other,
                Standing::Deleted => break,
            }
        }
        None
    }

    /// These labels as they would be if some were deleted.
    pub fn without(&self, left_out: &[LabelId]) -> Self {
        let mut labels = self.clone();
        for id in left_out {
            if let Some(label) = labels.0.get_mut(id.index()) {
                label.standing = Standing::Deleted;
            }
        }
        labels
    }

    /// What confirming a sentence now would record.
    pub fn confirmation(&self) -> Confirmation {
        Confirmation { label_count: self.0.len() as u32 }
    }

    /// The layer's labels that nobody looked for in a sentence, because they were added after it
    /// was confirmed.
    pub fn unknown_at(
        &self,
        layer: Layer,
        confirmed: Confirmation,
    ) -> impl Iterator<Item = LabelId> {
        let later = (confirmed.label_count..self.0.len() as u32).map(LabelId);
        later.filter(move |&id| self.is_unknown_at(id, layer, confirmed))
    }

    /// Whether a label is among those of [`Self::unknown_at`].
    pub fn is_unknown_at(&self, id: LabelId, layer: Layer, confirmed: Confirmation) -> bool {
        let label = &self[id];
        // Every token of a confirmed sentence already has its one part of speech.
        layer != Layer::Pos
            && id.0 >= confirmed.label_count
            && label.kind == layer.into()
            && label.standing == Standing::Active
            && !label.absent_earlier
    }

    /// A typed name as it will be kept. White space becomes `_`, which every format can hold.
    pub fn checked_name(
        &self,
        kind: LabelKind,
        typed: &str,
        renaming: Option<LabelId>,
    ) -> Result<String, NameError> {
        let words = typed
            .split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join("_");
        match self.find(kind, &name) {
            _ if name.is_empty() => Err(NameError::Empty),
            _ if name.chars().count() > MAX_NAME_CHARS => Err(NameError::TooLong),
            Some(other) if Some(other) != renaming => Err(NameError::Taken(name)),
            _ => Ok(name),
        }
    }

    /// A new label with a colour of its own and the first free key.
    pub(crate) fn draft(&self, kind: LabelKind, name: &str) -> Label {
        let siblings = self.0.iter().filter(|label| label.kind == kind).count();
        Label {
            kind,
            name: name.to_owned(),
            hue: ((250 + siblings * GOLDEN_ANGLE) % 360) as u16,
            key: (1..=9).find(|&key| self.with_key(kind, key).is_none()),
            guideline: String::new(),
            standing: Standing::Active,
            absent_earlier: false,
        }
    }

    /// The middle of the widest gap between the hues of the labels that have keys or are the user's.
    pub(crate) fn loneliest_hue(&self, kind: LabelKind) -> Option<u16> {
        let seen =
            self.active(kind).filter(|&(id, it)| it.key.is_some() || !built_in::contains(id));
        let mut hues: Vec<_> = seen.map(|(_, label)| label.hue % 360).collect();
        hues.sort_unstable();
        hues.push(hues.first()? + 360);
        let gap = hues.windows(2).max_by_key(|pair| pair[1] - pair[0])?;
        Some(gap[0].midpoint(gap[1]) % 360)
    }

    pub(crate) fn push(&mut self, label: Label) -> LabelId {
        self.0.push(label);
        LabelId(self.0.len() as u32 - 1)
    }

    pub(crate) fn replace(&mut self, id: LabelId, label: Label) -> Label {
        std::mem::replace(&mut self.0[id.index()], label)
    }
}

impl Index<LabelId> for Labels {
    type Output = Label;

    fn index(&self, id: LabelId) -> &Label {
        &self.0[id.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_added_after_a_confirmation_is_unknown_there() {
        let mut labels = Labels::built_in();
        let before = labels.confirmation();
        let vessel = labels.intern(Layer::Entity, "VESSEL");
        assert_eq!(labels.unknown_at(Layer::Entity, before).collect::<Vec<_>>(), [vessel]);
        assert_eq!(labels.unknown_at(Layer::Chunk, before).count(), 0);
        assert_eq!(labels.unknown_at(Layer::Entity, labels.confirmation()).count(), 0);

        labels.replace(vessel, Label { absent_earlier: true, ..labels[vessel].clone() });
        assert_eq!(labels.unknown_at(Layer::Entity, before).count(), 0);
    }

    #[test]
    fn ids_follow_merges_and_deletions() {
        let mut labels = Labels::built_in();
        let [gpe, loc, law] = ["GPE", "LOC", "LAW"].map(|name| labels.intern(Layer::Entity, name));
        labels.replace(gpe, Label { standing: Standing::MergedInto(loc), ..labels[gpe].clone() });
        labels.replace(law, Label { standing: Standing::Deleted, ..labels[law].clone() });
        assert_eq!([gpe, loc, law].map(|id| labels.resolve(id)), [Some(loc), Some(loc), None]);
    }

    #[test]
    fn typed_names_are_checked() {
        let labels = Labels::built_in();
        let check = |name: &str| labels.checked_name(Layer::Entity.into(), name, None);
        assert_eq!(check(" ship\tname "), Ok("ship_name".into()));
        assert_eq!(check("  "), Err(NameError::Empty));
        assert_eq!(check("ORG"), Err(NameError::Taken("ORG".into())));
        assert_eq!(check(&"長".repeat(65)), Err(NameError::TooLong));
    }
}
