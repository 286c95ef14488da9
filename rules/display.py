"""What a game hands to whoever shows it: plain text, each piece with a meaning instead of a colour."""

from typing import Literal

from rules.record import Record
from rules.state import Table
from rules.text import clean
from rules.wording import Message, Phrase

Tone = Literal[
    "", "quiet", "strong", "good", "warn", "danger", "accent", "spent", "secret", "prose", "frame", "fresh", "picked"
]


class Span(Record):
    text: str
    tone: Tone = ""
    fact: str = ""
    """The name of the fact that this shows, so that it can light up when the fact changes."""


Row = list[Span]


class Card(Record):
    """A game's share of a being's card."""

    counters: tuple[Row, ...] = ()
    """Always shown, side by side."""
    brief: tuple[Row, ...] = ()
    """The counters for when there is no room for their labels."""
    status: tuple[Row, ...] = ()
    details: tuple[Row, ...] = ()
    warnings: tuple[str, ...] = ()
    """The danger that is near, said in several lengths; the first that fits is shown."""


class Dial(Record):
    """A number that belongs to the whole table. Its name is also its attribute on its game's board."""

    name: str
    shape: Literal["die", "gauge"]
    value: int
    level: int
    """How bad things are, 0 to 3."""
    title: str
    caption: str
    notes: tuple[Row, ...] = ()
    commands: tuple[str, ...] = ()

    def reading(self, table: Table) -> int:
        """What this dial shows at another moment."""
        return int(next(getattr(board, self.name) for board in table.boards.values() if hasattr(board, self.name)))


class Thing(Record):
    """Something with a name on the table that is not a being."""

    id: str
    name: Phrase
    kind: Phrase
    commands: tuple[str, ...] = ()
    unseen: bool = False


class Fact(Record):
    """One value on the table. Comparing facts gives effects, highlights and previews."""

    name: str
    value: int | bool | tuple[Phrase, ...]
    """Numbers and yes/no are told as effects in the log; lists are in the entry's own sentence."""
    grave: bool = False


class Lore(Record):
    """A piece of the story worth finding again. Its text is its entry's."""

    kind: str
    who: int = 0
    note: Message | None = None
    mark: str = ""
    """Later lore with the same mark adds its note to this one instead of standing alone."""


def pips(filled: int, of: int, on: str = "●", off: str = "○") -> str:
    return on * filled + off * (of - filled) if max(filled, of) <= 6 else f"{filled}/{of}"


def text_of(row: Row) -> str:
    return clean("".join(span.text for span in row))


def joined(parts: list[Span], between: str = " · ") -> Row:
    return [span for part in parts for span in (Span(between, "quiet"), part)][1:]
