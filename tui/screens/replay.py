"""The story as it finally stands, one entry at a time. It has no way to change the game."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.timer import Timer

from rules.core.display import Row, Span
from rules.core.text import fold
from rules.core.wording import spellings
from rules.history import History
from rules.narration.narrator import Narrator
from tui import rows
from tui.editor import Editor
from tui.screens.base import Page
from tui.searching import Finder, Query
from tui.view import View
from tui.widgets.bars import Button, KeyBar, prompt_row, title_row
from tui.widgets.board import Board
from tui.widgets.canvas import Drawing, Panel
from tui.widgets.timeline import TimelineChart

BEAT_SECONDS = 1.6
UNITS = ("scene", "session")


class ReplayScreen(Page):
    def __init__(self, title: str, history: History, start: int = 0) -> None:
        super().__init__()
        self._game, self._history, self._field, self._notice = title, history, Editor(), ""
        self._finder = Finder(Narrator.of(history, self.say))
        self._numbers: Sequence[int] = self._finder.narrator.standing()
        self._everything = False
        self._beat: Timer | None = None
        self.position = self._position_of(start)
        self.board, self._chart = Board(self._view(None)), TimelineChart()

    def compose(self) -> ComposeResult:
        self._chart.styles.height = len(self.board.dials) + 1
        self._hand_out(self.board.view, retell=True)
        self._strips = (Drawing(self._title, id="title"), Drawing(self._line, id="prompt"), KeyBar(self._buttons))
        yield from (self._strips[0], self.board, self._chart, *self._strips[1:])

    def fit(self) -> None:
        self.board.show(self.board.view)

    def retell(self) -> None:
        self._finder = Finder(Narrator.of(self._history, self.say))
        self.seek(self.position, retell=True)

    def seek(self, position: int, retell: bool = False) -> None:
        self.position = max(0, min(len(self._numbers) - 1, position))
        view = self._view(self.board.view)
        self._hand_out(view, retell)
        self.board.show(view)
        self._redraw_strips()

    async def press(self, key: str, typed: str) -> None:
        self._notice, idle = "", not self._field.text
        if key == "escape" and not idle:
            self._field.set("")
        elif key in ("escape", "ctrl+r"):
            await self.leave()
            return
        elif key == "enter" and not idle:
            self._go(fold(self._field.text).split())
        elif key in ("space", "enter") and idle:
            self._play(self._beat is None)
        elif key == "tab":
            self._list_void(not self._everything)
        elif (target := self._target(key, idle)) is not None:
            self._play(False)
            self.seek(target)
        else:
            self._field.take(key, typed)
        self._redraw_strips()

    def on_timeline_chart_sought(self, event: TimelineChart.Sought) -> None:
        self.seek(event.position)

    def on_panel_picked(self, event: Panel.Picked) -> None:
        if isinstance(entry := event.panel.subject(), int):
            self.seek(self._position_of(entry))

    def _target(self, key: str, idle: bool) -> int | None:
        if key in ("up", "down", "pageup", "pagedown"):
            unit = "session" if key.startswith("page") else "scene"
            now = self._count(unit, self._at)
            if key.endswith("down"):
                return self._start_of(unit, now + 1)
            return start if (start := self._start_of(unit, now)) < self.position else self._start_of(unit, now - 1)
        steps = {"left": self.position - 1, "right": self.position + 1, "home": 0, "end": len(self._numbers)}
        return steps.get(key) if idle else None

    def _go(self, words: list[str]) -> None:
        """A number, `scene 3`, `session 2`, or words to look for."""
        self._play(False)
        number = int(words[-1]) if words and words[-1].isdecimal() and len(words[-1]) < 10 else None
        units = [u for u in UNITS if len(words) == 2 and any(s.startswith(words[0]) for s in spellings(f"verb.{u}"))]
        if number is None or (len(words) > 1 and not units):
            self.in_background(partial(self._search, " ".join(words)))
            return
        last = self._count(units[0], len(self._history)) if units else len(self._history)
        if number > last:
            self._notice = self.say("replay.beyond", last=last)
            return
        self._field.set("")
        self.seek(self._start_of(units[0], number) if units else self._position_of(number))

    async def _search(self, words: str) -> None:
        found = await self._finder.find(Query(words), self._numbers)
        if found:
            index = bisect_right(found, self._at) % len(found)
            self._notice = self.say("replay.match", index=index + 1, count=len(found))
            self.seek(self._position_of(found[index]))
        else:
            self._notice = self.say("panel.log-no-match")
            self._redraw_strips()

    def _play(self, playing: bool) -> None:
        if self._beat:
            self._beat.stop()
        self._beat = self.set_interval(BEAT_SECONDS, self._advance) if playing else None
        if playing:
            self.seek(0 if self._at_end else self.position + 1)

    def _advance(self) -> None:
        if self._at_end:
            self._play(False)
        self.seek(self.position + 1)

    def _list_void(self, everything: bool) -> None:
        at, self._everything = self._at, everything
        self._numbers = range(1, len(self._history) + 1) if everything else self._finder.narrator.standing()
        self.seek(self._position_of(at))

    @property
    def _at(self) -> int:
        return self._numbers[self.position] if self._numbers else 0

    @property
    def _at_end(self) -> bool:
        return self.position >= len(self._numbers) - 1

    def _position_of(self, n: int) -> int:
        return max(0, bisect_right(self._numbers, n) - 1)

    def _count(self, unit: str, n: int) -> int:
        table = self._history.timeline.tables[n]
        return table.scene if unit == "scene" else table.session

    def _start_of(self, unit: str, number: int) -> int:
        return bisect_left(self._numbers, number, key=partial(self._count, unit))

    def _view(self, after: View | None) -> View:
        return View.of(self._finder.narrator, self._at, after)

    def _hand_out(self, view: View, retell: bool) -> None:
        self.board.entries.show(self._numbers, min(len(self._numbers), self.position + 1), retell=retell)
        self._chart.numbers, self._chart.position, self._chart.view = self._numbers, self.position, view

    def _redraw_strips(self) -> None:
        for strip in self._strips:
            strip.redraw()

    def _title(self, width: int, height: int) -> list[Row]:
        status = self.say("replay.playing" if self._beat else "replay.title", n=self._at, last=len(self._history))
        return [title_row(self._game, self.board.view.where(), [Span(status, "accent")], width)]

    def _line(self, width: int, height: int) -> list[Row]:
        return [
            rows.apart(prompt_row(self._field, self.say("replay.go"), width), [Span(self._notice + " ", "warn")], width)
        ]

    def _buttons(self) -> list[Button]:
        return [
            Button("right", "←→", self.say("replay.step")),
            self.button("space", "replay.pause" if self._beat else "replay.play"),
            Button("down", "↑↓", self.say("verb.scene")),
            Button("pagedown", self.say("cap.pages"), self.say("verb.session"), rank=2),
            self.button("tab", "replay.hide-void" if self._everything else "replay.void", rank=1),
            self.button("escape", "app.back", right=True),
        ]
