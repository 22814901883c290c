"""Score NLTK's Punkt on the sentence ends of the EWT and GUM test sets, as `cargo xtask models score` scores ours.

Needs nltk 3.8.1 and its `punkt` data. Usage: python punkt.py DATA_FOLDER
"""

import gzip
import sys
import tarfile
from itertools import accumulate
from pathlib import Path

from nltk import sent_tokenize


def gum_test(data: Path) -> str:
    sections = (data / "gum/splits.md").read_text().split("## ")
    names = next(
        section for section in sections if section.startswith("test\n")
    ).split()
    with tarfile.open(data / "gum/dep.tar.gz") as archive:
        files = [
            archive.extractfile(member)
            for member in archive
            if Path(member.name).stem in names
        ]
        return "\n".join(file.read().decode() for file in files if file)


def paragraphs(conllu: str) -> list[list[str]]:
    found: list[list[str]] = []
    for line in conllu.split("\n"):
        if line.split(" ")[:2] in (["#", "newpar"], ["#", "newdoc"]):
            found.append([])
        elif line.startswith("# text = "):
            found[-1].append(line.removeprefix("# text = "))
    return found


def inner_ends(sentences: list[str]) -> set[int]:
    """Where each sentence but the last ends, in characters other than white space."""
    return set(
        accumulate(len("".join(sentence.split())) for sentence in sentences[:-1])
    )


def f1(conllu: str) -> float:
    pairs = [
        (inner_ends(gold), inner_ends(sent_tokenize(" ".join(gold))))
        for gold in paragraphs(conllu)
    ]
    right = sum(len(gold & found) for gold, found in pairs)
    return 200 * right / sum(len(gold) + len(found) for gold, found in pairs)


def main() -> None:
    data = Path(sys.argv[1])
    ewt = gzip.decompress(
        (data / "ud-english-ewt/en_ewt-ud-test.conllu.gz").read_bytes()
    ).decode()
    print(f"EWT {f1(ewt):.2f}\nGUM {f1(gum_test(data)):.2f}")


if __name__ == "__main__":
    main()
