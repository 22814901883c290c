//! The words that say little about what a text is about.

use serde::{Deserialize, Serialize};
use tagloom_formats::stored::Keepable;

/// The language of a document that names none.
pub const DEFAULT_LANGUAGE: &str = "en";

/// The halves of contractions, which NLTK's list has only without their apostrophe or unsplit.
const ENGLISH_CLITICS: &str = "'s n't 're 've 'll 'd 'm ca wo";

/// NLTK has no list for Japanese. These are base forms: particles, auxiliaries, light verbs, formal
/// nouns, pronouns and conjunctions.
const JAPANESE: &str = "が を に へ と で の は も や か から まで より ね よ な ば て し ので のに \
    ながら けど けれど けれども たり だり など だけ しか ほど くらい ぐらい こそ さえ でも って とか という といった \
    として について において における によって により による に対して に対する に関する にて とともに \
    だ です ます た ない ぬ ん う まい たい らしい べし れる られる せる させる \
    する いる ある なる できる いう おる くる いく しまう みる くれる もらう くださる てる \
    こと もの ため よう ところ とき ほう わけ はず そう うち さ 的 ら たち さん お ご \
    これ それ あれ どれ この その あの どの ここ そこ あそこ どこ こちら そちら これら それら こう どう \
    こんな そんな どんな 私 わたし 僕 あなた 彼 彼女 彼ら 我々 何 なに 誰 \
    そして しかし また または および 及び なお ただし ただ だが だから さらに あるいは つまり もう まだ とても";

/// A project's own list for one language, kept under the language's code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StopList(pub Vec<String>);

impl Keepable for StopList {
    const KIND: &str = "stop-list";
}

pub(crate) fn built_in(language: &str) -> impl Iterator<Item = &'static str> + use<> {
    let (code, own) = match language {
        "en" => (language, ENGLISH_CLITICS),
        "ja" => (language, JAPANESE),
        "nb" | "nn" => ("no", ""),
        _ => (language, ""),
    };
    stop_words::lookup(code).unwrap_or_default().iter().copied().chain(own.split_whitespace())
}
