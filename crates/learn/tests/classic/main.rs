//! The classic taggers and classifiers, against NLTK's results and against their definitions.

mod brown;
mod classifiers;
mod laws;

use std::sync::Arc;

use serde_json::Value;
use tagloom_learn::classic::{
    Chain, Examples, Feature, Informative, Insight, Method, Model, Stage, Tagger,
};

type Tagged = Vec<(String, String)>;

fn reference(name: &str) -> Option<Value> {
    let path = tagloom_testkit::shared(&format!("reference/{name}.json"))?;
    Some(serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap())
}

fn chain(stages: &[Stage]) -> Chain {
    Chain { stages: stages.to_vec(), default_tag: "NN".into(), ..Chain::default() }
}

/// The model as it comes back from a file.
fn train(sentences: &[Tagged], method: &Method) -> Arc<Model> {
    let mut examples = Examples::default();
    for sentence in sentences {
        examples.add(sentence.iter().map(|(word, tag)| (&**word, &**tag))).unwrap();
    }
    let model = Model::train(examples, method, &mut |_| {}).unwrap();
    let model: Model = postcard::from_bytes(&postcard::to_stdvec(&model).unwrap()).unwrap();
    assert!(model.is_valid());
    Arc::new(model)
}

fn correct(model: &Arc<Model>, sentences: &[Tagged]) -> usize {
    let mut tagger = Tagger::new(model.clone()).unwrap();
    let count = |sentence: &Tagged| {
        let words: Vec<&str> = sentence.iter().map(|(word, _)| &**word).collect();
        let tags = tagger.tag(&words).iter().zip(sentence);
        tags.filter(|&(&tag, (_, gold))| model.name(tag) == Some(gold)).count()
    };
    sentences.iter().map(count).sum()
}

fn assert_informative(insight: Insight, name: &str) {
    let (Insight::Informative(found), Some(all)) = (insight, reference("informative_features"))
    else {
        panic!("naive Bayes lists features")
    };
    let expected = all[name].as_array().unwrap();
    assert_eq!(found.len(), expected.len());
    for (Informative { fact, high, low, ratio }, expected) in found.iter().zip(expected) {
        let (feature, value) = match fact.feature {
            Feature::Words(_) => (fact.value.clone(), Value::from(fact.holds)),
            Feature::Suffix(_) if name.starts_with("names") => {
                ("last_letter".into(), (*fact.value).into())
            }
            other => (other.to_string().replace("suffix", "suf_"), (*fact.value).into()),
        };
        let found = [feature.into(), value, (**high).into(), (**low).into()];
        assert_eq!(found, ["feature", "value", "high", "low"].map(|key| expected[key].clone()));
        assert!((ratio / expected["ratio"].as_f64().unwrap() - 1.0).abs() < 1e-9, "{expected}");
    }
}
