"""A progress bar while a very long game is read."""

from textual.app import ComposeResult

from rules.core.display import Row, Span
from tui import rows
from tui.screens.base import Page
from tui.widgets.canvas import Drawing


class LoadingScreen(Page):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._game, self._share = title, 0.0

    def compose(self) -> ComposeResult:
        yield Drawing(self._draw)

    def on_mount(self) -> None:
        self.set_interval(0.15, self.redraw)

    def advance(self, done: int, total: int) -> None:
        """Called from the reading thread."""
        self._share = done / max(1, total)

    def _draw(self, width: int, height: int) -> list[Row]:
        length = width // 2
        done = round(length * self._share)
        bar = [Span("━" * done, "accent"), Span("─" * (length - done), "frame"), Span(f" {self._share:4.0%}", "quiet")]
        lines = [rows.cut([Span(self.say("app.opening", game=self._game))], width), [], bar]
        return [*[[]] * (height // 2 - 2), *(rows.centred(line, width) for line in lines)]
