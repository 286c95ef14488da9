"""The public table of a game that goes on."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from rules.core.entry_log import DEEP
from rules.core.wording import Voice
from rules.history import History
from rules.narration.public import OwnSecrets, Projection, PublicNarrator
from saves.files.collector import collector_paused
from tui.play.threads import in_thread

Taken = TypeVar("Taken")

MOMENT_SECONDS = 0.03


class PublicFeed:
    """Gives the players' screens their narrator, so that they never hold the GM's history."""

    def __init__(self, history: Callable[[], History]) -> None:
        self._history, self._lock = history, threading.Lock()
        self._followed: tuple[History, Projection] | None = None

    async def if_ready(self, voice: Voice) -> PublicNarrator | None:
        """None if it takes more than a moment. The work goes on, and `narrator` then waits for it."""
        with suppress(TimeoutError):
            return await asyncio.wait_for(self.narrator(voice), MOMENT_SECONDS)
        return None

    async def narrator(self, voice: Voice) -> PublicNarrator:
        return await self._read(voice, lambda narrator, _: narrator)

    async def with_own_secrets(self, voice: Voice) -> tuple[PublicNarrator, dict[int, OwnSecrets]]:
        return await self._read(voice, lambda narrator, projection: (narrator, projection.own_secrets()))

    async def _read(self, voice: Voice, take: Callable[[PublicNarrator, Projection], Taken]) -> Taken:
        history = self._history()
        if self._followed is None or self._followed[0] is not history:  # The file has been read again.
            self._followed = history, Projection(history)
        projection, snapshot = self._followed[1], history.snapshot()

        def catch_up() -> Taken:
            with self._lock, collector_paused():
                return take(projection.narrator(snapshot, voice), projection)

        return await in_thread(catch_up) if len(snapshot) > DEEP else catch_up()
