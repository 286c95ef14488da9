"""The line being typed, with its menu. It knows nothing of widgets, and changes no game."""

from collections.abc import Iterator
from contextlib import suppress

from rules.core.refusals import Refusal
from rules.prompt.composer import Composer, Draft, Passed
from rules.prompt.menu import Pick

RECALLED = 50


class Prompt:
    """The line, the menu that goes with it, and the lines before it."""

    def __init__(self, composer: Composer) -> None:
        self.composer = composer
        self.line = ""
        self.draft = Draft()
        self.cursor: int | None = None
        """The highlighted pick. Enter takes it; with none, Enter sends the line."""
        self.passed: Passed = None
        self.waiting: list[str] = []
        """Pasted lines, behind one that needed the GM."""
        self._offer: tuple[str, tuple[Pick, ...]] | None = None
        self._unread = len(composer.history)
        """The entries made before this prompt, whose lines are rebuilt when one is first recalled."""
        self._lines: list[str] = []
        self._recalled: int | None = None

    @property
    def led(self) -> bool:
        return self.passed is not None

    @property
    def open(self) -> bool:
        return bool(self.line or self.led or self._offer)

    @property
    def title(self) -> str:
        return self._offer[0] if self._offer else self.draft.title

    @property
    def offering(self) -> bool:
        return self._offer is not None

    @property
    def picks(self) -> tuple[Pick, ...]:
        return self._offer[1] if self._offer else self.draft.picks

    def write(self, line: str, passed: Passed = None) -> None:
        self.line, self.passed, self._offer, self._recalled = line, passed, None, None
        self.draft = self.composer.draft(self.line, self.passed) if self.line or self.led else Draft()
        self.cursor = 0 if self.led and self.picks and not self.picks[0].bar else None

    def lead(self, line: str, passed: frozenset[str] = frozenset()) -> bool:
        """Goes on from a line by menus. True if nothing is left to choose and it can be sent."""
        line, ready = self.composer.after_pick(line, passed) if line else (line, False)
        self.write(line, passed)
        return ready

    def take(self, pick: Pick) -> bool:
        """True if the line can now be sent."""
        if pick.final:
            self.write(pick.line, self.passed)
            return True
        return self.lead(pick.line, (self.passed or frozenset()) | {pick.passes})

    def complete(self) -> None:
        """Tab writes a pick and never sends."""
        pick = self.picks[self.cursor or 0] if self.picks else None
        if pick and not pick.bar:
            self.write(pick.line, None if self.passed is None else self.passed | {pick.passes})

    def offer(self, title: str, picks: list[Pick], highlight: bool = True) -> None:
        """Shows these picks in place of the line's own, until the line changes."""
        self._offer, self.cursor = (title, tuple(picks)), 0 if highlight and picks else None

    def move(self, by: int) -> None:
        if self.picks:
            start = self.cursor if self.cursor is not None else -1 if by > 0 else 0
            to, count = start + by, len(self.picks)
            self.cursor = to % count if abs(by) == 1 else max(0, min(count - 1, to))

    def clear(self) -> None:
        """The line can still be recalled, so leaving loses nothing."""
        line, self.waiting = "\n".join([self.line, *self.waiting]), []
        if line.strip() and self._lines[-1:] != [line]:
            self._lines.append(line)
        self.write("")

    def advance(self) -> None:
        """The line has been played."""
        waiting, self.waiting = self.waiting, []
        self.clear()
        if waiting:
            self.write("\n".join(waiting))

    @property
    def recalling(self) -> bool:
        return self._recalled is not None

    def recall(self, by: int) -> bool:
        """Steps through earlier lines. False if the arrows belong to the menu just now."""
        if not self.recalling and (self.open or by > 0):
            return False
        self._lines, self._unread = [*self._earlier(), *self._lines], 0
        index = max(0, (len(self._lines) if self._recalled is None else self._recalled) + by)
        self.write(self._lines[index] if index < len(self._lines) else "")
        self._recalled = index if index < len(self._lines) else None
        return True

    def _earlier(self) -> Iterator[str]:
        history = self.composer.history
        for n in range(max(1, self._unread - RECALLED), min(self._unread, len(history)) + 1):
            if play := history.timeline.play(n):
                with suppress(Refusal):
                    yield history.line_of(play, self.composer.voice)
