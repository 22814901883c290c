//! Completing a label or a tag as it is typed.

use tagloom_doc::iob::{Prefix, Scheme, Tag};
use tagloom_doc::{LabelId, LabelKind, Labels, Layer};

/// The labels that typed text could mean: the same name, then names that start with it, then
/// names and guidelines that hold it. Case is ignored, but the same case comes first.
pub fn labels(labels: &Labels, kind: LabelKind, typed: &str) -> Vec<LabelId> {
    let (typed, folded) = (typed.trim(), typed.trim().to_lowercase());
    let mut ranked: Vec<_> = labels
        .active(kind)
        .filter_map(|(id, label)| {
            let name = label.name.to_lowercase();
            let in_guideline =
                folded.chars().count() > 2 && label.guideline.to_lowercase().contains(&folded);
            let tests = [
                label.name == typed,
                name == folded,
                name.starts_with(&folded),
                name.contains(&folded),
                in_guideline,
            ];
            Some((tests.iter().position(|&passes| passes)?, id))
        })
        .collect();
    ranked.sort();
    ranked.into_iter().map(|(_, id)| id).collect()
}

/// The tags that text typed into a cell could mean, best first. Parts of speech have no prefix,
/// so theirs is always `B`.
pub fn tags(all: &Labels, layer: Layer, scheme: Scheme, typed: &str) -> Vec<Tag<LabelId>> {
    let typed = typed.trim();
    let with = |prefix, name| {
        labels(all, layer.into(), name).into_iter().map(move |label| Tag::Inside(prefix, label))
    };
    if !layer.has_spans() {
        return with(Prefix::B, typed).collect();
    }
    if let Some(Tag::Inside(prefix, name)) = Tag::parse(typed) {
        return with(prefix, name).collect();
    }
    let is_started = |text: &str| text.starts_with(&typed.to_uppercase());
    let outside = is_started("O").then_some(Tag::Outside);
    let started =
        scheme.prefixes().iter().filter(|prefix| !typed.is_empty() && is_started(prefix.as_str()));
    let mut found: Vec<_> =
        outside.into_iter().chain(started.flat_map(|&prefix| with(prefix, ""))).collect();
    for label in labels(all, layer.into(), typed) {
        for tag in scheme.prefixes().iter().map(|&prefix| Tag::Inside(prefix, label)) {
            if !found.contains(&tag) {
                found.push(tag);
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best(layer: Layer, typed: &str) -> Vec<String> {
        let all = Labels::built_in();
        let found = tags(&all, layer, Scheme::Iob2, typed).into_iter().take(2);
        found.map(|tag| tag.map(|id| all.name(id)).to_string()).collect()
    }

    #[test]
    fn the_likeliest_tag_comes_first() {
        assert_eq!(best(Layer::Entity, "o"), ["O", "B-ORG"]);
        assert_eq!(best(Layer::Entity, "i"), ["I-PERSON", "I-ORG"]);
        assert_eq!(best(Layer::Entity, "i-or"), ["I-ORG", "I-ORDINAL"]);
        assert_eq!(best(Layer::Entity, "gpe"), ["B-GPE", "I-GPE"]);
        assert_eq!(best(Layer::Entity, "S-MONEY"), ["S-MONEY"]);
        assert_eq!(best(Layer::Pos, "vb"), ["B-VB", "B-VBD"]);
        assert!(best(Layer::Entity, "B-VESSEL").is_empty());
    }
}
