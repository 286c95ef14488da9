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
        case e.Checked() if context.text or _losses(context):
            how = "-against" if event.rival else "-at-a-cost" if _losses(context) and event.verdict == "failure" else ""
            if event.rival and _losses(context):
                winner, loser = (event.who, event.rival) if event.verdict == "success" else (event.rival, event.who)
                return context.says("night.story.hurts", winner, rival=context.name(loser))
            return context.says(f"night.story.{event.verdict}{how}", event.who, rival=context.name(event.rival))
        case e.Lost() if not any(isinstance(other, e.Checked) for other in context.events):
            return afterword(context.says("night.story.lost", event.who))
        case e.Spent(on="clue" | "item") if context.text:
            return tell(event, context)
    return None


def _losses(context: Context) -> bool:
    return any(isinstance(event, e.Lost) for event in context.events)


def condition(being: Being) -> list[Phrase]:
    points = being.sheet(Sheet).points
    return [Message(f"night.story.left-{points}", gender=being.gender)] if points < 2 else []


def tracks_and_prices(table: Table, being: Being, voice: Voice) -> TracksAndPrices:
    points = being.sheet(Sheet).points
    track = Track(voice("param.points"), points, max(BOXES, points), voice("night.own.last"))
    return TracksAndPrices((track,), (Prices(voice("night.own.points"), tuple(voice(f"night.own.{b}") for b in BUYS)),))
