"""The public table of a game that goes on."""

import threading
from collections.abc import Callable

from rules.core.entry_log import DEEP
from rules.core.wording import Voice
from rules.history import History
from rules.narration.public import Projection, PublicNarrator
from saves.files.collector import collector_paused
from tui.play.threads import in_thread


class PublicFeed:
    """Gives the players' screens their narrator, so that they never hold the GM's history."""

    def __init__(self, history: Callable[[], History]) -> None:
        self._history, self._lock = history, threading.Lock()
        self._followed: tuple[History, Projection] | None = None

    @property
    def quick(self) -> bool:
        return len(self._history()) <= DEEP

    async def narrator(self, voice: Voice) -> PublicNarrator:
        history = self._history()
        if self._followed is None or self._followed[0] is not history:  # The file has been read again.
            self._followed = history, Projection(history)
        projection, snapshot = self._followed[1], history.snapshot()

        def catch_up() -> PublicNarrator:
            with self._lock, collector_paused():
                return projection.narrator(snapshot, voice)

        return catch_up() if self.quick else await in_thread(catch_up)
