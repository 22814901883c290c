//! Where a model disagrees with a sentence's labels, and how sure it is.

use std::ops::Range;

use crate::{Example, Model, Span};

/// A stretch of a sentence in which the model would have other spans.
#[derive(Clone, Debug, PartialEq)]
pub struct Dispute {
    pub labelled: Vec<Span>,
    pub proposed: Vec<Span>,
    /// How much more probable it finds its own spans, from 0 to 1.
    pub certainty: f32,
}

type Labelled<T, L> = (Range<T>, L);

/// The spans that only one of two lists has, in groups that overlap, by place.
pub fn differences<T: Ord + Copy, L: PartialEq + Clone>(
    sides: [&[Labelled<T, L>]; 2],
) -> Vec<[Vec<Labelled<T, L>>; 2]> {
    let own = |side: usize| {
        let spans = sides[side].iter().filter(move |span| !sides[1 - side].contains(span));
        spans.map(move |span| (side, span))
    };
    let mut spans: Vec<_> = own(0).chain(own(1)).collect();
    spans.sort_by_key(|(_, span)| span.0.start);
    let (mut groups, mut end) = (Vec::<[Vec<_>; 2]>::new(), None);
    for (side, span) in spans {
        if end.is_none_or(|end| end <= span.0.start) {
            groups.push(Default::default());
        }
        end = end.max(Some(span.0.end));
        let last = groups.len() - 1;
        groups[last][side].push(span.clone());
    }
    groups
}

impl Model {
    /// These mean something only for an example that the model has not learned from.
    pub fn disputes(&self, Example { reading, spans: gold, .. }: &Example) -> Vec<Dispute> {
        let lattice = self.lattice(reading);
        let guesses = self.guesses(reading, lattice.as_ref(), &[]);
        let guessed: Vec<_> = guesses.iter().map(|it| (it.tokens.clone(), it.class)).collect();
        let groups = differences([gold, &guessed]);
        if groups.is_empty() {
            return Vec::new();
        }
        let tokens: Vec<_> = gold.iter().map(|span| span.0.clone()).collect();
        let classes = self.classify(reading, &tokens);
        let of_gold = |span: &Span| {
            let index = gold.partition_point(|other| other.0.start < span.0.start);
            let edges = lattice.as_ref().map_or(1.0, |lattice| lattice.probability(&span.0));
            edges * classes[index][usize::from(span.1)]
        };
        let of_guess = |span: &Span| {
            guesses[guessed.partition_point(|other| other.0.start < span.0.start)].confidence
        };
        let of_nothing = |span: &Span| lattice.as_ref().map_or(0.0, |it| it.untouched(&span.0));
        // A side with no span says that there is nothing where the other has one.
        let belief = |own: &[Span], of_own: &dyn Fn(&Span) -> f32, other: &[Span]| match own {
            [] => other.iter().map(of_nothing).product::<f32>(),
            own => own.iter().map(of_own).product(),
        };
        let dispute = |[labelled, proposed]: [Vec<Span>; 2]| Dispute {
            certainty: belief(&proposed, &of_guess, &labelled)
                - belief(&labelled, &of_gold, &proposed),
            labelled,
            proposed,
        };
        groups.into_iter().map(dispute).filter(|dispute| dispute.certainty > 0.0).collect()
    }
}
