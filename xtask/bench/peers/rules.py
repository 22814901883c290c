"""NLTK's chunk grammars, phrase matching and relations. Usage: rules.py CONLL ENTITIES RULES"""

import json
import re
import sys
from pathlib import Path

import nltk
from nltk.sem import extract_rels
from outcome import Outcome

REPEATS = 2


def rows(path: str) -> list[list[tuple[str, ...]]]:
    blocks = Path(path).read_text(encoding="utf-8").strip().split("\n\n")
    return [[tuple(row.split()) for row in block.splitlines()] for block in blocks]


def main() -> None:
    outcome, rules = (
        Outcome(),
        json.loads(Path(sys.argv[3]).read_text(encoding="utf-8")),
    )
    tagged = [[row[:2] for row in sentence] for sentence in rows(sys.argv[1])]
    words = [[word for word, _ in sentence] for sentence in tagged]
    trees = [nltk.conlltags2tree(sentence) for sentence in rows(sys.argv[2])]
    for name, kind, text, loop in rules * REPEATS:
        if kind == "Grammar":
            with outcome.time(name):
                parser = nltk.RegexpParser(text, loop=loop)
                parsed = [parser.parse(sentence) for sentence in tagged]
            found = sum(len(list(tree.subtrees())) - 1 for tree in parsed)
        elif kind == "Words":
            with outcome.time(name):
                matcher = nltk.MWETokenizer(
                    [line.split() for line in text.splitlines()], " "
                )
                joined = [matcher.tokenize(sentence) for sentence in words]
            found = sum(" " in token for sentence in joined for token in sentence)
        else:
            with outcome.time(name):
                pattern = re.compile(text.split('"')[1])
                found = sum(
                    len(extract_rels("ORG", "LOC", it, "conll2002", pattern))
                    for it in trees
                )
        outcome.figures[f"{name} found"] = found
    outcome.print()


main()
