//! Tells English from other Latin text by its commonest words, which works where a text is too
//! short for trigrams.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Each counts double, since no neighbouring language has it.
const ONLY_ENGLISH: &str = "the and that with this from have has had are were been you your they \
    their she his it its not but would could should which what when who there about said our can";
const ALSO_ENGLISH: &str = "of to in is for on at by was we my be will he her or if I";
/// English spells these with their accents.
const LOANS: &str = "café cafés résumé naïve fiancé fiancée cliché décor entrée jalapeño façade \
    crème déjà piñata sautéed purée soufflé rosé";

/// As Spanish datelines have them. English months have capitals.
const SPANISH_MONTHS: &str = "ene feb mar abr may jun jul ago sep oct nov dic";

/// None of these is a common English word.
const OTHERS: [(&str, &str); 16] = [
    (
        "es",
        "el la los las de del que y en un una es por para con se su al lo como más pero muy está fue hola gracias",
    ),
    (
        "fr",
        "le la les de des du et est un une que qui dans en sur pas au aux avec il elle je nous vous ce à très suis bonjour merci",
    ),
    (
        "de",
        "der das und ist nicht ein eine einen ich sie es mit von zu den dem im auf für sich auch nach wir sind aus bei wird",
    ),
    (
        "it",
        "il lo la le gli di che è un una con non della del nel sono si da ha ho più alla anche questo molto",
    ),
    (
        "pt",
        "os de da dos das que em um uma é não para com na por se ao foi mais muito eu você são obrigado",
    ),
    ("nl", "de het een en niet dat ik je zijn voor op te er naar ook maar bij uit heeft wordt"),
    ("ca", "el la els les de del que amb és un una als pel més però molt això"),
    ("ro", "și şi de la în cu un este pe nu din pentru că sunt mai"),
    ("sv", "och att det är en ett som på för inte jag av har från"),
    ("da", "og det er en et som på til ikke jeg af har fra hvad meget"),
    ("no", "og det er en et som på til ikke jeg av har fra hva mye"),
    ("fi", "ja ei että oli hän ovat mutta minä tämä myös kun olen"),
    ("pl", "w z na nie się że jest jak ale po od dla przez"),
    ("cs", "na se je že ve jsem jsou jako ale od také"),
    ("tr", "ve bir bu için ile de da çok değil olarak daha"),
    ("id", "yang di ini itu dengan untuk tidak dari saya ke pada adalah akan"),
];

#[derive(Default)]
struct Vote {
    english: usize,
    /// A bit for each of [`OTHERS`].
    others: u16,
}

static VOTES: LazyLock<FxHashMap<&str, Vote>> = LazyLock::new(|| {
    let mut votes = FxHashMap::<_, Vote>::default();
    for (words, english) in [(ONLY_ENGLISH, 2), (ALSO_ENGLISH, 1), (LOANS, 0)] {
        words.split(' ').for_each(|word| votes.entry(word).or_default().english = english);
    }
    for (bit, (_, words)) in OTHERS.iter().enumerate() {
        words.split(' ').for_each(|word| votes.entry(word).or_default().others |= 1 << bit);
    }
    votes
});

#[derive(Default)]
pub(super) struct Votes {
    pub english: usize,
    others: [usize; OTHERS.len()],
    /// Words that are not names, and have a letter that English lacks.
    pub accented: usize,
    pub lower_case: usize,
}

impl Votes {
    pub fn count(text: &str) -> Self {
        let mut votes = Self { accented: text.matches(['¿', '¡']).count(), ..Self::default() };
        let words =
            text.split_whitespace().map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let is_name =
            |index: usize| words.get(index).is_some_and(|it| it.starts_with(char::is_uppercase));
        for (index, &word) in words.iter().enumerate() {
            let is_lower = word.starts_with(char::is_lowercase);
            votes.lower_case += usize::from(is_lower);
            // `Lima, 25 may (EFE)`
            let is_day = |word: &&str| word.len() <= 2 && word.parse::<u8>().is_ok();
            votes.others[0] += usize::from(
                words.get(index.wrapping_sub(1)).is_some_and(is_day)
                    && is_name(index.wrapping_sub(2))
                    && is_name(index + 1)
                    && SPANISH_MONTHS.split(' ').any(|month| month == word),
            );
            let folded = || VOTES.get(word.to_lowercase().as_str());
            let Some(vote) = VOTES.get(word).or_else(|| if is_lower { None } else { folded() })
            else {
                let is_accented = || word.contains(|c: char| c.is_alphabetic() && !c.is_ascii());
                votes.accented += usize::from(is_lower && is_accented());
                continue;
            };
            votes.english += vote.english;
            // Not the `de` of Rio de Janeiro, the `Los` of Los Angeles, or `LA`.
            let counts = match is_lower {
                true => !(is_name(index.wrapping_sub(1)) && is_name(index + 1)),
                false => index == 0 && !is_name(1) && word.ends_with(char::is_lowercase),
            };
            for (bit, count) in votes.others.iter_mut().enumerate() {
                *count += usize::from(counts && vote.others >> bit & 1 == 1);
            }
        }
        votes
    }

    /// The other languages with the most votes, and how many they have.
    pub fn favourites(&self) -> (Vec<&'static str>, usize) {
        let most = self.others.into_iter().max().unwrap_or_default();
        let best = OTHERS.iter().zip(self.others).filter(|&(_, count)| count == most);
        (best.map(|(language, _)| language.0).collect(), most)
    }
}
