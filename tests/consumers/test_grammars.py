"""`tagloom chunk` gives NLTK's trees for random grammars. GRAMMARS sets how many."""

import os
import random
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import nltk

TAGS = ["DT", "JJ", "NN", "NNS", "VB", "PRP$", ".", "名詞-一般"]
LABELS = ["NP", "X"]
TESTS = [
    "DT",
    "JJ",
    "NN",
    "NN.*",
    ".*",
    "DT|JJ",
    "N.?.",
    r"PRP\$",
    r"\.",
    "[^N].*",
    "(?!NN).+",
]
TESTS += ["NN(S)?", "名詞.*", "[DJV].", "NP", "X", "NP|X|VB", " V B "]
REPEATS = [""] * 6 + ["?", "*", "+", "+", "??", "*?", "+?"]
COUNTS = ["{2}", "{1,2}", "{,2}", "{2,}", "{0,2}?"]


def pattern(rng: random.Random, counts: bool, depth: int = 0) -> str:
    """NLTK takes `counts` in only some kinds of rule."""
    parts = []
    for _ in range(rng.choice([1, 1, 2, 2, 3])):
        repeat = rng.choice(REPEATS + COUNTS * counts)
        if depth < 2 and rng.random() < 0.2:
            inner = "|".join(
                pattern(rng, counts, depth + 1) for _ in range(rng.randint(1, 2))
            )
            parts.append(
                rng.choice(
                    [f"({inner}){repeat}"] * 4 + [f"(?={inner})", f"(?!{inner})"]
                )
            )
        else:
            parts.append(f"<{rng.choice(TESTS)}>{repeat}")
    return (
        rng.choice([""] * 15 + ["^"]) + "".join(parts) + rng.choice([""] * 15 + ["$"])
    )


def rule(rng: random.Random) -> str:
    left, right = (pattern(rng, False) if rng.random() < 0.8 else "" for _ in range(2))
    chunk = "{" + pattern(rng, True) + "}"
    # A chink that can be empty breaks NLTK.
    chink = (
        "}" + f"<{rng.choice(TESTS)}>" + rng.choice(["", "+", pattern(rng, True)]) + "{"
    )
    split = f"{left}}}{{<{rng.choice(TESTS)}>{right}"
    context = f"{left}{{{pattern(rng, False)}}}{right}"
    return rng.choice([chunk, chunk, chink, split, f"{left}{{}}{right}", context])


def grammar(rng: random.Random) -> str:
    lines = []
    for _ in range(rng.choice([1, 1, 2, 3])):
        first = rng.choice(
            ["{<.*>+}", "{<.*>}", "{" + pattern(rng, True) + "}", rule(rng)]
        )
        lines += [f"{rng.choice(LABELS)}: {first}"] + [
            rule(rng) for _ in range(rng.randint(0, 3))
        ]
    return "\n".join(lines)


def give_up(*_: object) -> None:
    raise TimeoutError


def nltk_tree(
    parser: nltk.RegexpParser, sentence: list[tuple[str, str]], loop: int
) -> str | None:
    """None where NLTK takes exponential time, or a rule leaves its braces unbalanced."""
    tree = nltk.Tree("S", sentence)
    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    try:
        # A later rule can hide what a split outside any chunk did, so each is checked.
        for stage in parser._stages * loop:
            chunks = nltk.chunk.regexp.ChunkString(tree, debug_level=3)
            for each in stage.rules():
                each.apply(chunks)
            tree = stage.parse(tree)
    except (ValueError, TimeoutError):
        return None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return str(tree.pformat(margin=sys.maxsize))


class Grammars(unittest.TestCase):
    def test_random_grammars_give_the_same_trees(self) -> None:
        count, compared = int(os.environ.get("GRAMMARS", "150")), 0
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "grammar.txt"
        for seed in range(count):
            rng = random.Random(seed)
            text, loop = grammar(rng), rng.choice([1, 1, 2, 3])
            lengths = [rng.randint(1, 9) for _ in range(20)]
            sentences = [
                [("w", tag) for tag in rng.choices(TAGS, k=length)]
                for length in lengths
            ]
            path.write_text(text, encoding="utf-8")
            options = ["--grammar", str(path), "--loop", str(loop), "--from", "tagged"]
            ran = subprocess.run(
                [os.environ["TAGLOOM"], "chunk", *options, "--lang", "en"],
                input="\n".join(
                    " ".join(map("/".join, sentence)) for sentence in sentences
                ),
                capture_output=True,
                encoding="utf-8",
                check=False,
            )
            self.assertEqual(ran.returncode, 0, f"{text}\n{ran.stderr}")
            parser = nltk.RegexpParser(text, loop=loop)
            for sentence, ours in zip(sentences, ran.stdout.splitlines(), strict=True):
                if theirs := nltk_tree(parser, sentence, loop):
                    self.assertEqual(ours, theirs, f"seed {seed}, loop {loop}:\n{text}")
                    compared += 1
        self.assertGreater(compared, 15 * count)
