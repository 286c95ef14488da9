"""One moment of a game, as every widget is handed it."""

from rules.core.display import Card, Dial
from rules.core.record import Record
from rules.core.state import Being, Table
from rules.core.wording import Voice
from rules.narration import facts
from rules.narration.labels import where
from rules.narration.narrator import Narrator
from rules.ruleset import Ruleset

COURSE_REACH = 200


class View(Record):
    narrator: Narrator
    at: int
    table: Table
    fresh: frozenset[tuple[int, str]] = frozenset()
    """The facts that have just changed, each with its being, or 0 for the table's."""

    @classmethod
    def of(cls, narrator: Narrator, at: int | None = None, after: "View | None" = None) -> "View":
        """With `after`, what differs from that view is fresh."""
        at = len(narrator.timeline.tables) - 1 if at is None else at
        table = narrator.timeline.tables[at]
        changed = facts.changes(narrator.ruleset, after.table, table) if after else ()
        return cls(narrator, at, table, frozenset((c.being.id if c.being else 0, c.new.name) for c in changed))

    @property
    def voice(self) -> Voice:
        return self.narrator.voice

    @property
    def ruleset(self) -> Ruleset:
        return self.narrator.ruleset

    def cast(self) -> list[Being]:
        return self.narrator.characters(self.table)

    def card(self, being: Being) -> Card:
        return self.ruleset.card(self.table, being, self.voice)

    def course(self, dial: Dial, length: int) -> list[int]:
        """The dial's last few values, oldest first."""
        values, boards = [dial.value], self.table.parts
        for table in reversed(self.narrator.timeline.tables[max(0, self.at - COURSE_REACH) : self.at]):
            if table.parts is not boards and len(values) < length:
                boards = table.parts
                values += [value] if (value := dial.reading(table)) != values[-1] else []
        return values[::-1]

    def where(self) -> str:
        return where(self.voice, self.table.session, self.table.scene, self.table.scene_title, self.table.ended)
