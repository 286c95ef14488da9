"""A scratch home in which apps are started as an installed Pavor would be."""

import os
import sys
from contextlib import contextmanager
from itertools import count

from saves.library.demo import sample_notebook
from tests.benchmarks import games, stopwatch
from tests.terminal import PAVOR, Terminal

PROMPT = "type a command"
BARE = (sys.executable, "-m", "tests.benchmarks.bare")


class Bench:
    def __init__(self, folder):
        self.folder, self._copies = folder, count()
        unwanted = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", "NO_COLOR", "LC_ALL", "LC_MESSAGES", "LANGUAGE")
        self.env = {name: value for name, value in os.environ.items() if name not in unwanted}
        # An installed app has its bytecode, so both apps get theirs here, and the checkout stays clean.
        self.env |= {"PYTHONPYCACHEPREFIX": str(games.CACHE / "bytecode"), "LANG": "C.UTF-8"}
        self.env["PAVOR_HOME"] = str(folder / "home")

    def copy(self, entries, settles=True, notebook=0):
        """A fresh save, already on disk, so that the first entry's fsync has only that entry to write."""
        path = self.folder / f"{next(self._copies)}.toml"
        with path.open("wb") as file:
            file.write(games.journal(entries, settles).replace(b"\nhouse =", self._link(notebook) + b"\nhouse =", 1))
            file.flush()
            os.fsync(file.fileno())
        return path

    def _link(self, size):
        """The header's line for a notebook of so many bytes: the sample's, over and over."""
        if not size:
            return b""
        sample = sample_notebook("en").read_text(encoding="utf-8").partition("## Scenes")
        parts = (f"# Part {n}\n\n{sample[1]}{sample[2]}\n" for n in range(size // len(sample[2]) + 1))
        (self.folder / f"{size}.md").write_text("".join(parts), encoding="utf-8")
        return f'\nnotebook = "{size}.md"'.encode()

    @contextmanager
    def app(self, entries=None, settles=True, notebook=0, code=""):
        """The bare app, or Pavor on a game of so many entries, with the film of its start."""
        pavor = (sys.executable, "-c", code) if code else PAVOR
        command = BARE if entries is None else (*pavor, "open", self.copy(entries, settles, notebook))
        with Terminal(*command, env=self.env) as terminal:
            yield terminal, stopwatch.start(terminal, lambda text: PROMPT in text)

    def start(self, entries=None, notebook=0):
        with self.app(entries, notebook=notebook) as (_, film):
            return film
