"""The tools that people train with accept Tagloom's files, and find the right entities in them.

`cargo xtask test consumers` installs them and sets TAGLOOM to the command.
"""

import json
import os
import re
import subprocess
import tempfile
import unittest
from collections.abc import Iterable
from pathlib import Path

import conllu
import datasets
import nltk
import pycrfsuite
import spacy
from nltk.corpus.reader import ConllCorpusReader
from spacy.tokens import Doc, DocBin
from spacy.training import Example

# `[words|LABEL]` is an entity. The texts have what breaks offsets and columns, and words that are
# reserved symbols in spaCy.
MARKED = [
    "  Great news 🎉🎉 [Mira Tolvane|PERSON] joined [Quillbrook  Labs|ORG] today.\r\n",
    "The [Varnholt|GPE]-based agent gave [Mia|PERSON] [Tom|PERSON] a number at 10:30, # _ X.",
    "𠮷田は[京都|場所]へ。 Cafe\u0301 is in [New\nYork|GPE].\tIt shut.",
]
ENTITY = re.compile(r"\[([^|]+)\|([^\]]+)\]")
TEXTS = [ENTITY.sub(r"\1", marked) for marked in MARKED]
ENTITIES = [(m[1], m[2]) for marked in MARKED for m in ENTITY.finditer(marked)]
AS_WORDS = [(" ".join(text.split()), label) for text, label in ENTITIES]


def record(marked: str, topic: str) -> str:
    """A doccano record."""
    spans = []
    for match in ENTITY.finditer(marked):
        start = len(ENTITY.sub(r"\1", marked[: match.start()]))
        spans.append([start, start + len(match[1]), match[2]])
    text = ENTITY.sub(r"\1", marked)
    return json.dumps({"text": text, "label": spans, "cats": [topic]})


RECORDS = [record(*pair) for pair in zip(MARKED, ["work", "work", "travel"])]


def from_iob(rows: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """The entities of IOB2 rows, with single spaces between their words."""
    found: list[tuple[str, str]] = []
    for word, tag in rows:
        if tag.startswith("B-"):
            found.append((word, tag[2:]))
        elif tag.startswith("I-"):
            found[-1] = (f"{found[-1][0]} {word}", tag[2:])
    return found


class Consumers(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, command: str, text: str = "\n".join(RECORDS)) -> Path:
        path = self.folder / "out"
        options = ["--from-offsets", "code-points", "-o", str(path)]
        ran = subprocess.run(
            [os.environ["TAGLOOM"], *command.split(), *options],
            input=text.encode(),
            capture_output=True,
            check=False,
        )
        self.assertEqual(ran.returncode, 0, ran.stderr.decode())
        return path

    def docs(self, path: Path) -> list[Doc]:
        return list(DocBin().from_disk(path).get_docs(spacy.blank("en").vocab))

    def test_spacy_loads_the_doc_bin_and_trains(self) -> None:
        docs = self.docs(self.write("convert --lang en --to spacy"))
        self.assertEqual([doc.text for doc in docs], TEXTS)
        self.assertEqual([(e.text, e.label_) for d in docs for e in d.ents], ENTITIES)
        self.assertEqual(docs[2].cats, {"travel": 1.0, "work": 0.0})
        self.assertEqual([len(list(doc.sents)) for doc in docs], [1, 1, 3])

        nlp = spacy.blank("en")
        nlp.add_pipe("ner")
        examples = [Example(nlp.make_doc(doc.text), doc) for doc in docs]
        optimizer = nlp.initialize(lambda: examples)
        self.assertGreater(nlp.update(examples, sgd=optimizer)["ner"], 0)
        self.assertEqual(set(nlp.pipe_labels["ner"]), {label for _, label in ENTITIES})

    def test_spacy_sees_unannotated_text_as_unknown(self) -> None:
        unannotated = json.dumps({"text": "Ask Mia", "label": []})
        docs = self.docs(
            self.write("convert --to spacy", f"{RECORDS[0]}\n{unannotated}")
        )
        self.assertEqual([token.ent_iob_ for token in docs[1]], ["", ""])

    def test_spacy_knows_every_symbol_and_tag(self) -> None:
        words = [symbol for symbol in spacy.symbols.IDS if symbol]
        rows = "".join(f"{word}\tNN\tO\n" for word in words)
        [doc] = self.docs(self.write("convert --from conll --to spacy", rows))
        self.assertEqual([(t.text, t.tag_) for t in doc], [(w, "NN") for w in words])

    def test_datasets_loads_the_jsonl(self) -> None:
        path = self.write("convert --to hf")
        rows = datasets.Dataset.from_json(str(path), cache_dir=str(self.folder / "c"))
        tagged = [pair for row in rows for pair in zip(row["tokens"], row["ner_tags"])]
        self.assertEqual(from_iob(tagged), AS_WORDS)

    def test_nltk_reads_the_conll(self) -> None:
        path = self.write("convert --to conll")
        nltk.data.path.append(str(self.folder))
        corpus = ConllCorpusReader(str(self.folder), [path.name], ["words", "pos"])
        self.assertEqual(from_iob(corpus.tagged_words()), AS_WORDS)

    def test_nltk_reads_all_four_columns_and_the_trees(self) -> None:
        text = "The old ship (a tanker) sank."
        path = self.write("tag", text)
        nltk.data.path.append(str(self.folder))
        columns = ["words", "pos", "chunk", "ne"]
        [chunked] = ConllCorpusReader(
            str(self.folder), [path.name], columns
        ).chunked_sents()
        first = [("The", "DT"), ("old", "JJ"), ("ship", "NN")]
        self.assertEqual(chunked[0], nltk.Tree("NP", first))
        printed = self.write("tag --to tree", text).read_text(encoding="utf-8")
        tree = nltk.Tree.fromstring(printed, read_leaf=nltk.str2tuple)
        self.assertEqual(tree[0], chunked[0])

    def test_conllu_parses_the_conllu(self) -> None:
        path = self.write("convert --to conllu")
        sentences = conllu.parse(path.read_text(encoding="utf-8"))
        words = [word for sentence in sentences for word in sentence]
        tags = [(w["form"], (w["misc"] or {}).get("NE", "O")) for w in words]
        self.assertEqual(from_iob(tags), AS_WORDS)
        for sentence in sentences:
            spaced = (
                w["form"] + ("" if "SpaceAfter" in (w["misc"] or {}) else " ")
                for w in sentence
            )
            self.assertEqual("".join(spaced).strip(), sentence.metadata["text"])

    def test_crfsuite_learns_from_the_features(self) -> None:
        text = self.write("convert --to crfsuite").read_text(encoding="utf-8")
        self.assertNotRegex(text, r"[^\\]:|\r")
        blocks = text.strip("\n").split("\n\n")
        sentences = [[row.split("\t") for row in b.split("\n")] for b in blocks]
        trainer = pycrfsuite.Trainer(params={"c2": 0.01}, verbose=False)
        for rows in sentences:
            trainer.append([row[1:] for row in rows], [row[0] for row in rows])
        trainer.train(str(self.folder / "model"))
        tagger = pycrfsuite.Tagger()
        tagger.open(str(self.folder / "model"))
        for rows in sentences:
            self.assertEqual(tagger.tag([r[1:] for r in rows]), [r[0] for r in rows])
