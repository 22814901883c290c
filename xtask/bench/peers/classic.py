"""NLTK's taggers and classifiers, used as its book uses them.

Usage: classic.py taggers|classifiers TASK...
"""

import json
import random
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import nltk
from nltk.tag import brill
from outcome import Outcome

Features = dict[str, object]
Tagged = list[tuple[str, str]]
Detector = Callable[[Sequence[str], int, Sequence[str]], Features]

PATTERNS = Path("crates/learn/templates/patterns.txt")


def chain(sentences: list[Tagged], order: int) -> Any:
    tagger = nltk.DefaultTagger("NN")
    for stage in (nltk.UnigramTagger, nltk.BigramTagger, nltk.TrigramTagger)[:order]:
        tagger = stage(sentences, backoff=tagger)
    return tagger


def lookup(sentences: list[Tagged]) -> Any:
    words = nltk.FreqDist(word for sentence in sentences for word, _ in sentence)
    tags = nltk.ConditionalFreqDist(
        token for sentence in sentences for token in sentence
    )
    likeliest = {word: tags[word].max() for word, _ in words.most_common(100)}
    return nltk.UnigramTagger(model=likeliest, backoff=nltk.DefaultTagger("NN"))


def brills(sentences: list[Tagged]) -> Any:
    trainer = nltk.BrillTaggerTrainer(
        chain(sentences, 2), brill.fntbl37(), deterministic=True
    )
    return trainer.train(sentences, max_rules=200)


def perceptron(sentences: list[Tagged]) -> Any:
    random.seed(0)
    tagger = nltk.PerceptronTagger(load=False)
    tagger.train(sentences, nr_iter=5)
    return tagger


def suffixes(words: Sequence[str], at: int, _history: Sequence[str]) -> Features:
    word = words[at]
    before = words[at - 1] if at else "*"
    return {"suf_1": word[-1:], "suf_2": word[-2:], "suf_3": word[-3:], "word": before}


def with_tag(words: Sequence[str], at: int, history: Sequence[str]) -> Features:
    features = suffixes(words, at, history)
    features["tag"] = history[at - 1] if at else "*"
    return features


def per_token(sentences: list[Tagged], detector: Detector, learner: Any) -> Any:
    return nltk.ClassifierBasedTagger(
        feature_detector=detector, train=sentences, classifier_builder=learner.train
    )


def tree(sentences: list[Tagged]) -> Any:
    words = (word.lower() for sentence in sentences for word, _ in sentence)
    counts = nltk.FreqDist(word[-size:] for word in words for size in (1, 2, 3))
    endings = [ending for ending, _ in counts.most_common(100)]

    def detector(words: Sequence[str], at: int, _history: Sequence[str]) -> Features:
        word = words[at].lower()
        return {ending: word.endswith(ending) for ending in endings}

    return per_token(sentences, detector, nltk.DecisionTreeClassifier)


UNTRAINED = {
    "Default": nltk.DefaultTagger("NN"),
    "Regexp": nltk.RegexpTagger(
        [line.split() for line in PATTERNS.read_text().splitlines()]
    ),
}
TRAINERS: dict[str, Callable[[list[Tagged]], Any]] = {
    "Lookup": lookup,
    "Unigram": nltk.UnigramTagger,
    "Bigram chain": lambda sentences: chain(sentences, 2),
    "Trigram chain": lambda sentences: chain(sentences, 3),
    "Unigram chunker": nltk.UnigramTagger,
    "Bigram chunker": nltk.BigramTagger,
    "Brill": brills,
    "Naive Bayes": lambda sentences: per_token(
        sentences, suffixes, nltk.NaiveBayesClassifier
    ),
    "Consecutive": lambda sentences: per_token(
        sentences, with_tag, nltk.NaiveBayesClassifier
    ),
    "Perceptron": perceptron,
    "Decision tree": tree,
}


def run_tagger(task: dict[str, Any], outcome: Outcome) -> list[bool]:
    name = task["name"]
    sentences = [
        [(word, tag) for word, tag in sentence] for sentence in task["training"]
    ]
    untagged = [[word for word, _ in sentence] for sentence in task["test"]]
    tagger: Any = UNTRAINED.get(name)
    for _ in range(task["repeats"]):
        if name in TRAINERS:
            with outcome.time(f"{name} train"):
                tagger = TRAINERS[name](sentences)
        with outcome.time(f"{name} test"):
            tagged = [tagger.tag(words) for words in untagged]
    pairs = zip(tagged, task["test"], strict=True)
    return [a[1] == b[1] for own, gold in pairs for a, b in zip(own, gold, strict=True)]


def describer(task: dict[str, Any]) -> Callable[[str, list[str]], Features]:
    if task["name"].startswith("Names"):
        return lambda name, _: {"last": name[-1], "first": name[0], "length": len(name)}
    counts = nltk.FreqDist(
        word.lower() for _, words, _ in task["training"] for word in words
    )
    size = 2000 if task["name"].endswith("Bayes") else 500
    common = [word for word, _ in counts.most_common(size)]

    def describe(_text: str, words: list[str]) -> Features:
        present = {word.lower() for word in words}
        return {word: word in present for word in common}

    return describe


def run_classifier(task: dict[str, Any], outcome: Outcome) -> list[bool]:
    name = task["name"]
    learner = (
        nltk.NaiveBayesClassifier
        if name.endswith("Bayes")
        else nltk.DecisionTreeClassifier
    )
    for _ in range(task["repeats"]):
        with outcome.time(f"{name} train"):
            describe = describer(task)
            items = [
                (describe(text, words), label)
                for text, words, label in task["training"]
            ]
            classifier = learner.train(items)
        with outcome.time(f"{name} test"):
            labels = [
                classifier.classify(describe(text, words))
                for text, words, _ in task["test"]
            ]
    return [label == item[2] for label, item in zip(labels, task["test"], strict=True)]


def main() -> None:
    run, outcome = run_tagger if sys.argv[1] == "taggers" else run_classifier, Outcome()
    for path in sys.argv[2:]:
        task = json.loads(Path(path).read_bytes())
        marks = run(task, outcome)
        outcome.figures[f"{task['name']} accuracy"] = sum(marks) / len(marks)
    outcome.print()


main()
