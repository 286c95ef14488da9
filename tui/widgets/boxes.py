"""Widgets that spare Textual a second layout, and the painting of what nobody sees."""

from textual.geometry import Size
from textual.reactive import var
from textual.widget import Widget


class Unscrolled(Widget):
    """A widget that Textual does not scroll. A stock one asks for another layout whenever it has been resized."""

    virtual_size = var(Size(0, 0))


class Box(Unscrolled):
    """Holds other widgets, and paints nothing but its background."""

    BLANK = True
