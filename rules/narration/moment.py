"""What the players should have before their eyes just now."""

from itertools import islice

from rules.core.display import Span
from rules.core.items import QUESTION
from rules.core.record import Record
from rules.narration.beats import RollLine, rolls_of
from rules.narration.narrator import Narrator

REACH = 100
"""Entries."""


class Moment(Record):
    """The scene's last roll, the question being asked, and the last thing that they were shown."""

    rolls: tuple[RollLine, ...] = ()
    question: tuple[Span, str] | None = None
    shown: str = ""


def moment(narrator: Narrator) -> Moment:
    timeline = narrator.timeline
    table, latest = timeline.tables[-1], narrator.numbers()[: -REACH - 1 : -1]
    plays = [play for n in latest if (play := timeline.play(n))]
    in_scene = (play for play in plays if timeline.tables[play.n].scene == table.scene and play.verb)
    rolls = next(filter(None, (rolls_of(narrator, play) for play in in_scene if play.throws() or play.revises)), [])
    item = next((item for item in islice(narrator.open_items(table), REACH) if item.kind == QUESTION), None)
    who = item and narrator.short_names.get(item.who)
    shown = next((narrator.foretell(play) for play in plays if play.verb == "show"), "")
    return Moment(tuple(rolls), (who, narrator.voice(f"question.{item.detail}")) if who and item else None, shown)
