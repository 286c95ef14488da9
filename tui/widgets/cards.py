"""A card for each character, in a grid that folds them to a row each when it must."""

from math import ceil

from textual import events
from textual.app import ComposeResult
from textual.reactive import reactive, var

from rules.core.display import Row, Span, spaced
from rules.narration.view import Character
from tui.widgets import rows
from tui.widgets.boxes import Box
from tui.widgets.card_rows import DETAILED, card_rows, unsigned
from tui.widgets.drawn import Drawn, content

ROOMY = 38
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
    note = var("", init=False)
    """For its lower edge, when nothing graver is there."""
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
        title, room = [_name(self.character)], width - FRAME - 2
        player = [Span(f" · {being.player}", "quiet")] * bool(being.player)
        if rows.width_of([*title, *player]) > room:
            title = [Span("† " * being.dead + self.character.short_name.text, title[0].tone)]
        for aside in (player, [Span(f" · {being.concept}", "quiet")] * bool(being.concept)):
            title += aside if rows.width_of([*title, *aside]) <= room else []
        notes = (
            *self.character.fate,
            *([Span(warning, "danger")] for warning in card.warnings),
            [Span(self.note, "quiet")],
        )
        self._edges = title, next((note for note in notes if 0 < rows.width_of(note) <= width - 6), [])

    def _watch__edges(self) -> None:
        self.border_title, self.border_subtitle = map(content, self._edges)

    watch_room = watch_note = watch_character

    def clicked(self, event: events.Click) -> object:
        """A score starts its roll; anywhere else is the character."""
        x, y = event.screen_offset - self.content_region.offset
        lines = self.draw(*self.size)
        for span in lines[y] if 0 <= y < len(lines) and x >= 0 else ():
            if (x := x - rows.width_of([span])) < 0:
                return span.starts or self.subject
        return self.subject

    def draw(self, width: int, height: int) -> list[Row]:
        if self.character is None:
            return []
        if self.name_width:
            return [self._folded(self.character, width)]
        lines = card_rows(self.character.card, width, height)
        return [rows.toned(row, "quiet") for row in lines] if self.character.being.dead else lines

    def _folded(self, character: Character, width: int) -> Row:
        card, dead, name = character.card, character.being.dead, _name(character)
        # A warning sign takes the gap after its counter, so that the rows line up as columns.
        counters = [span for row in card.brief for span in rows.fit(row, rows.width_of(unsigned(row)) + 2)]
        room = max(1, min(self.name_width, width - 2 - rows.width_of(counters)))
        label = rows.fit([Span(name.text, "picked") if self.has_focus else name], room)
        rest = spaced([*character.fate[-1:], *(() if dead else card.status)], " · ")
        return [*label, Span("  "), *(rows.toned(counters, "quiet") if dead else counters), *rest]


def _name(character: Character) -> Span:
    being = character.being
    return Span(f"† {being.name}", "quiet") if being.dead else Span(being.name, character.short_name.tone)


class CardGrid(Box):
    """The cards, as many across as fit."""

    def __init__(self) -> None:
        super().__init__()
        self._made: list[CharacterCard] = []
        """Mounting is slow, so a card outlives its character and is handed to the next."""
        self._shape = (0, "", -1)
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
        across, heights = _boxes(cast, width, room)
        folded = not heights
        if folded:
            across, heights = max(1, min(ceil(len(cast) / room), width // NARROWEST_ROW)), [1]
        shape = across, " ".join(map(str, heights)), min(ceil(len(cast) / across), room) if folded else sum(heights)
        if shape != self._shape:
            self._shape = shape
            self.styles.grid_size_columns, self.styles.grid_rows, self.styles.height = shape
        longest = max((rows.width_of([Span(one.being.name)]) + 2 * one.being.dead for one in cast), default=0)
        for card, character in zip(self._made, [*cast, *[None] * len(self._made)], strict=False):
            card.room = width // across
            card.character, card.display = character, character is not None
            card.name_width = min(longest, max(14, width // 4)) if folded else 0


def _boxes(cast: tuple[Character, ...], width: int, room: int) -> tuple[int, list[int]]:
    """How many cards go across, and how tall each row of them is: wide cards if there is room, or else narrow ones."""
    for least in (ROOMY, DETAILED + FRAME, NARROWEST):
        lines = ceil(len(cast) / max(1, width // least)) or 1
        across = ceil(len(cast) / lines) or 1
        if room // lines >= (9 if least == ROOMY else 6):
            break
    if room // lines < 4:
        return across, []
    groups = [cast[at : at + across] for at in range(0, len(cast), across)]
    heights = [2 + max(len(card_rows(one.card, width // across - FRAME)) for one in group) for group in groups]
    while sum(heights) > room:
        heights[heights.index(max(heights))] -= 1
    return across, heights
