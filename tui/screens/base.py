"""What every screen shares: keys arrive through `press`, and a terminal that is too small gets a notice."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

from textual import events
from textual.screen import Screen

from rules.core.display import Row, Span
from tui import rows
from tui.actions import key_name
from tui.widgets.bars import Button, KeyBar
from tui.widgets.canvas import Canvas, Drawing, Ground

SMALLEST = (80, 24)


class Page(Ground, Screen[None], inherit_bindings=False):
    ALLOW_SELECT = False
    underneath: tuple[str, ...] = ()
    """The actions whose keys it takes even while another screen covers it."""
    _too_small: Drawing | None = None

    async def press(self, key: str, typed: str) -> None:
        """A key by its name, with the text that it types, if any. A paste is text with no key."""

    def redraw(self) -> None:
        for canvas in self.query(Canvas):
            canvas.redraw()

    def retell(self) -> None:
        """The language or the theme has changed."""
        self.redraw()

    def fit(self) -> None:
        """The terminal has a new size."""

    async def leave(self) -> None:
        """Back to the screen underneath, or out of the app if it was started here."""
        if len(self.app.screen_stack) > 2:
            await self.app.pop_screen()
        else:
            self.app.exit(0)

    def in_background(self, work: Callable[[], Awaitable[None]]) -> None:
        """A screen does one such job at a time: a new one cancels the last."""
        self.run_worker(cast(Any, work), exclusive=True)

    def button(self, key: str, label: str, rank: int = 0, right: bool = False) -> Button:
        cap = self.say(f"cap.{key}") if self.say.knows(f"cap.{key}") else key_name(key)
        return Button(key, cap, self.say(label), rank, right)

    def on_key_bar_pressed(self, event: KeyBar.Pressed) -> None:
        self.as_key(event.key)

    def as_key(self, key: str) -> None:
        """A click acts through the app's queue, as a key does: a screen cannot await its own closing."""
        self.app.call_later(lambda: self.pavor.press(key) if self.is_active else None)

    def on_resize(self, event: events.Resize) -> None:
        small = event.size.width < SMALLEST[0] or event.size.height < SMALLEST[1]
        if small and self._too_small is None:
            self._too_small = Drawing(self._size_notice, id="too-small")
            self.mount(self._too_small)
        if self._too_small:
            self._too_small.display = small
        self.fit()

    def _size_notice(self, width: int, height: int) -> list[Row]:
        text = self.say("app.too-small", size=f"{width}×{height}", least="×".join(map(str, SMALLEST)))
        lines = [rows.centred(line, width) for line in rows.wrap([Span(text, "warn")], width - 2)]
        return [*[[]] * ((height - len(lines)) // 2), *lines]
