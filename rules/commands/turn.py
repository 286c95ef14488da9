"""What a command's `decide` works with: the table, its arguments, dice, and the events that it has emitted so far."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rules import limits
from rules.commands.declaration import Args, Scope
from rules.commands.parser import Call
from rules.commands.writer import write
from rules.dice import Odds, Roller, Throw, read_faces
from rules.events import Event
from rules.history.entry import Entry
from rules.items import Item
from rules.record import Record
from rules.refusals import Forbidden, Refusal
from rules.table.events import Settled
from rules.table.state import Board
from rules.wording import Message

if TYPE_CHECKING:
    from rules.history.history import History
    from rules.history.timeline import Timeline


class Stakes(Record):
    """What a roll is up against, for showing before the dice fall."""

    formula: Message
    odds: Callable[[], Odds]
    """Best result first."""


def lowest(sides: int) -> int:
    """The roller for a rehearsal. It gives the worst throw, and needs no real dice even where the house does."""
    return 1


class NeedsDice(Forbidden):
    """The house rolls real dice only."""


class Turn(Scope):
    def __init__(self, history: "History", timeline: "Timeline", number: int, call: Call, roller: Roller) -> None:
        super().__init__(history, number)
        self.timeline, self.table = timeline, timeline.tables[number - 1]
        self.command, self.args, self.text = call.command, dict(call.args), call.text
        self.n = number
        self.force = bool(call.args.get("force"))
        self.roller = roller
        self.before = self.table
        """The table that the events apply to: for a revision, the one with the old outcome cancelled."""
        self.paid = self.table
        """The table after the costs, before the outcome."""
        self.stakes: Stakes | None = None
        self.fields: dict[str, Any] = {}
        """The entry's fields other than its events."""
        self.draft: Timeline | None = None
        """For a correction, the timeline as it would be."""
        self._events: list[Event] = []
        self._outcome: list[Event] = []

    def emit(self, *events: Event) -> None:
        """Events that stay whatever is later made of the roll or spend: costs, and the throw itself."""
        assert not self._outcome, "the outcome is applied last"
        self._apply(events, self._events)
        self.paid = self.table

    def outcome(self, *events: Event) -> None:
        """Events that a revision would cancel."""
        self._apply(events, self._outcome)

    def _apply(self, events: tuple[Event, ...], into: list[Event]) -> None:
        for event in events:
            self.refuse(event.objection(self.table))
            self.table = event.evolve(self.table, self)
            into.append(event)

    def refuse(self, refusal: Refusal | None) -> None:
        """Raises the refusal, if there is one that `force` does not overrule."""
        if refusal and not (self.force and isinstance(refusal, Forbidden)):
            raise refusal

    def forbid(self, key: str, /, **values: object) -> None:
        self.refuse(Forbidden(key, **values))

    def throw(self, count: int, sides: int = 10, args: Args | None = None) -> Throw:
        args = self.args if args is None else args
        if "faces" in args:
            # A revision that is judged again keeps its faces, even if the roll now has another number of dice.
            count = len(args["faces"]) if args.get("kept") else count
            return Throw(read_faces(args["faces"], count, sides), args.get("app", False))
        if self.table.board(Board).dice == "table" and self.roller is not lowest:
            self.refuse(NeedsDice("dice.needed", count=count, sides=sides))
        return Throw(tuple(self.roller(sides) for _ in range(count)), app=True)

    def find(self, kind: str, who: int | None = None, needed: bool = True) -> Item | None:
        """The item that this command is about."""
        item = self.item(kind, who)
        if item is None and (needed or "at" in self.args):
            name = self.table.beings[who].name if who else ""
            what = Message(f"kind.{kind}")
            if "at" in self.args:
                raise Refusal("item.none-at" if name else "item.none-at-all", name=name, what=what, n=self.args["at"])
            self.forbid("item.none" if name else "item.none-for-anyone", name=name, what=what)
        return item

    def settle(self, kind: str, who: int | None = None, needed: bool = True) -> Item | None:
        item = self.find(kind, who, needed)
        if item:
            self.emit(Settled(item.entry, item.kind, item.who, item.position))
        return item

    def revise(self, entry: int, veto: bool = False, outcome: tuple[Event, ...] = ()) -> None:
        """Cancels an entry's outcome, and all that followed from it. From here on, the table is without them.

        A veto that is going to have an `outcome` cancels nothing: that outcome takes the effect back.
        """
        if self.timeline.chain(entry) >= limits.REVISIONS:
            raise Refusal("roll.endless", limit=limits.REVISIONS)
        self.fields |= {"revises": entry, "veto": veto}
        self.timeline, cancels = self.history.without_outcome(
            self, Entry(self.number, revises=entry, veto=veto, outcome=outcome)
        )
        self.fields["cancels"] = cancels
        self.table = self.before = self.paid = self.timeline.tables[self.number - 1]

    def entry(self) -> Entry:
        assert self.command
        if self.command.group == "history":
            return Entry(**{"n": self.number, "text": self.text, **self.fields})
        scope = Scope(self.history, self.number)
        scope.table = self.before
        return Entry(
            n=self.number,
            command=write(Call(self.command, self.args), scope, None),
            text=self.text,
            secret=bool(self.args.get("secret")),
            forced=self.force,
            events=tuple(self._events),
            outcome=tuple(self._outcome),
            **self.fields,
        )


def decide(history: "History", call: Call, roller: Roller, timeline: "Timeline | None" = None, at: int = 0) -> Turn:
    """Runs a command without changing anything. `Turn.entry()` is what the journal would gain."""
    assert call.command.decide
    turn = Turn(history, timeline or history.timeline, at or len(history) + 1, call, roller)
    call.command.decide(turn)
    return turn
