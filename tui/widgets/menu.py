"""Above the prompt: the menu of what can come next."""

from math import ceil

from textual import events
from textual.message import Message

from rules.core.display import Row, Span
from rules.prompt.menu import Pick
from tui import rows
from tui.desk.prompt import Prompt
from tui.widgets.canvas import Canvas


class MenuView(Canvas):
    class Clicked(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    class Scrolled(Message):
        def __init__(self, by: int) -> None:
            super().__init__()
            self.by = by

    def __init__(self, prompt: Prompt) -> None:
        super().__init__()
        self._prompt = prompt
        self._cells: list[tuple[int, range, int]] = []
        self.column = 0
        """How many picks make a column, while they are laid out as a grid."""

    def draw(self, width: int, height: int) -> list[Row]:
        prompt, lines = self._prompt, height - 1
        picks, cursor = prompt.picks, prompt.cursor
        self._cells, self.column = [], 0
        title, note = [Span(prompt.title, "strong")], []
        if not picks:
            body = self._guidance(width - 4)
        elif len(picks) > lines and (len(picks) > 16 or not any(pick.hint for pick in picks)):
            body = self._grid(picks, cursor, width - 1, lines)
            if cursor is not None and (picks[cursor].bar or picks[cursor].hint):
                title = [Span(picks[cursor].label + "  ", "strong"), _meaning(picks[cursor])]
        else:
            body = self._list(picks, cursor, width - 1, lines)
        if self._cells and (below := len(picks) - 1 - self._cells[-1][2]):
            note = [
                Span(f" {'→' if self.column else '↓'} {self.say('menu.more', count=below)} ", "warn"),
                Span("─", "frame"),
            ]
        heading = [Span("─ ", "frame"), *title, Span(" ")] if rows.width_of(title) else []
        return [rows.apart(heading, note, width, Span("─", "frame")), *body]

    def _guidance(self, width: int) -> list[Row]:
        draft = self._prompt.draft
        if draft.prose:
            return [[], *([Span("   "), *line] for line in rows.wrap([Span(draft.prose, "accent")], width))]
        if draft.verb:
            example = [
                Span(self.say("manual.example") + "  ", "quiet"),
                Span(self.say(f"example.{draft.verb}"), "quiet"),
            ]
            return [[], *([Span("   "), *line] for line in rows.paragraphs([example], width))]
        return []

    def _list(self, picks: tuple[Pick, ...], cursor: int | None, width: int, lines: int) -> list[Row]:
        longest = max(rows.width_of([Span(pick.label)]) for pick in picks)
        label = min(longest, max(width // 3, width - 5 - max(len(pick.bar or pick.hint) for pick in picks))) + 1
        body = []
        for y, index in enumerate(rows.window(len(picks), cursor or 0, lines), 1):
            self._cells.append((y, range(width), index))
            body.append(
                rows.cut([*_label(picks[index], index == cursor, label), Span(" "), _meaning(picks[index])], width)
            )
        return body

    def _grid(self, picks: tuple[Pick, ...], cursor: int | None, width: int, lines: int) -> list[Row]:
        cell = min(24, max(rows.width_of([Span(pick.label)]) for pick in picks) + 1)
        self.column = lines
        body: list[Row] = [[] for _ in range(lines)]
        for x, column in enumerate(
            rows.window(ceil(len(picks) / lines), (cursor or 0) // lines, max(1, width // (cell + 3)))
        ):
            for y, index in enumerate(range(column * lines, min(len(picks), (column + 1) * lines))):
                self._cells.append((y + 1, range(x * (cell + 3), (x + 1) * (cell + 3)), index))
                body[y] += _label(picks[index], index == cursor, cell)
        return body

    def on_click(self, event: events.Click) -> None:
        for y, place, index in self._cells:
            if event.y == y and event.x in place:
                self.post_message(self.Clicked(index))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.post_message(self.Scrolled(1))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.post_message(self.Scrolled(-1))


def _label(pick: Pick, picked: bool, width: int) -> Row:
    mark = Span(" › " if picked else " × " if pick.bar else "   ", "accent" if picked else "quiet")
    label = rows.fit([Span(pick.label, "quiet" if pick.bar else "")], width)
    return [mark, *(rows.toned(label, "picked") if picked else label)]


def _meaning(pick: Pick) -> Span:
    return Span(pick.bar or pick.hint, "danger" if pick.danger and not pick.bar else "quiet")
