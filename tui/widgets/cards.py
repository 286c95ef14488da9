"""A card for each character, in a grid that folds them to a row each when it must."""

from math import ceil

from textual.app import ComposeResult
from textual.widget import Widget

from rules.display import Card, Row, Span, Tone
from rules.state import Being
from tui import rows
from tui.view import View
from tui.widgets.canvas import Panel, lit

NARROWEST = 26
NARROWEST_ROW = 24


def card_of(view: View, being: Being) -> Card:
    """Every game's share of a card, together."""
    parts = [game.card(view.table, being, view.voice) for game in view.ruleset.games]
    return Card(
        tuple(row for part in parts for row in part.counters),
        tuple(row for part in parts for row in part.brief),
        tuple(row for part in parts for row in part.status),
        tuple(row for part in parts for row in part.details),
        any(part.danger for part in parts),
    )


def fate(view: View, being: Being, short: bool = False) -> Row:
    key = "dead" if being.dead else "sealed" if being.sealed else ""
    text = view.voice(f"card.{key}{'-short' if short and key == 'sealed' else ''}", gender=being.gender) if key else ""
    return [Span(text, "quiet" if being.dead else "danger", key)] if key else []


class CharacterCard(Panel):
    def __init__(self, who: int) -> None:
        super().__init__()
        self.who = who
        self.name_width = 12

    def subject(self) -> object:
        return self.view and self.view.table.beings.get(self.who)

    def draw_view(self, view: View, width: int, height: int) -> list[Row]:
        being = view.table.beings.get(self.who)
        if being is None:
            return []
        card = card_of(view, being)
        name = Span(("† " if being.dead else "") + being.name, "quiet" if being.dead else "strong", "dead")
        if height < 3:
            return [lit(self._folded(view, being, card, name, width), self.who, view)]
        counters = rows.spaced(card.counters)
        if rows.width_of(counters) > width - 4:
            counters = rows.spaced(card.brief)
        status, room = rows.spaced(card.status, " · "), height - 3 - len(card.details)
        wrapped = rows.wrap(lit(status, self.who, view), width - 4) if room > 1 else [status]
        if len(wrapped) > max(1, room):
            wrapped[room - 1 :] = [[span for row in wrapped[room - 1 :] for span in row]]
        lines = [counters, *(wrapped if status else []), *card.details]
        lines = [rows.toned(row, "quiet") if being.dead else lit(row, self.who, view) for row in lines]
        tone: Tone = "danger" if card.danger and not being.dead else "frame"
        corner = lit(fate(view, being, short=width < len(being.name) + 24), self.who, view)
        about = [Span(f" · {being.concept}", "quiet")] if being.concept and not corner else []
        return self.box(lines, lit([name, *about], self.who, view), tone, corner)

    def _folded(self, view: View, being: Being, card: Card, name: Span, width: int) -> Row:
        # Each counter gets the room of its longest form, so that the rows line up as columns.
        counters = [
            span for row in card.brief for span in rows.fit(row, rows.width_of([s for s in row if s.text != "!"]) + 2)
        ]
        label = rows.fit(
            [Span(name.text, "picked") if self.active else name],
            min(self.name_width, width - 4 - rows.width_of(counters)),
        )
        rest = fate(view, being) if being.dead else rows.spaced([fate(view, being, short=True), *card.status], " · ")
        line = [*(rows.toned(counters, "quiet") if being.dead else counters), *rest]
        return rows.cut([Span("› " if self.active else "  ", "accent"), *label, Span("  "), *line], width - 1)


class CardGrid(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.cards: dict[int, CharacterCard] = {}
        self._shape = (0, 0, 0)

    def show(self, view: View, width: int, room: int) -> None:
        """`room` is the height that the cards may take without starving the log."""
        cast = view.cast()
        if [being.id for being in cast] != list(self.cards):
            self.cards = {being.id: CharacterCard(being.id) for being in cast}
            if self.is_attached and self.is_mounted:
                self.remove_children()
                self.mount_all(self.cards.values())
        self._arrange(view, cast, width, room)
        name_width = min(
            max((rows.width_of([Span(b.name)]) + 2 * b.dead for b in cast), default=0), max(14, width // 4)
        )
        for card in self.cards.values():
            card.name_width, card.view = name_width, view

    def compose(self) -> ComposeResult:
        yield from self.cards.values()

    def _arrange(self, view: View, cast: list[Being], width: int, room: int) -> None:
        count = len(cast)
        lines = ceil(count / max(1, width // NARROWEST)) or 1
        across = ceil(count / lines) or 1
        full = max((4 + len(card_of(view, being).details) for being in cast), default=0)
        height = min(full + (width // across < 40), room // lines)
        if height < 4:
            across = max(1, min(ceil(count / max(8, room)), width // NARROWEST_ROW))
            lines, height = ceil(count / across), 1
        shape = (across, height, min(lines * height, max(8, room)) if cast else 0)
        if shape != self._shape:
            self._shape = shape
            self.styles.grid_size_columns, self.styles.grid_rows, self.styles.height = across, str(height), shape[2]
