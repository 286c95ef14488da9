"""The table as a whole: cards, dials, lists and log. Play, replay and the players' view all show this."""

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.timer import Timer

from tui.view import View
from tui.widgets.canvas import Box, Panel
from tui.widgets.cards import CardGrid
from tui.widgets.dials import SHAPES
from tui.widgets.lists import Lurking, OpenItems, lurking_lines
from tui.widgets.log import Log

HIGHLIGHT_SECONDS = 2.5


class Board(Box):
    def __init__(self, view: View) -> None:
        super().__init__()
        self.view = view
        self.grid, self.entries, self.open, self.lurking = CardGrid(), Log(), OpenItems(), Lurking()
        self.dials = [SHAPES[dial.shape](dial) for dial in view.ruleset.dials(view.table, view.voice)]
        self._side = Box(*self.dials, self.open, self.lurking, id="side")
        self._fade: Timer | None = None
        self._sizes = (0, -1)

    def compose(self) -> ComposeResult:
        self.show(self.view)
        yield Box(self.grid, self.entries, id="main")
        yield self._side

    def panels(self) -> list[Panel]:
        """In the order that Tab visits them."""
        lists = [panel for panel in (self.open, self.lurking) if panel.subject()]
        return [self.entries, *lists, *self.grid.cards, *self.dials]

    def show(self, view: View) -> None:
        self.view = view
        width, height = self.app.size
        side = 26 if width < 100 else 32 if width < 150 else 42
        waiting = min(len(lurking_lines(view)), 3 if height < 30 else height // 6)
        if (side, waiting) != self._sizes:
            self._sizes = side, waiting
            self._side.styles.width, self.lurking.styles.max_height = side, waiting + 2
            self.lurking.display = bool(waiting)
        self.grid.show(view, width - side, room=max(8, (height - 6) * 4 // 9 + (height >= 36) * 3))
        for panel in (self.entries, self.open, self.lurking, *self.dials):
            panel.view = view
        if self._fade:
            self._fade.stop()
        if view.fresh:
            self._fade = self.set_timer(HIGHLIGHT_SECONDS, self._settle)

    def _settle(self) -> None:
        self.view = replace(self.view, fresh=frozenset())
        for panel in (*self.grid.cards, *self.dials, self.lurking):
            panel.view = self.view
