"""The two short lists beside the log: what is open, and what lies in wait."""

from textual import events

from rules.core.display import Row, Span
from rules.core.items import QUESTION, Item
from rules.core.text import capital
from rules.core.wording import Message
from rules.narration.facts import item_name
from rules.narration.view import table_view
from tui import rows
from tui.view import View
from tui.widgets.canvas import Panel

Line = tuple[Row, object]


def item_row(view: View, item: Item, count: int = 1) -> Row:
    being = view.table.beings.get(item.who)
    asked = Message(f"question.{item.detail}") if item.kind == QUESTION else item_name(item)
    what = view.voice.say(asked) + (f" ×{count}" if count > 1 else "")
    if being is None:
        return [Span(capital(what), "warn")]
    return [Span(being.name), Span(": ", "quiet"), Span(what, "accent" if item.kind == QUESTION else "warn")]


def open_lines(view: View) -> list[Line]:
    return [(line.row, line.subject) for line in table_view(view.narrator, view.at).open]


def lurking_lines(view: View) -> list[Line]:
    return [(line.row, line.subject) for line in table_view(view.narrator, view.at).threats]


class ListPanel(Panel):
    key: str
    """Its title is `panel.<key>`, and what it says when empty `panel.<key>-empty`."""

    def __init__(self) -> None:
        super().__init__()
        self._cursor = 0
        self._shown = range(0)

    def lines(self, view: View) -> list[Line]:
        raise NotImplementedError

    def subject(self) -> object:
        lines = self.lines(self.view) if self.view else []
        return lines[min(self._cursor, len(lines) - 1)][1] if lines else None

    def move(self, by: int) -> bool:
        self._cursor = max(0, self._cursor + by)
        self.redraw()
        return True

    def point(self, x: int, y: int) -> bool:
        if not 0 <= y - 1 < len(self._shown):
            return False
        self._cursor = self._shown[y - 1]
        return True

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.move(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.move(-1)

    def watch_view(self) -> None:
        self._cursor = 0
        self.redraw()

    def draw_view(self, view: View, width: int, height: int) -> list[Row]:
        lines = self.lines(view)
        self._cursor = max(0, min(self._cursor, len(lines) - 1))
        self._shown = rows.window(len(lines), self._cursor, max(0, height - 2))
        body = [
            self._squeezed(lines[index][0], width - 4, self.active and index == self._cursor) for index in self._shown
        ]
        more = [Span(f"+{len(lines) - len(self._shown)}", "warn")] if len(lines) > len(self._shown) else None
        if lines and not self._shown:  # With no room inside, the first line takes the title's place.
            return self.box([], lines[0][0], corner=[Span(f"+{len(lines) - 1}", "warn")] if lines[1:] else None)
        empty = [[Span(view.voice(f"panel.{self.key}-empty"), "quiet")]]
        return self.box(body or empty, [Span(view.voice(f"panel.{self.key}"), "strong")], corner=more)

    def _squeezed(self, row: Row, width: int, picked: bool) -> Row:
        """A long name gives way before what is said of it."""
        name, rest = row[:1], row[1:]
        row = [*rows.cut(name, max(width // 2 - 2, width - rows.width_of(rest))), *rest] if len(rest) > 1 else row
        return rows.toned(rows.fit(row, width), "picked") if picked else row


class OpenItems(ListPanel):
    key = "open"
    lines = staticmethod(open_lines)


class Lurking(ListPanel):
    key = "lurking"
    lines = staticmethod(lurking_lines)
