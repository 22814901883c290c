"""MeCab with IPADIC on a sentence a line. Usage: morphology.py SENTENCES"""

import sys
from pathlib import Path

import ipadic
import MeCab
from outcome import Outcome

REPEATS = 10


def main() -> None:
    sentences = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    outcome = Outcome()
    with outcome.time("load"):
        tagger = MeCab.Tagger(ipadic.MECAB_ARGS)
    lattice = MeCab.Lattice()
    for _ in range(REPEATS):
        # This only finds the best path, so Python makes no object for a word.
        with outcome.time("words"):
            for sentence in sentences:
                lattice.set_sentence(sentence)
                tagger.parse(lattice)
        with outcome.time("forms"):
            for sentence in sentences:
                tagger.parse(sentence)
    outcome.print()


if __name__ == "__main__":
    main()
