"""One accepted command, as the journal keeps it."""

from datetime import datetime
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from msgspec import Struct

from rules.dice import Throw
from rules.events import Event

E = TypeVar("E", bound=Event, covariant=True)

Correction = Literal["", "undo", "redo", "strike", "restore", "amend", "rewind", "hide", "reveal"]


class RevisionOf(Struct, Generic[E], frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A revision judged again, because the roll that it revises was amended."""

    n: int
    events: tuple[E, ...] = ()
    outcome: tuple[E, ...] = ()


class EntryOf(Struct, Generic[E], frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A play, which has events, or a correction, which names other entries. An `amend` is both."""

    n: int
    at: datetime | None = None

    does: Correction = ""
    of: int = 0
    strikes: tuple[int, ...] = ()
    restores: tuple[int, ...] = ()

    command: str = ""
    text: str = ""
    secret: bool = False
    forced: bool = False

    revises: int = 0
    """The entry whose outcome this one cancels."""
    veto: bool = False
    """It brings no outcome of its own, so revising it in turn gives the cancelled one back."""
    cancels: tuple[int, ...] = ()
    """Whole entries that go with that outcome."""

    events: tuple[E, ...] = ()
    outcome: tuple[E, ...] = ()
    revisions: tuple[RevisionOf[E], ...] = ()

    @property
    def verb(self) -> str:
        return self.does or self.command.partition(" ")[0]

    def throws(self) -> list[Throw]:
        return [throw for event in self.events if (throw := event.throw())]


# The parameter lets the journal validate against the events of the games in play. Calling the alias would be slow.
if TYPE_CHECKING:
    Entry = EntryOf[Event]
    Revision = RevisionOf[Event]
else:
    Entry = EntryOf
    Revision = RevisionOf
