"""Tries a change to the past on a copy of the timeline, to learn what else it takes with it.

The tail is folded again, and each play is asked two things on the way. Did what it follows from still happen? If
not, it is struck along. Could it still have happened? If not, the change is refused, or with `force` the play is
struck too. Striking a revision revives an earlier outcome, so the fold then steps back to that entry.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.history.entry import Entry
from rules.history.timeline import Standing, Timeline
from rules.refusals import Forbidden, Refusal
from rules.state import Table

if TYPE_CHECKING:
    from rules.history.history import History


class Conflict(Forbidden):
    """A later entry could no longer have happened."""

    def __init__(self, play: Entry, reason: Refusal) -> None:
        super().__init__("entry.conflict", n=play.n, reason=reason.message)
        self.play = play


class Review:
    def __init__(self, history: "History", timeline: Timeline, force: bool) -> None:
        self.history, self.timeline, self.force = history, timeline.fork(), force
        self.struck: set[int] = set()
        self.rejudged: dict[int, Entry] = {}

    def run(
        self,
        changes: Mapping[int, Standing],
        until: int | None = None,
        keep: int = 0,
        rejudge: Callable[[Timeline, Entry], Entry] | None = None,
    ) -> None:
        """`keep` is an entry that must stand itself; with `rejudge`, its revisions are decided again."""
        timeline = self.timeline
        n, last = timeline.put(changes), len(self.history) if until is None else until
        while n <= last:
            table, play = timeline.tables[n - 1], timeline.play(n)
            if play:
                judge_again = rejudge if play.revises in (keep, *self.rejudged) else None
                try:
                    after = self._stand(play, table, judge_again)
                except Refusal as reason:
                    if n == keep:
                        raise Refusal("entry.cannot-stand", n=n, reason=reason.message) from None
                    if not self.force:
                        raise Conflict(play, reason) from None
                    after = None
                if after is None:
                    if n == keep:
                        raise Refusal("entry.orphan", n=n)
                    self.struck.add(n)
                    self.rejudged.pop(n, None)
                    n = timeline.put({n: replace(timeline.standings[n], void="struck", by=len(self.history) + 1)})
                    continue
                table = after
            timeline.tables[n] = table
            n += 1

    def _stand(self, play: Entry, table: Table, rejudge: Callable[[Timeline, Entry], Entry] | None) -> Table | None:
        """The table after a play, or None if what it follows from is gone."""
        timeline = self.timeline
        if play.revises:
            if not timeline.play(play.revises):
                return None
            if other := timeline.reviser(play.revises, before=play.n):
                raise Refusal("entry.already-revised", n=play.revises, by=other)
        if rejudge:
            try:
                play = self.rejudged[play.n] = rejudge(timeline, play)
            except Forbidden:
                raise
            except Refusal:
                return None
            timeline.put({play.n: replace(timeline.standings[play.n], play=play)})
        events = timeline.events_of(play)
        if not all(event.follows(timeline.tables) for event in events):
            return None
        for event in events:
            objection = event.objection(table)
            if objection and not (play.forced and isinstance(objection, Forbidden)):
                raise objection
            table = event.evolve(table, play)
        if play.revises and not play.forced and timeline.tables[play.revises].scene != table.scene:
            raise Forbidden("entry.other-scene", n=play.revises)
        return table
