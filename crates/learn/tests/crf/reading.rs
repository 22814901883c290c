//! Weights and features, as a person reads them.

use super::*;

#[test]
fn a_tokens_features_are_those_of_its_templates() {
    let model = trained();
    let features = |token| model.features_at(None, &sentence("we met Zia Ray"), token).unwrap();
    let spelt = |token| -> Vec<String> {
        features(token).iter().map(|it| format!("{}={}", it.template, it.value)).collect()
    };
    assert_eq!(spelt(0), ["bias=", "lower[0]=we", "lower[1]=met", "shape[0]=x"]);
    let expected = "bias= lower[-1]=met lower[0]=zia lower[1]=ray shape[0]=Xx \
                    shape[-1]|shape[0]=x|Xx lower[before]=met";
    assert_eq!(spelt(2).join(" "), expected);
    assert_eq!(features(2)[1].weights[0].0, "B-PER");
    assert_eq!(features(2)[2].weights, []);
}

#[test]
fn the_strongest_weights_name_their_templates() {
    let model = trained();
    let weights = model.strongest(5);
    let first = weights.iter().find(|it| it.tag == "B-LOC").unwrap();
    assert_eq!((&*first.template, &*first.value), ("lower[-1]", "in"));
    assert_eq!(weights.iter().filter(|it| it.tag == "O").count(), 5);

    let steps = model.strongest_transitions(5);
    assert_eq!(steps.iter().find(|it| it.tag == "I-PER").unwrap().value, "B-PER");
}
