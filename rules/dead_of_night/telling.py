"""The sentences for what happens in Dead of Night."""

from rules.dead_of_night import events as e
from rules.dead_of_night import sheet_events as se
from rules.dead_of_night.sheet import PAIR_OF, PARTNER, Sheet
from rules.dice import shown
from rules.display import Lore
from rules.events import Event
from rules.telling.page import Page
from rules.text import plus, signed
from rules.wording import Message, Part, Phrase, word


def tell(event: Event, page: Page) -> Message | None:
    match event:
        case e.Checked():
            return _check(event, page)
        case e.Spent(on="negate"):
            return _negation(event, page)
        case e.Spent(on="interrupt" | "clue" | "item"):
            return page.says(f"night.log.{event.on}", event.who)
        case e.Lost() if page.play.verb == "lose" or (page.players and _is_creature(page, event.who)):
            unseen = page.players and _is_creature(page, event.who)
            return page.says("night.log.hurt" if unseen else "night.log.lost", event.who, count=event.points)
        case e.Gained() if event.why != "thirteen" or page.play.verb == "feed":
            return page.says(f"night.log.{event.why}", event.who)
        case e.Unlucky():
            return Message("night.log.unlucky-players" if page.players else "night.log.unlucky")
        case e.Swayed() if page.play.verb == "sway":
            return Message("night.log.swayed", shift=signed(event.shift))
        case e.TensionSet() | e.TensionMoved() if page.play.verb == "tension":
            return Message("night.log.tension")
        case se.Swapped():
            first, second = map(word, PAIR_OF[event.attribute])
            return page.says(
                "night.log.swapped-back" if event.back else "night.log.swapped", event.who, one=first, other=second
            )
        case se.Specialized():
            lowered = Message("night.log.lowered", what=list(map(word, event.lowered)), count=len(event.lowered))
            return page.says("night.log.specialized", event.who, worth=event.worth, lowered=lowered)
        case se.Rested():
            resting = [other for other in page.events if isinstance(other, se.Rested)]
            names = [page.name(other.who) for other in resting]
            return Message("night.log.rested", names=names, count=len(names)) if event is resting[0] else None
        case se.Survived():
            return Message("night.log.survived")
    return None


def _is_creature(page: Page, who: int) -> bool:
    being = page.being(who)
    return being is None or being.creature


def _check(roll: e.Checked, page: Page) -> Message:
    risk = "rival" if roll.rival else "risky" if roll.risky else "plain"
    test = Message(f"night.test.{risk}", skill=_skill(roll, page), rival=page.name(roll.rival))
    dice = shown(roll.faces, roll.app)
    shift = Message("night.log.shift", shift=plus(roll.shift)) if roll.shift else ""
    arithmetic = Message(
        "night.log.sum", dice=dice, score=roll.score, shift=shift, total=Part("total", roll.total), target=roll.target
    )
    return page.says(
        f"night.log.{roll.how}",
        roll.who,
        test=test,
        sum=dice if page.players and _is_creature(page, roll.who) else arithmetic,
        verdict=Message(f"night.verdict.{roll.verdict}"),
    )


def _skill(roll: e.Checked, page: Page) -> Phrase:
    if roll.skill in PARTNER:
        return word(roll.skill)
    being = page.being(roll.who)
    specialty = being.sheet(Sheet).specialty(roll.skill) if being else None
    return specialty.name if specialty and specialty.name else Message("night.a-specialty")


def _negation(spend: e.Spent, page: Page) -> Message:
    n = next((event.entry for event in page.play.events if isinstance(event, e.Negated)), 0)
    negated = page.timeline.standings[n].play if 0 < n < page.play.n else None
    other = next((event for event in negated.events if isinstance(event, e.Spent)), None) if negated else None
    if other is None or (page.players and page.timeline.standings[n].hidden):
        return page.says("night.log.negates-something", spend.who)
    return page.says(
        "night.log.negates", spend.who, what=Message(f"night.spend.{other.on}"), other=page.name(other.who)
    )


def remember(event: Event, page: Page) -> Lore | None:
    stands = isinstance(event, e.Spent) and event.on == "clue" and not page.timeline.reviser(page.play.n)
    return Lore("clue", event.subjects()[0]) if stands else None
