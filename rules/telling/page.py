"""What a sentence may look at: one play, and the tables around it."""

from typing import TYPE_CHECKING, Any

from rules.events import Edit, Setting
from rules.history.entry import Entry
from rules.history.timeline import Timeline
from rules.state import Being, Table
from rules.table.events import Joined
from rules.wording import Message, Phrase, word

if TYPE_CHECKING:
    from rules.game import Field
    from rules.ruleset import Ruleset


class Page:
    """A void play is told too, and whoever it names may never have been at this table: nothing here may fail."""

    def __init__(self, ruleset: "Ruleset", timeline: Timeline, play: Entry, players: bool = False) -> None:
        self.ruleset, self.timeline, self.play, self.players = ruleset, timeline, play, players
        self.text, self.events = play.text, play.events + play.outcome
        self.before, self.after = timeline.tables[play.n - 1], self.after_entry(play.n)

    def after_entry(self, n: int) -> Table:
        return self.timeline.tables[min(max(n, 0), len(self.timeline.tables) - 1)]

    def being(self, who: int) -> Being | None:
        return self.before.beings.get(who) or self.after.beings.get(who)

    def name(self, who: int) -> Phrase:
        if being := self.being(who):
            return being.name or Message("log.something" if being.creature else "log.someone")
        made = self.timeline.standings[who].play if 0 < who <= len(self.timeline) else None
        events = (*self.play.events, *(made.events if made else ()))
        names = (event.name for event in events if isinstance(event, Joined) and event.who == who)
        return next(names, "") or Message("log.someone")

    def gender(self, who: int) -> str:
        being = self.being(who)
        return being.gender if being else ""

    def says(self, key: str, who: int, **values: object) -> Message:
        return Message(key, name=self.name(who), gender=self.gender(who), **values)

    def edited(self, event: Edit) -> Message | None:
        """Each corrected field with its old and new value. A new sheet is not spelled out."""
        if any(isinstance(other, Joined) for other in self.play.events) or not event.changes():
            return None
        fields = {field.attribute: field for field in self.ruleset.fields}
        being = self.before.beings.get(event.who)
        changes = []
        for attribute, value in event.changes().items():
            field = fields[attribute]
            old = field.read(being) if being and field.applies(being.creature) else ""
            changes.append(Message("log.change", what=word(field.word), old=shown(field, old), new=shown(field, value)))
        return self.says("log.edited", event.who, changes=changes)

    def house_ruled(self, event: Setting) -> Message:
        old = self.ruleset.house(self.before)
        changes = [
            Message("log.change", what=word(rule), old=_setting(old[rule]), new=_setting(value))
            for rule, value in event.changes().items()
        ]
        return Message("log.house", changes=changes)


def _setting(value: int | str) -> object:
    return word(value) if isinstance(value, str) else value


def shown(field: "Field", value: Any) -> object:
    """A field's value, ready to be said."""
    if value in ("", (), []):
        return "—"
    return [field.value.phrase(one) for one in value if one != ""] if field.plural else field.value.phrase(value)
