"""NLTK's CoNLL reader. Usage: reading.py FILE"""

import sys
from pathlib import Path

from nltk.corpus.reader import ConllChunkCorpusReader
from outcome import Outcome

REPEATS = 10


def main() -> None:
    path, outcome = Path(sys.argv[1]), Outcome()
    for _ in range(REPEATS):
        # Its quickest view: rows of word, tag and chunk tag, with no tree or span built.
        with outcome.time("read"):
            corpus = ConllChunkCorpusReader(str(path.parent), [path.name], None)
            for _sentence in corpus.iob_sents():
                pass
    outcome.print()


main()
