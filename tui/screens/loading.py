"""A progress bar while a very long game is read."""

from textual.app import ComposeResult
from textual.containers import Center
from textual.widgets import Label, ProgressBar

from tui.screens.base import PavorScreen


class LoadingScreen(PavorScreen[None]):
    """Shows how far the reading thread has got."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._game, self._share = title, 0.0
        self._bar = ProgressBar(total=1, show_eta=False)

    def compose(self) -> ComposeResult:
        yield from (Label(self.say("app.opening", game=self._game), markup=False), Center(self._bar))

    def on_mount(self) -> None:
        self.set_interval(0.15, lambda: self._bar.update(progress=self._share))

    def advance(self, done: int, total: int) -> None:
        """Called from the reading thread."""
        self._share = done / max(1, total)
