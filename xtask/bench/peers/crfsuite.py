"""CRFsuite on a CoNLL task. Usage: crfsuite.py chunking|spanish TRAIN TEST"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pycrfsuite
from outcome import Outcome

REPEATS = 10
WORD, POS, TAG = range(3)
Sentence = list[list[str]]

# A column, the first offset, and how many neighbouring tokens are joined.
CHUNKING_TEMPLATES = [
    *((WORD, first, 1) for first in range(-2, 3)),
    *((WORD, first, 2) for first in (-1, 0)),
    *((POS, first, size) for size in (1, 2, 3) for first in range(-2, 4 - size)),
]


def chunking_features(rows: Sentence, token: int) -> Iterator[str]:
    for index, (column, first, size) in enumerate(CHUNKING_TEMPLATES):
        start = token + first
        if start >= 0 and start + size <= len(rows):
            values = (row[column] for row in rows[start : start + size])
            yield f"{index}={'|'.join(values)}"


def tutorial_features(rows: Sentence, token: int) -> Iterator[str]:
    word = rows[token][WORD]
    yield from ("bias", f"s3={word[-3:]}", f"s2={word[-2:]}", f"d={word.isdigit()}")
    for offset in (-1, 0, 1):
        if 0 <= token + offset < len(rows):
            word, pos, _ = rows[token + offset]
            values = (word.lower(), word.istitle(), word.isupper(), pos, pos[:2])
            for index, value in enumerate(values):
                yield f"{offset}.{index}={value}"


TASKS = {
    "chunking": (chunking_features, {"c1": 0.0, "c2": 1.0}),
    "spanish": (
        tutorial_features,
        {
            "c1": 1.0,
            "c2": 0.001,
            "max_iterations": 50,
            "feature.possible_transitions": True,
        },
    ),
}


def read(path: str) -> Iterator[Sentence]:
    for block in Path(path).read_text(encoding="utf-8").split("\n\n"):
        if block.strip():
            yield [line.split() for line in block.strip().split("\n")]


def main() -> None:
    task, train, test = sys.argv[1:]
    features, settings = TASKS[task]

    def items(rows: Sentence) -> pycrfsuite.ItemSequence:
        attributes = [list(features(rows, token)) for token in range(len(rows))]
        attributes[0].append("BOS")
        attributes[-1].append("EOS")
        return pycrfsuite.ItemSequence(attributes)

    trainer = pycrfsuite.Trainer("lbfgs", settings, verbose=False)
    for rows in read(train):
        trainer.append(items(rows), [row[TAG] for row in rows])
    outcome = Outcome()
    with tempfile.TemporaryDirectory() as folder:
        model = str(Path(folder) / "model")
        trainer.train(model)
        # The optimiser alone, in processor time, by CRFsuite's own log.
        iterations = trainer.logparser.iterations
        outcome.figures["train"] = sum(iteration["time"] for iteration in iterations)
        outcome.figures["loss"] = iterations[-1]["loss"]

        tagger = pycrfsuite.Tagger()
        tagger.open(model)
        ready = [items(rows) for rows in read(test)]
        for _ in range(REPEATS):
            with outcome.time("tag"):
                outcome.tags = [tagger.tag(sentence) for sentence in ready]
    outcome.print()


if __name__ == "__main__":
    main()
