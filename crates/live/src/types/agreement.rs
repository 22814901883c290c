//! The probability of each span's type, where a span tends to agree with one earlier span.
//!
//! The links make a forest, so passing beliefs up and then down gives exact marginals. A link
//! multiplies the odds of its two spans' having the same type by `exp(score)`.

/// The earlier span that a span may agree with, and the score for its doing so.
pub(super) type Link = Option<(usize, f32)>;

pub(super) struct Beliefs {
    /// For each span, the probability of each class.
    pub classes: Vec<Vec<f32>>,
    /// For each span, the probability that it agrees with the one that it is linked to.
    pub agreement: Vec<f32>,
}

/// Keeps the odds of every class above zero, so that they can be divided by.
const LOWEST_SCORE: f32 = -25.0;
const MAX_LINK_SCORE: f32 = 8.0;

pub(super) fn beliefs(scores: Vec<Vec<f32>>, links: &[Link]) -> Beliefs {
    let mut classes = scores;
    for row in &mut classes {
        let top = row.iter().copied().fold(f32::MIN, f32::max);
        row.iter_mut().for_each(|score| *score = libm::expf((*score - top).max(LOWEST_SCORE)));
        normalise(row);
    }
    let gain = |score: f32| libm::expf(score.clamp(-MAX_LINK_SCORE, MAX_LINK_SCORE)) - 1.0;
    let links = links.iter().enumerate().filter_map(|(child, link)| Some((child, (*link)?)));
    for (child, (parent, score)) in links.clone().rev() {
        let [child, parent] = classes.get_disjoint_mut([child, parent]).expect("an earlier span");
        let gain = gain(score);
        parent.iter_mut().zip(child).for_each(|(parent, child)| *parent *= 1.0 + gain * *child);
        normalise(parent);
    }
    let mut agreement = vec![0.0; classes.len()];
    for (index, (parent, score)) in links {
        let (gain, child) = (gain(score), &classes[index]);
        let mut rest: Vec<_> = classes[parent]
            .iter()
            .zip(child)
            .map(|(all, child)| all / (1.0 + gain * child))
            .collect();
        normalise(&mut rest);
        let same: f32 = rest.iter().zip(child).map(|(rest, child)| rest * child).sum();
        agreement[index] = same * (1.0 + gain) / (1.0 + gain * same);
        classes[index].iter_mut().zip(rest).for_each(|(child, rest)| *child *= 1.0 + gain * rest);
        normalise(&mut classes[index]);
    }
    Beliefs { classes, agreement }
}

fn normalise(odds: &mut [f32]) {
    let total: f32 = odds.iter().sum();
    odds.iter_mut().for_each(|odds| *odds /= total);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(tagloom_testkit::proptest_config(64))]

        #[test]
        fn beliefs_equal_those_of_listing_every_choice(
            scores in prop::collection::vec(prop::collection::vec(-3.0f32..3.0, 3), 4),
            links in prop::collection::vec(prop::option::of((0usize..3, -3.0f32..3.0)), 3),
        ) {
            let linked = links.iter().zip(1..).map(|(link, span)| link.map(|(to, score)| (to % span, score)));
            let links: Vec<Link> = [None].into_iter().chain(linked).collect();
            let class = |choice: usize, span: usize| choice / 3usize.pow(span as u32) % 3;
            let agrees = |choice, span: usize| links[span].filter(|link| class(choice, link.0) == class(choice, span));
            let odds = |choice| (0..4).map(|span| scores[span][class(choice, span)] + agrees(choice, span).map_or(0.0, |link| link.1)).sum::<f32>().exp();
            let share = |holds: &dyn Fn(usize) -> bool| {
                (0..81).filter(|&choice| holds(choice)).map(odds).sum::<f32>() / (0..81).map(odds).sum::<f32>()
            };
            let found = beliefs(scores.clone(), &links);
            for span in 0..4 {
                prop_assert!((found.classes[span][1] - share(&|choice| class(choice, span) == 1)).abs() < 1e-3);
                prop_assert!((found.agreement[span] - share(&|choice| agrees(choice, span).is_some())).abs() < 1e-3);
            }
        }
    }
}
