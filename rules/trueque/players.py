"""Trueque for those who only hear the story and hold a sheet: no arithmetic, and boxes for a pencil."""

from collections.abc import Iterable, Iterator

from rules.core.common_events import Unveiled
from rules.core.context import Context, afterword
from rules.core.display import Prices, Track, TracksAndPrices
from rules.core.entry import Entry
from rules.core.events import Event
from rules.core.items import Item
from rules.core.state import Being, Table
from rules.core.text import capital
from rules.core.wording import Message, Phrase, Voice, either
from rules.trueque import events as e
from rules.trueque import table_events as b
from rules.trueque.sentences import tell
from rules.trueque.sheet import STATES, Sheet, TruequeTable, burden, state_name

_AS_LOGGED = (e.BeliefsLost, e.Believed, e.Sacrificed, e.LeadGiven, e.LeadMarked, e.Replied, b.Retreated, b.Faced)


def narrate(event: Event, context: Context) -> Message | None:
    def says(key: str, who: int, **values: object) -> Message:
        return context.says(f"trueque.story.{key}", who, **values)

    match event:
        case e.Rolled(test="oppose"):
            is_last = event.origin or event is context.play.events[-1]
            return says(f"oppose-{event.result}", event.who, rival=context.name(event.rival)) if is_last else None
        case e.Rolled() if context.text or event.grade == "danger":
            return says(f"{event.test}-{event.result}", event.who)
        case b.Bartered() if event.success is not None:
            return says("succeeds" if event.success else "fails", event.who)
        case e.StateGained():
            gained = [other for other in context.events if isinstance(other, e.StateGained)]
            states = [_described(other.state, context.gender(event.who)) for other in gained]
            return says("state", event.who, states=states) if event is gained[0] else None
        case e.StateShed(correction=False):
            return afterword(says("recovered", event.who, state=_described(event.state, context.gender(event.who))))
        case e.Burnt() | e.PillarBroken() if (being := context.being(event.who)) and Sheet in being.sheets:
            sheet = being.sheet(Sheet)
            what = sheet.possession(event.slot) if isinstance(event, e.Burnt) else sheet.pillar(event.pillar)
            key = "gave-up" if event.sacrificed else "burnt" if isinstance(event, e.Burnt) else "pillar"
            return says(key, event.who, what=what)
        case e.ImpetusSpent(on="truth" | "ask"):
            return says(event.on, event.who) if context.text else None
        case b.Beaten() if not isinstance(event, b.ThreatRemoved):
            return tell(event, context)
    return tell(event, context) if isinstance(event, _AS_LOGGED) else None


def choice(item: Item) -> Message | None:
    offered = [Message(f"trueque.consequence.{consequence}") for consequence in item.offer[:2]]
    return Message("trueque.story.choice", choices=either(offered)) if offered else None


def condition(being: Being) -> list[Phrase]:
    return [_described(state, being.gender) for state in being.sheet(Sheet).states if state != STATES[0]]


def _described(state: str, gender: str) -> Phrase:
    """With no gender to agree with, Spanish names a state by its noun, which cannot follow "is" alone."""
    return state_name(state, gender) if gender else Message("trueque.story.with", state=state_name(state, gender))


def true_leads(plays: Iterable[Entry], table: Table) -> Iterator[Unveiled]:
    given: dict[tuple[int, int], str] = {}
    for play in plays:
        for event in play.events if play.verb == "lead" else ():
            if isinstance(event, e.LeadGiven):
                given[event.lies, event.who] = play.text
            elif isinstance(event, e.LeadMarked) and event.who in table.beings:
                yield Unveiled(table.beings[event.who].name, "lead", given.get((event.lies, event.who), ""))


def tracks_and_prices(table: Table, being: Being, voice: Voice) -> TracksAndPrices:
    sheet, shared = being.sheet(Sheet), table.part(TruequeTable)
    states = tuple((capital(voice.say(state_name(state, being.gender))), state in sheet.states) for state in STATES)
    impetus = Track(voice("param.impetus"), sheet.impetus, max(shared.impetus, sheet.impetus))
    sealing = voice("trueque.own.doom", count=shared.doom)
    buys = tuple(voice(f"trueque.own.{what}") for what in ("truth", "ask", "boost"))
    others = tuple(voice(f"trueque.own.{what}") for what in ("burn", "pillar"))
    return TracksAndPrices(
        (impetus, Track(capital(voice("fact.states")), burden(table, being), shared.doom, sealing, states)),
        (Prices(voice("trueque.own.impetus"), buys), Prices(voice("trueque.own.others"), others)),
    )
