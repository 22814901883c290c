//! Which label each of the keys 1 to 9 applies.

use std::cmp::Reverse;

use tagloom_doc::{Label, LabelId, Layer, built_in};

use crate::Editor;

/// What the digits apply in Japanese, where the Penn tags that hold them are no use.
const COMMON_IPADIC: [&str; 9] = [
    "名詞-一般",
    "名詞-サ変接続",
    "名詞-固有名詞-一般",
    "名詞-数",
    "名詞-接尾-一般",
    "動詞-自立",
    "形容詞-自立",
    "助詞-格助詞-一般",
    "助動詞",
];

impl Editor {
    /// The label that a digit from 1 to 9 applies in the active layer of the open document.
    pub fn label_of_digit(&self, digit: u8) -> Option<LabelId> {
        let (labels, layer) = (self.labels(), self.place.layer);
        let holder = labels.with_key(layer, digit)?;
        if self.suits(holder) {
            return Some(holder);
        }
        let index = usize::from(digit) - 1;
        let name =
            if built_in::is_ipadic(holder) { built_in::POS[index].0 } else { COMMON_IPADIC[index] };
        labels.resolve(built_in::id(layer, name)?).filter(|&id| labels[id].key.is_none())
    }

    /// Gives the keys of unused built-in labels to those from index `first` on, commonest first.
    /// Like the import that added them, it is no step of undo.
    pub(crate) fn pass_on_idle_keys(&mut self, first: usize) {
        let uses = self.project.total().uses(self.labels());
        for layer in Layer::ALL {
            let labels = self.labels().clone();
            let is_idle = |&id: &LabelId| built_in::contains(id) && uses[id.index()] == 0;
            let idle = (1..=9).filter(|&key| labels.with_key(layer, key).filter(is_idle).is_some());
            let mut added: Vec<_> = labels.active(layer).collect();
            added.retain(|(id, label)| id.index() >= first && label.key.is_none());
            added.sort_by_key(|(id, _)| Reverse(uses[id.index()]));
            for (key, (id, label)) in idle.zip(added) {
                let edits =
                    self.project.change_label(id, Label { key: Some(key), ..label.clone() });
                self.project.apply(edits.unwrap_or_default());
            }
        }
    }
}
