"""CRFsuite in the loop: retrained after every tenth sentence. Usage: replay.py FILE

The file has `word POS tag` rows. It prints each sentence's suggested tags.
"""

import sys
import tempfile
from pathlib import Path

import pycrfsuite
from crfsuite import TAG, read, tutorial_features
from outcome import Outcome

EVERY = 10
# With the tutorial's own L1 penalty it does worse on so little data.
SETTINGS = {"c1": 0.0, "c2": 0.1, "max_iterations": 50}


def main() -> None:
    trainer = pycrfsuite.Trainer("lbfgs", SETTINGS, verbose=False)
    tagger = pycrfsuite.Tagger()
    outcome = Outcome()
    with tempfile.TemporaryDirectory() as folder:
        model = str(Path(folder) / "model")
        for seen, rows in enumerate(read(sys.argv[1])):
            if seen and seen % EVERY == 0:
                tagger.close()
                trainer.train(model)
                tagger.open(model)
            items = [list(tutorial_features(rows, token)) for token in range(len(rows))]
            outcome.tags.append(tagger.tag(items) if seen >= EVERY else [])
            trainer.append(items, [row[TAG] for row in rows])
    outcome.print()


if __name__ == "__main__":
    main()
