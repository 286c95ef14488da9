"""A list to choose from, and a text to scroll through."""

from collections.abc import Callable

from textual import events
from textual.message import Message

from rules.core.display import Row, Span
from tui import rows
from tui.widgets.canvas import Canvas


class Chooser(Canvas):
    """Only the rows in sight are asked for."""

    class Moved(Message):
        def __init__(self, again: bool) -> None:
            super().__init__()
            self.again = again
            """The row that was clicked was already the chosen one."""

    def __init__(self, count: Callable[[], int], row: Callable[[int, int], Row], id: str | None = None) -> None:
        super().__init__(id)
        self._count, self._row = count, row
        self.cursor = 0
        self.shown = range(0)

    def move(self, by: int) -> None:
        self.cursor = max(0, min(self._count() - 1, self.cursor + by))
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        count, size = self._count(), max(0, height - 2)
        if self.cursor not in self.shown or len(self.shown) != min(count, size) or self.shown.stop > count:
            start = self.cursor if self.cursor < self.shown.start else self.cursor - size + 1
            start = start if self.shown else self.cursor - size // 2
            start = max(0, min(start, count - size))
            self.shown = range(start, min(count, start + size))
        lines = []
        for index in self.shown:
            row = rows.fit(self._row(index, width - 6), width - 6)
            lines.append(
                [Span("› ", "accent"), *rows.toned(row, "picked")] if index == self.cursor else [Span("  "), *row]
            )
        more = [Span(f"{self.cursor + 1}/{count}", "quiet")] if count > size else None
        return rows.framed(lines, width, height, [], corner=more)

    def on_click(self, event: events.Click) -> None:
        if 0 <= event.y - 1 < len(self.shown):
            again = self.shown[event.y - 1] == self.cursor
            self.move(self.shown[event.y - 1] - self.cursor)
            self.post_message(self.Moved(again))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.move(1)
        self.post_message(self.Moved(False))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.move(-1)
        self.post_message(self.Moved(False))


class Reading(Canvas):
    """Scrolls by paragraph, and wraps only those in sight."""

    def __init__(self) -> None:
        super().__init__()
        self._title, self._top, self._seen, self._ended = "", 0, 1, True
        self._body: list[Row] = []

    def show(self, title: str, body: list[Row]) -> None:
        self._title, self._body, self._top = title, body, 0
        self.redraw()

    def scroll_by(self, paragraphs: int) -> None:
        if paragraphs < 0 or not self._ended:
            self._top = max(0, min(len(self._body) - 1, self._top + paragraphs))
            self.redraw()

    def scroll_pages(self, by: int) -> None:
        self.scroll_by(by * max(1, self._seen - 1))

    def draw(self, width: int, height: int) -> list[Row]:
        lines: list[Row] = [[]]
        self._seen = 0
        for row in self._body[self._top : self._top + height]:
            if len(lines) < height - 2:
                lines += [[Span(" "), *line] for line in rows.paragraphs([row], min(100, width - 6))]
                self._seen += 1
        self._ended = self._top + self._seen >= len(self._body) and len(lines) <= height - 2
        more = None if self._ended else [Span(self.say("reading.more"), "warn")]
        return rows.framed(lines, width, height, [Span(self._title, "strong")] if self._title else [], corner=more)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_by(2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_by(-2)
