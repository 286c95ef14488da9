"""A card for each character, in a grid that folds them to a row each when it must."""

from math import ceil

from textual.app import ComposeResult
from textual.reactive import reactive, var
from textual.widget import Widget

from rules.core.display import Card, Row, Span, spaced
from rules.narration.view import Character
from tui.widgets import rows
from tui.widgets.drawn import Drawn, content

DETAILED = 27
"""A narrower card shows only counters and states."""
NARROWEST = 18
NARROWEST_ROW = 24
FRAME = 4
"""The cells that a card's border and padding take from its width."""


class CharacterCard(Drawn, can_focus=True):
    """One character's counters, states and, where there is room, the rest of the sheet."""

    character: reactive[Character | None] = reactive(None, init=False)
    room = var(0, init=False)
    """Its width, known before it is laid out."""
    name_width = reactive(0, init=False)
    """Above 0, the card is folded to a row, with this much of it for the name."""
    _edges: var[tuple[Row, Row]] = var(([], []), init=False)

    def __init__(self) -> None:
        super().__init__(classes="panel")

    @property
    def subject(self) -> object:
        return self.character and self.character.being

    def watch_name_width(self, width: int) -> None:
        self.set_class(bool(width), "-folded")

    def watch_character(self) -> None:
        if self.character is None:
            return
        being, card, width = self.character.being, self.character.card, self.room
        self.set_class(bool(card.warnings or being.sealed) and not being.dead, "-danger")
        title = [_name(self.character)]
        if being.concept and width >= DETAILED and rows.width_of(title) + 12 < width - FRAME:
            title.append(Span(f" · {being.concept}", "quiet"))
        notes = (*self.character.fate, *([Span(warning, "danger")] for warning in card.warnings))
        self._edges = title, next((note for note in notes if rows.width_of(note) <= width - 6), [])

    def _watch__edges(self) -> None:
        self.border_title, self.border_subtitle = map(content, self._edges)

    def watch_room(self) -> None:
        self.watch_character()

    def draw(self, width: int, height: int) -> list[Row]:
        if self.character is None:
            return []
        if self.name_width:
            return [self._folded(self.character, width)]
        lines = _body(self.character.card, width, height)
        return [rows.toned(row, "quiet") for row in lines] if self.character.being.dead else lines

    def _folded(self, character: Character, width: int) -> Row:
        card, dead, name = character.card, character.being.dead, _name(character)
        # A warning sign takes the gap after its counter, so that the rows line up as columns.
        counters = [span for row in card.brief for span in rows.fit(row, rows.width_of(_unsigned(row)) + 2)]
        room = max(1, min(self.name_width, width - 2 - rows.width_of(counters)))
        label = rows.fit([Span(name.text, "picked") if self.has_focus else name], room)
        rest = spaced([*character.fate[-1:], *(() if dead else card.status)], " · ")
        return [*label, Span("  "), *(rows.toned(counters, "quiet") if dead else counters), *rest]


def _name(character: Character) -> Span:
    being = character.being
    return Span(f"† {being.name}", "quiet") if being.dead else Span(being.name, "strong")


def _unsigned(row: Row) -> Row:
    return [span for span in row if span.fact != "warning"]


def _body(card: Card, width: int, height: int) -> list[Row]:
    # The frame already tells of danger, so the tightest forms do without its sign.
    unsigned = list(map(_unsigned, card.brief))
    tight = [[Span(span.text.strip(), span.tone) for span in row] for row in unsigned]
    forms = [spaced(form, gap) for form in (card.counters, card.brief, unsigned, tight) for gap in ("  ", " ")]
    counters = next((row for row in forms if rows.width_of(row) <= width), forms[-1])
    details = card.detail_rows(width) if width + FRAME >= DETAILED else []
    status = spaced(card.status, " · ")
    states = rows.clipped(rows.wrap(status, width), max(1, height - 1 - len(details))) if status else []
    lines = [counters, *states, *details]
    if details and len(lines) < height:  # What room is left goes to whatever has been gained in play.
        return [*lines[:-1], *rows.clipped(rows.wrap(lines[-1], width), height - len(lines) + 1)]
    return lines


class CardGrid(Widget):
    """The cards, as many across as fit."""

    def __init__(self) -> None:
        super().__init__()
        self._made: list[CharacterCard] = []
        """Mounting is slow, so a card outlives its character and is handed to the next."""
        self._shape = (0, 0, -1)
        self._composed = False

    def compose(self) -> ComposeResult:
        self._composed = True
        yield from self._made

    @property
    def cards(self) -> list[CharacterCard]:
        return [card for card in self._made if card.character]

    def show(self, cast: tuple[Character, ...], width: int, room: int) -> None:
        """`room` is the height that the cards may take without starving the log."""
        if more := [CharacterCard() for _ in cast[len(self._made) :]]:
            self._made += more
            if self._composed:
                self.mount_all(more)
        across, height = _boxes(len(cast), width, room, max((len(one.card.detail_rows()) for one in cast), default=0))
        if height < 4:
            across, height = max(1, min(ceil(len(cast) / room), width // NARROWEST_ROW)), 1
        shape = (across, height, min(ceil(len(cast) / across) * height, room))
        if shape != self._shape:
            self._shape = shape
            self.styles.grid_size_columns, self.styles.grid_rows, self.styles.height = across, str(height), shape[2]
        longest = max((rows.width_of([Span(one.being.name)]) + 2 * one.being.dead for one in cast), default=0)
        for card, character in zip(self._made, [*cast, *[None] * len(self._made)], strict=False):
            card.room = width // across
            card.character, card.display = character, character is not None
            card.name_width = min(longest, max(14, width // 4)) if height == 1 else 0


def _boxes(count: int, width: int, room: int, details: int) -> tuple[int, int]:
    """How many cards go across, and how tall each is: whole cards if there is room, or else narrow ones."""
    for least in (DETAILED, NARROWEST):
        lines = ceil(count / max(1, width // least)) or 1
        across = ceil(count / lines) or 1
        height = min(4 + details + (width // across < 40) if width // across >= DETAILED else 5, room // lines)
        if height >= min(6, 4 + details):
            break
    return across, height
