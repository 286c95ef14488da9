"""A scratch home in which apps are started as an installed Pavor would be."""

import os
import sys
from contextlib import contextmanager
from itertools import count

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

    def copy(self, entries, settles=True):
        """A fresh save, already on disk, so that the first entry's fsync has only that entry to write."""
        path = self.folder / f"{next(self._copies)}.toml"
        with path.open("wb") as file:
            file.write(games.journal(entries, settles))
            file.flush()
            os.fsync(file.fileno())
        return path

    @contextmanager
    def app(self, entries=None, settles=True):
        """The bare app, or Pavor on a game of so many entries, with the film of its start."""
        command = BARE if entries is None else (*PAVOR, "open", self.copy(entries, settles))
        with Terminal(*command, env=self.env) as terminal:
            yield terminal, stopwatch.start(terminal, lambda text: PROMPT in text)

    def start(self, entries=None):
        with self.app(entries) as (_, film):
            return film
