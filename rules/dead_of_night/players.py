"""Dead of Night for those who only hear the story and hold a sheet: no arithmetic, and boxes for a pencil."""

from rules.core.context import Context, afterword
from rules.core.display import Prices, Track, TracksAndPrices
from rules.core.events import Event
from rules.core.state import Being, Table
from rules.core.wording import Message, Phrase, Voice
from rules.dead_of_night import events as e
from rules.dead_of_night.sentences import tell
from rules.dead_of_night.sheet import Sheet

BOXES = 10
BUYS = ("reroll", "swap", "interrupt", "clue", "item", "negate", "specialize")


def narrate(event: Event, context: Context) -> Message | None:
    match event:
        case e.Checked() if context.text:
            key = f"night.story.{event.verdict}{'-against' if event.rival else ''}"
            return context.says(key, event.who, rival=context.name(event.rival))
        case e.Lost():
            return afterword(context.says("night.story.lost", event.who))
        case e.Spent(on="clue" | "item") if context.text:
            return tell(event, context)
    return None


def condition(being: Being) -> list[Phrase]:
    points = being.sheet(Sheet).points
    return [Message(f"night.story.left-{points}", gender=being.gender)] if points < 2 else []


def tracks_and_prices(table: Table, being: Being, voice: Voice) -> TracksAndPrices:
    points = being.sheet(Sheet).points
    track = Track(voice("param.points"), points, max(BOXES, points), voice("night.own.last"))
    return TracksAndPrices((track,), (Prices(voice("night.own.points"), tuple(voice(f"night.own.{b}") for b in BUYS)),))
