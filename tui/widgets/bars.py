"""The strips at the top and bottom of every screen."""

from collections.abc import Callable

from textual import events
from textual.message import Message

from rules.core.display import Row, Span
from rules.core.record import Record
from tui import rows
from tui.editor import Editor
from tui.widgets.canvas import Canvas


def title_row(title: str, where: str, status: Row, width: int) -> Row:
    name = rows.cut([Span(" " + title, "strong")], max(20, width // 3) if where else width)
    return rows.apart([*name, Span(f" · {where}" if where else "", "quiet")], [*status, Span(" ")], width)


def prompt_row(editor: Editor, placeholder: str, width: int) -> Row:
    return [Span(" › ", "accent"), *editor.row(width - 4, placeholder)]


class Button(Record):
    key: str
    """What a click sends: a key's name, or a screen's own word."""
    cap: str
    label: str
    rank: int = 0
    """When they do not all fit, the highest rank goes first."""
    right: bool = False

    def row(self) -> Row:
        return [
            Span(self.cap + " " * bool(self.cap and self.label), "accent"),
            Span(self.label, "quiet" if self.cap else ""),
        ]


class KeyBar(Canvas):
    """Textual's own footer is rebuilt at each change of focus, which takes too long."""

    class Pressed(Message):
        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def __init__(self, buttons: Callable[[], list[Button]]) -> None:
        super().__init__()
        self._buttons = buttons
        self._places: list[tuple[range, str]] = []

    def draw(self, width: int, height: int) -> list[Row]:
        buttons = self._buttons()
        while (spare := width - sum(rows.width_of(button.row()) + 2 for button in buttons)) < 0:
            buttons.remove(max(reversed(buttons), key=lambda button: button.rank))
        line, self._places = [Span(" ")], []
        for button in sorted(buttons, key=lambda button: button.right):
            if button.right:
                line, spare = [*line, Span(" " * spare)], 0
            start = rows.width_of(line)
            line += [*button.row(), Span("  ")]
            self._places.append((range(start, rows.width_of(line)), button.key))
        return [line]

    def on_click(self, event: events.Click) -> None:
        for place, key in self._places:
            if event.x in place and key:
                self.post_message(self.Pressed(key))
