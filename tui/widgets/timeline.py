"""The whole game from left to right: each dial's course, the scenes, and where the replay stands."""

from collections.abc import Sequence
from itertools import groupby

from textual import events
from textual.message import Message
from textual.reactive import reactive

from rules.core.display import Row, Span
from rules.narration.narrator import Narrator
from tui.widgets import rows
from tui.widgets.dials import LEVELS, bar
from tui.widgets.drawn import Drawn

LABEL = 11


class TimelineChart(Drawn):
    """The course of each dial. It samples one table for each column, so a campaign costs no more than an evening."""

    position = reactive(0)

    class Sought(Message):
        """A place on the chart was clicked."""

        def __init__(self, position: int) -> None:
            super().__init__()
            self.position = position

    def __init__(self, narrator: Narrator, numbers: Sequence[int]) -> None:
        super().__init__()
        self.show(narrator, numbers)

    def show(self, narrator: Narrator, numbers: Sequence[int]) -> None:
        self.narrator, self.numbers = narrator, numbers
        self._sampled: dict[int, tuple[list[Row], str]] = {}
        self.styles.height = len(narrator.dials(narrator.timeline.tables[0])) + 1
        self.refresh()

    def draw(self, width: int, height: int) -> list[Row]:
        columns = width - LABEL - 2
        if not self.numbers or columns < 2:
            return []
        if columns not in self._sampled:
            self._sampled = {columns: self._sample(columns)}
        courses, marks = self._sampled[columns]
        here = self.position * (columns - 1) // max(1, len(self.numbers) - 1)
        track = [Span(marks[:here].replace("─", "━"), "accent"), Span("●", "strong"), Span(marks[here + 1 :], "frame")]
        lines = [
            [label, *_runs(course[: here + 1]), *_runs(rows.toned(course[here + 1 :], "frame"))]
            for label, *course in courses
        ]
        return [*lines, [Span(f" {self.narrator.voice('replay.scenes'):<{LABEL}}", "quiet"), *track]]

    def _sample(self, columns: int) -> tuple[list[Row], str]:
        tables = [self.narrator.timeline.tables[self.numbers[self._position_at(x, columns)]] for x in range(columns)]
        courses = []
        for dials in zip(*map(self.narrator.dials, tables), strict=True):
            top = max(4 if dials[0].shape == "die" else 15, *(dial.value for dial in dials))
            bars = (Span(bar(dial.value, top), LEVELS[dial.level] if dial.level else "quiet") for dial in dials)
            courses.append([Span(f" {dials[0].title:<{LABEL}}", "quiet"), *bars])
        steps = zip([tables[0], *tables], tables, strict=False)
        return courses, "".join("╋" if a.session != b.session else "┬" if a.scene != b.scene else "─" for a, b in steps)

    def _position_at(self, column: int, columns: int) -> int:
        return max(0, min(len(self.numbers) - 1, round(column * (len(self.numbers) - 1) / max(1, columns - 1))))

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Sought(self._position_at(event.x - LABEL - 1, self.size.width - LABEL - 2)))


def _runs(row: Row) -> Row:
    """Neighbours of one tone as one span, which is painted much sooner."""
    return [Span("".join(span.text for span in run), tone) for tone, run in groupby(row, key=lambda span: span.tone)]
