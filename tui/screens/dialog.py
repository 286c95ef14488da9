"""A box over the screen: something to read, perhaps a line to type, and what to do about it."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from rules.core.display import Row, Span
from rules.core.record import Record
from rules.core.wording import Message
from tui import rows
from tui.actions import KEYS
from tui.editor import Editor
from tui.screens.base import Page
from tui.widgets.canvas import Drawing

if TYPE_CHECKING:
    from tui.app import Pavor

WIDEST = 92


class Answer(Record):
    label: Message
    act: Callable[[], Awaitable[object]] | None = None
    hint: Message | None = None
    check: Callable[[], Message | None] | None = None
    """Runs while the dialog is still open, and keeps it open with a reason if it returns one."""


class Dialog(Page):
    def __init__(
        self,
        title: Message | str,
        body: Callable[[], list[Row]],
        answers: list[Answer],
        field: Editor | None = None,
        glance: bool = False,
    ) -> None:
        """A dialog for a `glance` gives way to typing, which goes to the screen underneath."""
        super().__init__()
        self._title, self._body, self._answers, self._field, self._glance = title, body, answers, field, glance
        self._cursor = self._top = self._page = 0
        self._problem: Message | None = None
        self._wrapped: dict[tuple[int, str], list[Row]] = {}
        self._box = Drawing(self._draw)

    def compose(self) -> ComposeResult:
        self.fit()
        yield self._box

    def render_lines(self, crop: Region) -> list[Strip]:
        return Screen.render_lines(self, crop)  # The screen underneath, dimmed.

    def retell(self) -> None:
        self.fit()
        self.redraw()

    def fit(self) -> None:
        width = min(WIDEST, self.app.size.width - 4)
        tall = len(self._lines(width - 6)) + len(self._foot(width - 6)) + 3
        self._box.styles.width, self._box.styles.height = max(1, width), max(1, min(tall, self.app.size.height - 2))

    async def press(self, key: str, typed: str) -> None:
        if key == "escape":
            await self.app.pop_screen()
            return
        if key == "enter" or (self._glance and (typed or key in KEYS)):
            await (self._choose() if key == "enter" else self._give_way(key, typed))
            return
        scrolls = len(self._answers) < 2
        if key in ("pageup", "pagedown") or (scrolls and key in ("up", "down")):
            self._top += (self._page - 1 if key.startswith("page") else 1) * (1 if key.endswith("down") else -1)
        elif key in ("down", "tab", "up", "shift+tab"):
            self._cursor = (self._cursor + (1 if key in ("down", "tab") else -1)) % len(self._answers)
        elif self._field and self._field.take(key, typed):
            self._problem = None
        self.retell()

    async def _choose(self) -> None:
        answer = self._answers[self._cursor]
        self._problem = answer.check() if answer.check else None
        if self._problem:
            self.retell()
            return
        await self.app.pop_screen()
        if answer.act:
            await answer.act()

    async def _give_way(self, key: str, typed: str) -> None:
        app = self.pavor
        await app.pop_screen()
        await app.press(key, typed)

    def on_drawing_clicked(self, event: Drawing.Clicked) -> None:
        index = event.y - (self._box.size.height - 1 - len(self._answers))
        if 0 <= index < len(self._answers):
            self._cursor = index
            self.as_key("enter")

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.as_key("escape")

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._top += 3
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._top -= 3
        self.redraw()

    def _lines(self, width: int) -> list[Row]:
        key = (width, self.say.language)
        if key not in self._wrapped:
            self._wrapped[key] = rows.paragraphs(self._body(), width)
        return self._wrapped[key]

    def _foot(self, width: int) -> list[Row]:
        say = self.say.say
        foot: list[Row] = [[]] if self._lines(width) else []
        if self._field:
            foot += [[Span("› ", "accent"), *self._field.row(width - 2)], []]
        if self._problem:
            foot += [*rows.wrap([Span(say(self._problem), "danger")], width), []]
        longest = max(len(say(answer.label)) for answer in self._answers)
        for index, answer in enumerate(self._answers):
            picked = index == self._cursor
            label = Span(say(answer.label).ljust(longest + 1), "picked" if picked else "")
            foot.append([Span("› " if picked else "  ", "accent"), label, Span(" " + say(answer.hint or ""), "quiet")])
        return foot

    def _draw(self, width: int, height: int) -> list[Row]:
        lines, foot = self._lines(width - 6), self._foot(width - 6)
        self._page = max(0, height - 3 - len(foot))
        self._top = max(0, min(self._top, len(lines) - self._page))
        more = len(lines) - self._page - self._top
        corner = self.say("dialog.more", count=more) if more > 0 else self.say("dialog.escape")
        body = [[Span(" "), *line] for line in ([], *lines[self._top : self._top + self._page], *foot)]
        title = [Span(self.say.say(self._title), "strong")]
        return rows.framed(body, width, height, title, "accent", [Span(corner, "warn" if more > 0 else "quiet")])


CLOSE = Answer(Message("dialog.close"))


def notices_dialog(app: "Pavor", notices: list[Message], *answers: Answer) -> Dialog:
    """News about a file is too long, and matters too much, for a line by the prompt."""

    def body() -> list[Row]:
        return [row for notice in dict.fromkeys(notices) for row in ([], [Span(app.voice.say(notice))])][1:]

    return Dialog(Message("dialog.notice"), body, [*answers, CLOSE])
