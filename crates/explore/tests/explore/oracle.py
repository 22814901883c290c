"""Writes what NumPy and NLTK make of small corpora. Usage: oracle.py TEXT... > oracle.json"""

import json
import re
import sys
from pathlib import Path

import numpy as np
from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder

DIMENSIONS = 5
SHOWN = 8


def describe(sentences: list[list[str]], window: int) -> dict[str, object]:
    words = list(dict.fromkeys(word for sentence in sentences for word in sentence))
    counts = np.zeros((len(words), len(words)))
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for other in (
                sentence[max(0, i - window) : i] + sentence[i + 1 : i + 1 + window]
            ):
                counts[words.index(word), words.index(other)] += 1
    sums = counts.sum(axis=0)
    with np.errstate(divide="ignore"):
        ppmi = np.maximum(np.log2(counts * counts.sum() / np.outer(sums, sums)), 0)
    vectors, values, _ = np.linalg.svd(ppmi)
    unit = ppmi / np.linalg.norm(ppmi, axis=1, keepdims=True)
    finder = BigramCollocationFinder.from_documents(sentences)
    scores = finder.score_ngrams(BigramAssocMeasures.likelihood_ratio)[:SHOWN]
    return {
        "text": "\n".join(" ".join(sentence) for sentence in sentences),
        "window": window,
        "words": words[:SHOWN],
        "ppmi": ppmi[:SHOWN, :SHOWN].tolist(),
        "singular_values": values[:DIMENSIONS].tolist(),
        "first_dimension": np.abs(vectors[:SHOWN, 0] * values[0]).tolist(),
        "cosines": (unit[:SHOWN] @ unit[0]).tolist(),
        "bigrams": [
            [" ".join(pair), score, finder.score_ngram(BigramAssocMeasures.pmi, *pair)]
            for pair, score in scores
        ],
    }


def main() -> None:
    text = " ".join(
        Path(path).read_text(encoding="utf-8") for path in sys.argv[1:]
    ).lower()
    samples = [re.findall(r"\w+", sentence) for sentence in text.split(".")]
    corpora = [
        describe([["you", "say", "goodbye", "and", "i", "say", "hello", "."]], 1),
        describe([sentence for sentence in samples if len(sentence) > 1], 2),
    ]
    print(json.dumps(corpora))


main()
