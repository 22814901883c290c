"""spaCy, GiNZA or NLTK on raw text. Usage: pipelines.py spacy|ginza|nltk HALVES_JSON"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from outcome import Outcome

Analyser = Callable[[list[str]], None]


def load_spacy() -> Analyser:
    import spacy

    # The sentence recogniser is the fast way to sentences without the parser.
    nlp = spacy.load("en_core_web_sm", exclude=["parser", "lemmatizer"])
    nlp.enable_pipe("senter")
    return through(nlp)


def load_ginza() -> Analyser:
    import spacy

    # Its sentences and phrases come from its parser.
    return through(spacy.load("ja_ginza"))


def through(nlp: Any) -> Analyser:
    def analyse(documents: list[str]) -> None:
        for _ in nlp.pipe(documents, batch_size=8):
            pass

    return analyse


def load_nltk() -> Analyser:
    import nltk

    # Made once, where `pos_tag` would make one for each call.
    tagger = nltk.PerceptronTagger()

    def analyse(documents: list[str]) -> None:
        for text in documents:
            for sentence in nltk.sent_tokenize(text):
                words = nltk.word_tokenize(sentence, preserve_line=True)
                nltk.ne_chunk(tagger.tag(words))

    # It reads its other models when it first needs them.
    analyse(["Ready."])
    return analyse


def main() -> None:
    library, halves = sys.argv[1:]
    first, second = json.loads(Path(halves).read_text(encoding="utf-8"))
    outcome = Outcome()
    loaders = {"spacy": load_spacy, "ginza": load_ginza, "nltk": load_nltk}
    with outcome.time("load"):
        analyse = loaders[library]()
    with outcome.time("first"):
        analyse(first)
    with outcome.time("unseen"):
        analyse(second)
    outcome.print()


if __name__ == "__main__":
    main()
