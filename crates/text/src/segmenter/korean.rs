//! Parts the particles from a Korean word, so that a name can be a token of its own.

/// What the syllable before a particle has to end in.
#[derive(Clone, Copy)]
enum After {
    Any,
    Consonant,
    Vowel,
    /// A vowel or ㄹ.
    Liquid,
}

/// Longer ones first. Particles that often end a noun itself (`도`, `만`) are left on.
const PARTICLES: [(After, &str); 4] = [
    (
        After::Any,
        "에서는 에서도 에서의 에게는 에게서 입니다 에서 에게 에는 에도 한테 께서 부터 까지 보다 처럼 에 의",
    ),
    (After::Consonant, "으로부터 으로는 으로서 으로 이라는 이라고 이다 과의 과는 은 을 이 과"),
    (After::Vowel, "라는 라고 와의 와는 는 를 가 와"),
    (After::Liquid, "로부터 로는 로서 로"),
];

/// Where the particle starts, if `word` ends in one after at least two letters.
pub(super) fn particle_start(word: &str) -> Option<usize> {
    let stems = PARTICLES.iter().flat_map(|&(after, particles)| {
        particles.split(' ').filter_map(move |particle| {
            let stem = word.strip_suffix(particle).filter(|stem| stem.chars().nth(1).is_some())?;
            fits(stem.chars().next_back()?, after).then_some(stem.len())
        })
    });
    stems.min()
}

fn fits(last: char, after: After) -> bool {
    const FINALS: u32 = 28;
    const RIEUL: u32 = 8;
    if !matches!(last, '가'..='힣') {
        return last.is_alphanumeric();
    }
    match (after, (last as u32 - '가' as u32) % FINALS) {
        (After::Any, _) | (After::Vowel, 0) | (After::Liquid, 0 | RIEUL) => true,
        (After::Consonant, consonant) => consonant != 0,
        _ => false,
    }
}
