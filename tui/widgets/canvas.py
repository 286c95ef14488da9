"""The base of every widget: it draws rows of spans, and repaints only the lines that changed."""

from collections.abc import Callable
from itertools import zip_longest
from typing import TYPE_CHECKING, cast

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from rules.core.display import Row, Span, Tone
from rules.core.text import clean
from rules.core.wording import Voice
from tui import rows
from tui.view import View

if TYPE_CHECKING:
    from tui.app import Pavor

KEPT_STRIPS = 200


class Ground(Widget):
    """What lies behind other widgets. Textual would work its empty lines out one by one at each change of layout."""

    @property
    def pavor(self) -> "Pavor":
        return cast("Pavor", self.app)

    @property
    def say(self) -> Voice:
        return self.pavor.voice

    def render_lines(self, crop: Region) -> list[Strip]:
        return [Strip.blank(crop.width, self.pavor.palette.styles()[""])] * crop.height


class Box(Ground):
    """A widget that never scrolls. Textual would lay the screen out and paint it once more whenever it is resized."""

    virtual_size = var(Size(0, 0))


class Canvas(Box):
    ALLOW_SELECT = False
    dread = 0
    """How far the ground inside its frame has darkened."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._rows: list[Row] = []
        self._drawn: object = None
        self._strips: dict[object, Strip] = {}
        self.auto_links = False

    def draw(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def redraw(self) -> None:
        """Called when what the widget shows may have changed."""
        if self._drawn is None:
            return
        old, drawn = self._rows, self._drawn
        self._draw()
        if drawn != self._drawn:
            self.refresh()
        elif changed := [y for y, (was, row) in enumerate(zip_longest(old, self._rows)) if row != was]:
            self.refresh(Region(0, changed[0], self.size.width, changed[-1] - changed[0] + 1))

    def _draw(self) -> None:
        width, height = self.size
        self._rows = self.draw(width, height) if width > 4 and height else []
        self._drawn = (self.size, self.pavor.palette, self.dread)

    def render_lines(self, crop: Region) -> list[Strip]:
        # A canvas has no CSS border, padding or tint, so Textual's pass over them is skipped. Strips are kept by
        # their content: a line that has only moved, as the log's do at each entry, is not built again.
        if self._drawn != (self.size, self.pavor.palette, self.dread):
            self._draw()
        if len(self._strips) > KEPT_STRIPS:
            self._strips.clear()
        width = self.size.width
        strips = (self._strip(y, width) for y in crop.line_range)
        return [strip if crop.width == width else strip.crop(crop.x, crop.right) for strip in strips]

    def _strip(self, y: int, width: int) -> Strip:
        row, palette = self._rows[y] if y < len(self._rows) else [], self.pavor.palette
        dread = self.dread if 0 < y < len(self._rows) - 1 else 0
        key = (width, palette, dread, *row)
        if key not in self._strips:
            plain, inner = palette.styles(), palette.styles(dread)
            styles = [(inner if 0 < x < len(row) - 1 else plain)[span.tone] for x, span in enumerate(row)]
            segments = [Segment(clean(span.text), style) for span, style in zip(row, styles, strict=True) if span.text]
            self._strips[key] = Strip(segments).adjust_cell_length(width, plain[""])
        return self._strips[key]


class Drawing(Canvas):
    """Rows from a function of its size."""

    class Clicked(Message):
        def __init__(self, drawing: "Drawing", x: int, y: int) -> None:
            super().__init__()
            self.drawing, self.x, self.y = drawing, x, y

    def __init__(self, draw: Callable[[int, int], list[Row]], id: str | None = None) -> None:
        super().__init__(id)
        self._source = draw

    def draw(self, width: int, height: int) -> list[Row]:
        return self._source(width, height)

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self, event.x, event.y))


class Panel(Canvas):
    """A part of the table. It can hold the focus and be clicked, and then names what the GM is pointing at."""

    view: var[View | None] = var(None, init=False, always_update=True)
    active = var(False, init=False)

    class Picked(Message):
        def __init__(self, panel: "Panel") -> None:
            super().__init__()
            self.panel = panel

    def watch_view(self) -> None:
        self.redraw()

    def watch_active(self) -> None:
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        return self.draw_view(self.view, width, height) if self.view else []

    def draw_view(self, view: View, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def subject(self) -> object:
        """The being, thing, item, dial or entry number that is pointed at, if any."""
        return None

    def move(self, by: int) -> bool:
        """Moves within the panel. False if there is nothing to move through."""
        return False

    def point(self, x: int, y: int) -> bool:
        """Takes a click. False if it was not on anything."""
        return True

    def on_click(self, event: events.Click) -> None:
        if self.point(event.x, event.y):
            self.post_message(self.Picked(self))

    def box(self, lines: list[Row], title: Row, tone: Tone = "frame", corner: Row | None = None) -> list[Row]:
        width, height = self.size
        return rows.framed(lines, width, height, title, "accent" if self.active else tone, corner, heavy=self.active)


def lit(row: Row, who: int, view: View) -> Row:
    """The row with whatever has just changed highlighted."""
    return [Span(span.text, "fresh") if (who, span.fact) in view.fresh else span for span in row] if view.fresh else row
