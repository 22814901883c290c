//! From Penn and Brown tags to the twelve universal tags of Petrov, Das and McDonald (2012).

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TagSet {
    Penn,
    Brown,
}

/// Each universal tag, with its Penn tags (those of the English Web Treebank too) and its Brown
/// tags. Brown's marks for titles, negation and contractions are dealt with by [`brown`].
const TABLE: [(&str, &str, &str); 12] = [
    ("NOUN", "NN NNS NNP NNPS", "NN NNS NP NPS NR NRS PN NN$ NNS$ NP$ NPS$ NR$ PN$ CD$"),
    (
        "VERB",
        "MD VB VBD VBG VBN VBP VBZ",
        "MD VB VBD VBG VBN VBZ BE BED BEDZ BEG BEM BEN BER BEZ DO DOD DOZ HV HVD HVG HVN HVZ",
    ),
    ("ADJ", "JJ JJR JJS", "JJ JJR JJS JJT AP OD"),
    ("ADV", "RB RBR RBS WRB", "RB RBR RBT RN WRB QL QLP WQL *"),
    ("PRON", "PRP PRP$ WP WP$", "PP$$ PPL PPLS PPO PPS PPSS WPO WPS"),
    ("DET", "DT EX PDT WDT", "AT ABX DT DT$ DTI DTS DTX PP$ WDT WP$"),
    ("ADP", "IN", "IN CS"),
    ("NUM", "CD", "CD"),
    ("CONJ", "CC", "CC"),
    ("PRT", "POS RP TO", "RP TO UH EX ABL ABN AP$ JJ$ RB$ WRB+IN"),
    (".", ". , : ! ? ( ) -LRB- -RRB- `` '' # $ HYPH NFP", ". , : ( ) -- ' `` ''"),
    ("X", "FW LS SYM UH ADD AFX GW", "NIL DO+PPSS WDT+BER+PP WDT+DO+PPS"),
];

impl TagSet {
    /// The set that has the most of some tags, each with its count, if that is most of them.
    pub fn guess<'a>(counts: impl Iterator<Item = (&'a str, usize)> + Clone) -> Option<Self> {
        let known = |set: Self| {
            counts.clone().filter(|(tag, _)| set.find(tag).is_some()).map(|it| it.1).sum::<usize>()
        };
        let set = if known(Self::Brown) > known(Self::Penn) { Self::Brown } else { Self::Penn };
        (2 * known(set) > counts.clone().map(|it| it.1).sum()).then_some(set)
    }

    /// Case does not matter. A universal tag stays as it is, and any tag that the set lacks is `X`.
    pub fn universal(self, tag: &str) -> &'static str {
        self.find(tag).unwrap_or("X")
    }

    fn find(self, tag: &str) -> Option<&'static str> {
        let tag = tag.to_ascii_uppercase();
        match self {
            // The treebank writes a doubtful tag as `JJ|VBG`.
            Self::Penn => self.listed(tag.split('|').next()?),
            Self::Brown => brown(&tag),
        }
    }

    fn listed(self, tag: &str) -> Option<&'static str> {
        let found = TABLE.iter().find(|&&(universal, penn, brown)| {
            let own = if self == Self::Penn { penn } else { brown };
            universal == tag || own.split(' ').any(|listed| listed == tag)
        });
        found.map(|row| row.0)
    }
}

fn brown(mut tag: &str) -> Option<&'static str> {
    if tag.starts_with("FW-") {
        return Some("X");
    }
    // In a headline, a title or a citation.
    while let Some((plain, "HL" | "TL" | "NC" | "T" | "N")) = tag.rsplit_once('-') {
        tag = plain;
    }
    let listed = |tag| TagSet::Brown.listed(tag);
    let part = |tag| listed(tag).or_else(|| listed(str::strip_suffix(tag, '*')?));
    part(tag).or_else(|| {
        let (head, clitic) = tag.split_once('+')?;
        let head = part(head)?;
        Some(if head != "VERB" && part(clitic)? == "VERB" { "PRT" } else { head })
    })
}
