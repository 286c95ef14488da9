"""The players' game: a timeline of its own, folded from censored plays, that never held a secret word.

Everything that players see (their view, `watch`, exports) is told from it, so no search, old value or undo notice
can reach what it does not contain. Each game's `public.py` lists what may pass; all else is dropped. A creature is
there only if they have met it, and with stand-ins for its numbers, which mean nothing and are never to be shown.
"""

from typing import TYPE_CHECKING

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
    """Who and what the players have met, and when."""

    def __init__(self, history: "History", until: int) -> None:
        self.play = Entry(0)
        self.hidden = False
        """The play being censored, and whether it is a secret one."""
        self.mute = False
        """Set by a censor when the play's text is a secret."""
        self._ruleset, self._tables = history.ruleset, history.timeline.tables
        self.public = Timeline(history.timeline.tables[0])
        self._met: dict[int | str, int] = {}
        self._masked: set[int] = set()
        self._creatures: set[int] = set()
        self._names: dict[int | str, str] = {}
        for play in history.timeline.plays():
            self._learn(play, history.timeline.standings[play.n].hidden)
        self._met = {who: n for who, n in self._met.items() if n <= until}

    def _learn(self, play: Entry, hidden: bool) -> None:
        for event in play.events + play.outcome:
            if isinstance(event, Joined) and (hidden or event.creature):
                self._masked.add(event.who)
                if event.creature:
                    self._creatures.add(event.who)
            elif hidden:
                continue
            elif isinstance(event, Described) and event.name and event.who in self._masked:
                self._names[event.who] = event.name
            elif isinstance(event, Renamed):
                self._names[event.thing] = event.name
            for who in self._ruleset.owner[type(event)].appearing(event):
                self._met.setdefault(who, play.n)

    def creature(self, who: int) -> bool:
        return who in self._creatures

    def masked(self, who: int) -> bool:
        """Whether a being is the GM's: a creature, or a character who joined in secret."""
        return who in self._masked

    def met(self, who: int | str) -> bool:
        """By the end of what is being told."""
        return who in self._met or (isinstance(who, int) and who not in self._masked)

    def seen(self, who: int | str) -> bool:
        """By this play. What it did before they met it stays the GM's."""
        if isinstance(who, int) and who not in self._masked:
            return True
        return who in self._met and self._met[who] <= self.play.n

    def name(self, who: int | str, first: str) -> str:
        """Nothing until they have met it, and then its latest name, since an earlier one may have been a secret."""
        return self._names.get(who, first) if self.met(who) else ""

    def dead(self, who: int) -> bool:
        """Whether this play leaves a being dead at the GM's table."""
        being = self._tables[self.play.n].beings.get(who)
        return being is not None and being.dead

    def text(self, n: int) -> str:
        """What they were told of an earlier entry's text."""
        play = self.public.standings[n].play if 0 < n < self.play.n else None
        return play.text if play else ""

    def item(self, kind: str) -> bool:
        return kind in self._ruleset.items and self._ruleset.items[kind].public


def for_players(history: "History", voice: Voice, until: int | None = None) -> Narrator:
    """A narrator of the public timeline. Entry numbers are the GM's; only those in `standing()` may be told.

    To tell the story only as far as entry `until`, whatever they met after it counts as unmet.
    """
    source, ruleset, known = history.timeline, history.ruleset, Known(history, len(history) if until is None else until)
    public = known.public
    for n in range(1, len(history) + 1):
        play = source.play(n)
        known.hidden = source.standings[n].hidden
        public.put({n: _censor(play, history.entries[n - 1], known, ruleset) if play else NO_PLAY})
    public.refold(1)
    return Narrator(ruleset, public, voice, [], players=True)


def _censor(play: Entry, original: Entry, known: Known, ruleset: "Ruleset") -> Standing:
    known.play, known.mute = play, False
    told = False

    def passed(events: tuple[Event, ...]) -> tuple[Event, ...]:
        nonlocal told
        verdicts = [ruleset.owner[type(event)].censor(event, known) for event in events if _may_pass(event, known)]
        told |= any(tell for _, tell in verdicts)
        return tuple(event for event, _ in verdicts if event)

    events, outcome = passed(play.events), passed(play.outcome)
    told &= not known.hidden
    censored = Entry(
        play.n,
        original.at,  # An amended play carries the time of its correction.
        command=play.verb if told else "",
        text=play.text if told and not known.mute else "",
        forced=play.forced and told,
        revises=play.revises,
        veto=play.veto,
        events=events,
        outcome=outcome,
    )
    return Standing(censored, hidden=not told)


def _may_pass(event: Event, known: Known) -> bool:
    """In any game, an unmet creature does not exist, and a secret leaves only what it does to the table."""
    who = getattr(event, "who", 0)
    if known.creature(who) and not known.met(who):
        return False
    return not (known.hidden and type(event).evolve is Event.evolve)
