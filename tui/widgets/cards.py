"""A card for each character, in a grid that folds them to a row each when it must."""

from math import ceil

from textual.app import ComposeResult

from rules.core.display import Card, Row, Span, Tone
from rules.core.state import Being
from tui import rows
from tui.view import View
from tui.widgets.canvas import Ground, Panel, lit

DETAILED = 27
"""A narrower card shows only counters and states."""
NARROWEST = 18
NARROWEST_ROW = 24


def fate(view: View, being: Being, short: bool = False) -> Row:
    key = "dead" if being.dead else "sealed" if being.sealed else ""
    text = view.voice(f"card.{key}{'-short' if short and key == 'sealed' else ''}", gender=being.gender) if key else ""
    return [Span(text, "quiet" if being.dead else "danger", key)] if key else []


class CharacterCard(Panel):
    who = 0
    name_width = 12

    def subject(self) -> object:
        return self.view and self.view.table.beings.get(self.who)

    def draw_view(self, view: View, width: int, height: int) -> list[Row]:
        being = view.table.beings.get(self.who)
        if being is None:
            return []
        card = view.card(being)
        name = Span(("† " if being.dead else "") + being.name, "quiet" if being.dead else "strong", "dead")
        if height < 3:
            return [lit(self._folded(view, being, card, name, width), self.who, view)]
        lines = self._body(view, card, width - 4, height - 2)
        lines = [rows.toned(row, "quiet") for row in lines] if being.dead else lines
        about = Span(f" · {being.concept}", "quiet")
        title = (
            [name, about] if being.concept and rows.width_of([name]) + 12 < width - 4 and width >= DETAILED else [name]
        )
        tone: Tone = "danger" if (card.warnings or being.sealed) and not being.dead else "frame"
        box = self.box(lines, lit(title, self.who, view), tone)
        notes = (fate(view, being), fate(view, being, short=True), *([Span(text, "danger")] for text in card.warnings))
        if note := next((row for row in notes if 0 < rows.width_of(row) <= width - 4), None):
            box[-1] = rows.captioned(box[-1], lit(note, self.who, view), width)
        return box

    def _body(self, view: View, card: Card, width: int, height: int) -> list[Row]:
        # The frame already tells of danger, so the tightest forms do without its sign.
        unsigned = [[span for span in row if span.fact != "warning"] for row in card.brief]
        tight = [[Span(span.text.strip(), span.tone, span.fact) for span in row] for row in unsigned]
        forms = [rows.spaced(form, gap) for form in (card.counters, card.brief, unsigned, tight) for gap in ("  ", " ")]
        counters = next((row for row in forms if rows.width_of(row) <= width), forms[-1])
        details = [lit(row, self.who, view) for row in card.detail_rows(width)] if width + 4 >= DETAILED else []
        status = lit(rows.spaced(card.status, " · "), self.who, view)
        states = rows.clipped(rows.wrap(status, width), max(1, height - 1 - len(details))) if status else []
        lines = [lit(counters, self.who, view), *states, *details]
        # What room is left goes to the last row, which holds whatever has been gained in play.
        return (
            [*lines[:-1], *rows.clipped(rows.wrap(lines[-1], width), height - len(lines) + 1)]
            if details and len(lines) < height
            else lines
        )

    def _folded(self, view: View, being: Being, card: Card, name: Span, width: int) -> Row:
        # A warning sign takes the gap after its counter, so that the rows line up as columns.
        cells = (
            rows.fit(row, rows.width_of([span for span in row if span.fact != "warning"]) + 2) for row in card.brief
        )
        counters = [span for cell in cells for span in cell]
        room = min(self.name_width, width - 4 - rows.width_of(counters))
        label = rows.fit([Span(name.text, "picked") if self.active else name], room)
        rest = rows.spaced([fate(view, being, short=True), *(() if being.dead else card.status)], " · ")
        line = [*(rows.toned(counters, "quiet") if being.dead else counters), *rest]
        return rows.cut([Span("› " if self.active else "  ", "accent"), *label, Span("  "), *line], width - 1)


class CardGrid(Ground):
    def __init__(self) -> None:
        super().__init__()
        self.cards: list[CharacterCard] = []
        self._made: list[CharacterCard] = []
        """Mounting is slow, so a card outlives its character and is handed to the next."""
        self._shape = (0, 0, 0)

    def show(self, view: View, width: int, room: int) -> None:
        """`room` is the height that the cards may take without starving the log."""
        cast = view.cast()
        if more := [CharacterCard() for _ in cast[len(self._made) :]]:
            self._made += more
            if self.is_mounted:
                self.mount_all(more)
        if len(cast) != len(self.cards):
            self.cards = self._made[: len(cast)]
            for card in self._made:
                card.display = card in self.cards
        self._arrange(view, cast, width, room)
        longest = max((rows.width_of([Span(being.name)]) + 2 * being.dead for being in cast), default=0)
        for card, being in zip(self.cards, cast, strict=True):
            card.who, card.name_width, card.view = being.id, min(longest, max(14, width // 4)), view

    def compose(self) -> ComposeResult:
        yield from self._made

    def _arrange(self, view: View, cast: list[Being], width: int, room: int) -> None:
        count = len(cast)
        across, height = _boxes(count, width, room, max((len(view.card(b).detail_rows()) for b in cast), default=0))
        if height < 4:
            across, height = max(1, min(ceil(count / room), width // NARROWEST_ROW)), 1
        shape = (across, height, min(ceil(count / across) * height, room))
        if shape != self._shape:
            self._shape = shape
            self.styles.grid_size_columns, self.styles.grid_rows, self.styles.height = across, str(height), shape[2]


def _boxes(count: int, width: int, room: int, details: int) -> tuple[int, int]:
    """How many cards go across, and how tall each is: whole cards if there is room, or else narrow ones."""
    for least in (DETAILED, NARROWEST):
        lines = ceil(count / max(1, width // least)) or 1
        across = ceil(count / lines) or 1
        height = min(4 + details + (width // across < 40) if width // across >= DETAILED else 5, room // lines)
        if height >= min(6, 4 + details):
            break
    return across, height
