"""What a player has written on their phone, while it waits for the GM."""

from collections.abc import Callable

from rules.commands.parser import Call
from rules.core.display import Span
from rules.core.entry import Entry
from rules.core.events import OnItem
from rules.core.items import Item
from rules.core.record import Record
from rules.narration.narrator import Narrator
from rules.narration.view import ListLine
from rules.ruleset import Ruleset


class Answer(Record):
    """A player's words for one of their open items. They are only ever the text of its command."""

    item: Item
    text: str
    arrived: int = 0
    """The last entry at that time, which places it among the open items."""

    def call(self, ruleset: Ruleset) -> Call:
        command = ruleset.commands[ruleset.items[self.item.kind].verb(self.item)]
        return Call(command, {"who": self.item.who, "at": self.item.entry}, self.text)

    def line(self, narrator: Narrator) -> ListLine:
        name = narrator.short_names.get(self.item.who, Span(narrator.voice("log.someone")))
        words = Span(narrator.voice("said.text", value=self.text), "story")
        return ListLine([name, Span(f" {narrator.voice('answers.writes')} ", "quiet"), words], self)


class Inbox:
    """The answers that wait, one for each item."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self.answers: tuple[Answer, ...] = ()
        """Newest first."""

    def add(self, answer: Answer) -> None:
        self._keep((answer, *(other for other in self.answers if other.item != answer.item)))

    def drop(self, answer: Answer) -> None:
        self._keep(tuple(other for other in self.answers if other != answer))

    def settle(self, entry: Entry) -> None:
        """Lets go of those that the GM has accepted, edited or not, or has written other words for."""
        events = [event for event in entry.events if isinstance(event, OnItem) and entry.text]
        self._keep(tuple(one for one in self.answers if not any(event.means(one.item) for event in events)))

    def _keep(self, answers: tuple[Answer, ...]) -> None:
        if answers != self.answers:
            self.answers = answers
            self._changed()
