"""NLTK's FreqDist, and a co-occurrence matrix built with SciPy. Usage: counting.py FILE

The file has a sentence a line, with spaces between its tokens.
"""

import sys
from pathlib import Path

import numpy as np
from nltk import FreqDist
from outcome import Outcome
from scipy import sparse

WINDOW = 5
REPEATS = 3


def main() -> None:
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").split("\n")
    tokens = [token for line in lines for token in line.split(" ")]
    outcome = Outcome()
    for _ in range(REPEATS):
        with outcome.time("count"):
            FreqDist(tokens).most_common(20)
    outcome.figures["index and count"] = outcome.figures["count"]

    # SciPy is given the ids ready made.
    numbers: dict[str, int] = {}
    ids = np.array(
        [numbers.setdefault(token, len(numbers)) for token in tokens], dtype=np.int32
    )
    lengths = [line.count(" ") + 1 for line in lines]
    sentences = np.repeat(np.arange(len(lines), dtype=np.int32), lengths)
    del tokens
    for _ in range(REPEATS):
        with outcome.time("matrix"):
            rows, columns = [], []
            for distance in range(1, WINDOW + 1):
                together = sentences[:-distance] == sentences[distance:]
                rows.append(ids[:-distance][together])
                columns.append(ids[distance:][together])
            cells = (np.concatenate(rows), np.concatenate(columns))
            ones = np.ones(len(cells[0]), dtype=np.int32)
            forward = sparse.csr_matrix(
                (ones, cells), shape=(len(numbers), len(numbers))
            )
            matrix = forward + forward.T
    outcome.figures |= {"tokens": len(ids), "words": len(numbers), "pairs": matrix.nnz}
    outcome.print()


main()
