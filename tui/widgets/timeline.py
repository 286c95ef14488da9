"""The whole game from left to right: each dial's course, the scenes, and where the replay stands."""

from collections.abc import Sequence

from textual import events
from textual.message import Message

from rules.core.display import Row, Span
from tui import rows
from tui.view import View
from tui.widgets.canvas import Panel
from tui.widgets.dials import LEVELS, bar

LABEL = 11


class TimelineChart(Panel):
    """It samples one table for each column, so a campaign costs no more than an evening."""

    class Sought(Message):
        def __init__(self, position: int) -> None:
            super().__init__()
            self.position = position

    def __init__(self) -> None:
        super().__init__(id="timeline")
        self.numbers: Sequence[int] = ()
        self.position = 0
        self._chart: tuple[object, list[Row], str] = (None, [], "")

    def draw_view(self, view: View, width: int, height: int) -> list[Row]:
        columns = width - LABEL - 2
        if not self.numbers or columns < 2:
            return []
        key = (columns, len(self.numbers), view.voice)
        if self._chart[0] != key:
            self._chart = (key, *self._sample(view, columns))
        _, courses, marks = self._chart
        here = self.position * (columns - 1) // max(1, len(self.numbers) - 1)
        track = [Span(marks[:here].replace("─", "━"), "accent"), Span("●", "strong"), Span(marks[here + 1 :], "frame")]
        lines = [[label, *course[: here + 1], *rows.toned(course[here + 1 :], "frame")] for label, *course in courses]
        return [*lines, [Span(f" {view.voice('replay.scenes'):<{LABEL}}", "quiet"), *track]]

    def _sample(self, view: View, columns: int) -> tuple[list[Row], str]:
        tables = [view.narrator.timeline.tables[self.numbers[self._position_at(x, columns)]] for x in range(columns)]
        courses = []
        for dials in zip(*(view.ruleset.dials(table, view.voice) for table in tables), strict=True):
            top = max(4 if dials[0].shape == "die" else 15, *(dial.value for dial in dials))
            bars = (Span(bar(dial.value, top), LEVELS[dial.level] if dial.level else "quiet") for dial in dials)
            courses.append([Span(f" {dials[0].title:<{LABEL}}", "quiet"), *bars])
        steps = zip([tables[0], *tables], tables, strict=False)
        return courses, "".join("╋" if a.session != b.session else "┬" if a.scene != b.scene else "─" for a, b in steps)

    def _position_at(self, column: int, columns: int) -> int:
        return max(0, min(len(self.numbers) - 1, round(column * (len(self.numbers) - 1) / max(1, columns - 1))))

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Sought(self._position_at(event.x - LABEL - 1, self.size.width - LABEL - 2)))
