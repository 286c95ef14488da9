"""The players' game: a timeline of its own, folded from censored plays, that never held a secret word.

Everything that players see (their view, `watch`, exports) is told from it, so no search, old value or undo notice
can reach what it does not contain. Each game's `public.py` lists what may pass; all else is dropped. Creatures'
numbers are folded, since their deaths depend on them, but never told or shown.
"""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.events import Event, Renamed
from rules.history.entry import Entry
from rules.history.timeline import NO_PLAY, Standing, Timeline
from rules.table.events import Described, Joined
from rules.telling.narrator import Narrator
from rules.wording import Voice

if TYPE_CHECKING:
    from rules.history.history import History
    from rules.ruleset import Ruleset


class Known:
    """Who and what the players have met, by the end of the story so far."""

    def __init__(self, history: "History") -> None:
        self.play = Entry(0)
        self.hidden = False
        """The play being censored, and whether it is a secret one."""
        self.mute = False
        """Set by a censor when the play's text is a secret."""
        self._ruleset = history.ruleset
        self._met: set[int | str] = set()
        self._masked: set[int] = set()
        self._names: dict[int | str, str] = {}
        for play in history.timeline.plays():
            self._learn(play, history.timeline.standings[play.n].hidden)

    def _learn(self, play: Entry, hidden: bool) -> None:
        for event in play.events + play.outcome:
            if isinstance(event, Joined) and (hidden or event.creature):
                self._masked.add(event.who)
            elif hidden:
                continue
            elif isinstance(event, Described) and event.name and event.who in self._masked:
                self._names[event.who] = event.name
            elif isinstance(event, Renamed):
                self._names[event.thing] = event.name
            self._met.update(self._ruleset.owner[type(event)].appearing(event))

    def masked(self, who: int) -> bool:
        """Whether a being is the GM's: a creature, or a character who joined in secret."""
        return who in self._masked

    def seen(self, who: int | str) -> bool:
        return who in self._met or (isinstance(who, int) and who not in self._masked)

    def name(self, who: int | str, first: str) -> str:
        """Nothing until they have met it, and then its latest name, since an earlier one may have been a secret."""
        return self._names.get(who, first) if self.seen(who) else ""

    def item(self, kind: str) -> bool:
        return kind in self._ruleset.items and self._ruleset.items[kind].public


def for_players(history: "History", voice: Voice) -> Narrator:
    """A narrator of the public timeline. Entry numbers are the GM's; a play that is not to be told is `hidden`."""
    source, ruleset, known = history.timeline, history.ruleset, Known(history)
    public = Timeline(source.tables[0])
    for n in range(1, len(history) + 1):
        play = source.play(n)
        public.put({n: _censor(play, source.standings[n].hidden, known, ruleset) if play else NO_PLAY})
    public.refold(1)
    return Narrator(ruleset, public, voice, [], players=True)


def _censor(play: Entry, hidden: bool, known: Known, ruleset: "Ruleset") -> Standing:
    known.play, known.hidden, known.mute = play, hidden, False
    told = False

    def passed(events: tuple[Event, ...]) -> tuple[Event, ...]:
        nonlocal told
        verdicts = [ruleset.owner[type(event)].censor(event, known) for event in events]
        told |= any(tell for _, tell in verdicts)
        return tuple(event for event, _ in verdicts if event)

    events, outcome = passed(play.events), passed(play.outcome)
    told &= not hidden
    text = play.text if told and not known.mute else ""
    censored = Entry(play.n, play.at, command=play.verb, text=text, forced=play.forced, events=events, outcome=outcome)
    return Standing(replace(censored, revises=play.revises, veto=play.veto), hidden=not told)
