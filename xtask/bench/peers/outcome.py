"""What every Python peer records and prints."""

import json
import resource
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Outcome:
    """Times in seconds, other figures, and the tags of the test sentences."""

    def __init__(self) -> None:
        self.figures: dict[str, float] = {}
        self.tags: list[list[str]] = []

    @contextmanager
    def time(self, name: str) -> Iterator[None]:
        """Records the block's time, unless an earlier one of this name was faster."""
        start = time.thread_time()
        yield
        seconds = time.thread_time() - start
        self.figures[name] = min(seconds, self.figures.get(name, seconds))

    def print(self) -> None:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        self.figures["memory"] = peak * 1024
        print(json.dumps({"figures": self.figures, "tags": self.tags}))
