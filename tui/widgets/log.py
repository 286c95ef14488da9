"""The log. It tells and wraps only the entries in sight, so its length costs nothing."""

from collections.abc import Sequence

from textual import events

from rules.core.display import Row, Span
from tui import rows
from tui.view import View
from tui.widgets.canvas import Panel
from tui.widgets.log_rows import entry_rows

WHEEL = 3


class Log(Panel):
    """It is anchored by its last visible line, since an entry's height is unknown until it is wrapped."""

    def __init__(self) -> None:
        super().__init__()
        self._numbers: Sequence[int] = ()
        self._count = 0
        self._caption = ""
        self._anchor: int | None = None
        """The index of the lowest entry in sight; None while following the end."""
        self._below = 0
        """How many of that entry's lines are out of sight."""
        self._cursor = 0
        self._visible: list[int] = []
        self._wrapped: dict[tuple[int, int], list[Row]] = {}
        self._dragging = False

    def show(self, numbers: Sequence[int], count: int | None = None, caption: str = "", retell: bool = True) -> None:
        """Shows the first `count` of these entries. `retell` says that earlier ones may read differently now."""
        self._numbers, self._count, self._caption = numbers, len(numbers) if count is None else count, caption
        self._anchor, self._below, self._cursor = None, 0, self._count - 1
        if retell or len(self._wrapped) > 2000:
            self._wrapped.clear()

    def subject(self) -> object:
        return self._numbers[self._cursor] if 0 <= self._cursor < self._count else None

    def move(self, by: int) -> bool:
        self._cursor = max(0, min(self._count - 1, self._cursor + by))
        if self._visible and self._cursor >= self._visible[-1]:
            self._anchor, self._below = self._cursor, 0
        elif self._visible and self._cursor <= self._visible[0]:
            self._anchor, self._below = self._cursor, 0
            self._shift(self._page - len(self._entry(self._cursor)))
        self.redraw()
        return True

    def scroll_lines(self, by: int) -> None:
        self._shift(by)
        self.redraw()
        if self._visible:
            self._cursor = max(self._visible[0], min(self._visible[-1], self._cursor))
            self.redraw()

    def scroll_pages(self, by: int) -> None:
        self.scroll_lines(by * max(1, self._page - 1))

    def point(self, x: int, y: int) -> bool:
        if x >= self.size.width - 2 or not 0 <= y - 1 < len(self._visible):
            return False
        self._cursor = self._visible[y - 1]
        self.redraw()
        return True

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_lines(WHEEL)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_lines(-WHEEL)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._dragging = event.x >= self.size.width - 2
        if self._dragging:
            self.capture_mouse()
            self._drag_to(event.y)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._dragging:
            self._drag_to(event.y)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._dragging = False
        self.release_mouse()

    def _drag_to(self, y: int) -> None:
        share = max(0.0, min(1.0, (y - 1) / max(1, self._page - 1)))
        self._anchor, self._below = round(share * max(0, self._count - 1)), 0
        self.scroll_lines(0)

    @property
    def _page(self) -> int:
        return max(1, self.size.height - 2)

    def _entry(self, index: int) -> list[Row]:
        assert self.view
        n, width = self._numbers[index], self.size.width - 4
        gutter = len(last := self.view.narrator.label(self._numbers[-1])) and max(2, len(last))
        if (n, width - gutter) not in self._wrapped:
            self._wrapped[n, width - gutter] = entry_rows(self.view.narrator, n, width, gutter)
        return self._wrapped[n, width - gutter]

    def _shift(self, lines: int) -> None:
        if not self._count:
            return
        index, below = self._count - 1 if self._anchor is None else self._anchor, self._below - lines
        while index > 0 and below >= len(self._entry(index)):
            below, index = below - len(self._entry(index)), index - 1
        while below < 0 and index < self._count - 1:
            index += 1
            below += len(self._entry(index))
        self._anchor, self._below = index, max(0, min(below, len(self._entry(index)) - 1))

    def _sight(self) -> list[tuple[int, Row]]:
        index = self._count - 1 if self._anchor is None else self._anchor
        own = self._entry(index)
        lines = [(index, row) for row in own[: max(1, len(own) - self._below)]]
        while len(lines) < self._page and index > 0:
            index -= 1
            lines[:0] = [(index, row) for row in self._entry(index)]
        if len(lines) < self._page and self._anchor is not None and (self._below or self._anchor < self._count - 1):
            self._shift(self._page - len(lines))  # Scrolled past the top: fill the page from below.
            return self._sight()
        return lines[-self._page :]

    def draw_view(self, view: View, width: int, height: int) -> list[Row]:
        sight = self._sight() if self._count and width > 12 else []
        self._visible = [index for index, _ in sight]
        body = [
            rows.toned(rows.fit(row, width - 4), "picked") if self.active and i == self._cursor else row
            for i, row in sight
        ]
        empty = [[Span(view.voice("panel.log-no-match" if self._caption else "panel.log-empty"), "quiet")]]
        behind = self._count - 1 - self._visible[-1] if sight else 0
        corner = [Span(self._caption, "warn")] if self._caption else [Span(f"↓ {behind}", "warn")] if behind else None
        lines = self.box(
            body or empty, [Span(view.voice("panel.log"), "strong")], corner=corner and rows.cut(corner, width - 16)
        )
        if sight and (self._visible[0] or behind):
            share = (self._visible[-1] / max(1, self._count - 1)) if self._visible[0] else 0
            thumb = 1 + round(share * (self._page - 1))
            lines[thumb] = [*lines[thumb][:-1], Span("█", "quiet")]
        return lines
