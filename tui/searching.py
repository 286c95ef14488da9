"""Finding entries by their words, their characters and their kind."""

import asyncio
from collections.abc import Sequence

from rules.core.record import Record
from rules.core.text import fold
from rules.narration.narrator import Narrator

SLICE = 60


class Query(Record):
    words: str = ""
    who: int = 0
    group: str = ""


class Finder:
    """Telling a whole campaign takes a while, so it is done in slices, and each entry once."""

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator
        self._known: dict[int, tuple[str, tuple[int, ...], str]] = {}

    async def find(self, query: Query, among: Sequence[int]) -> list[int]:
        words, found = fold(query.words).split(), []
        for n in among:
            if n not in self._known:
                told = self.narrator.tell(n)
                self._known[n] = told.searchable, told.subjects, told.group
                if not len(self._known) % SLICE:
                    await asyncio.sleep(0.001)
            text, subjects, group = self._known[n]
            if query.who in (0, *subjects) and query.group in ("", group) and all(word in text for word in words):
                found.append(n)
        return found
