"""The sentences for what happens in Dead of Night."""

from rules.core.context import Context
from rules.core.dice import shown
from rules.core.display import Lore
from rules.core.events import Event
from rules.core.text import plus, signed
from rules.core.wording import Message, Part, Phrase, word
from rules.dead_of_night import events as e
from rules.dead_of_night import sheet_events as se
from rules.dead_of_night.sheet import PAIR_OF, PARTNER, Sheet


def tell(event: Event, context: Context) -> Message | None:
    match event:
        case e.Checked():
            return _check(event, context)
        case e.Spent(on="negate"):
            return _negation(event, context)
        case e.Spent(on="interrupt" | "clue" | "item"):
            return context.says(f"night.log.{event.on}", event.who)
        case e.Lost() if context.play.verb == "lose" or (context.players and _is_creature(context, event.who)):
            unseen = context.players and _is_creature(context, event.who)
            return context.says("night.log.hurt" if unseen else "night.log.lost", event.who, count=event.points)
        case e.Gained() if event.why != "thirteen" or context.play.verb == "feed":
            return context.says(f"night.log.{event.why}", event.who)
        case e.Unlucky():
            return Message("night.log.unlucky-players" if context.players else "night.log.unlucky")
        case e.Swayed() if context.play.verb == "sway":
            return Message("night.log.swayed", shift=signed(event.shift))
        case e.TensionSet() | e.TensionMoved() if context.play.verb == "tension":
            return Message("night.log.tension")
        case se.Swapped():
            first, second = map(word, PAIR_OF[event.attribute])
            return context.says(
                "night.log.swapped-back" if event.back else "night.log.swapped", event.who, one=first, other=second
            )
        case se.Specialized():
            lowered = Message("night.log.lowered", what=list(map(word, event.lowered)), count=len(event.lowered))
            return context.says("night.log.specialized", event.who, worth=event.worth, lowered=lowered)
        case se.Rested():
            resting = [other for other in context.events if isinstance(other, se.Rested)]
            names = [context.name(other.who) for other in resting]
            return Message("night.log.rested", names=names, count=len(names)) if event is resting[0] else None
        case se.Survived():
            return Message("night.log.survived")
    return None


def _is_creature(context: Context, who: int) -> bool:
    being = context.being(who)
    return being is None or being.creature


def _check(roll: e.Checked, context: Context) -> Message:
    risk = "rival" if roll.rival else "risky" if roll.risky else "plain"
    test = Message(f"night.test.{risk}", skill=_skill(roll, context), rival=context.name(roll.rival))
    dice = shown(roll.faces, roll.app)
    shift = Message("night.log.shift", shift=plus(roll.shift)) if roll.shift else ""
    arithmetic = Message(
        "night.log.sum", dice=dice, score=roll.score, shift=shift, total=Part("total", roll.total), target=roll.target
    )
    return context.says(
        f"night.log.{roll.how}",
        roll.who,
        test=test,
        sum=dice if context.players and _is_creature(context, roll.who) else arithmetic,
        verdict=Message(f"night.verdict.{roll.verdict}"),
    )


def _skill(roll: e.Checked, context: Context) -> Phrase:
    if roll.skill in PARTNER:
        return word(roll.skill)
    being = context.being(roll.who)
    specialty = being.sheet(Sheet).specialty(roll.skill) if being else None
    return specialty.name if specialty and specialty.name else Message("night.a-specialty")


def _negation(spend: e.Spent, context: Context) -> Message:
    n = next((event.entry for event in context.play.events if isinstance(event, e.Negated)), 0)
    negated = context.timeline.standings[n].play if 0 < n < context.play.n else None
    other = next((event for event in negated.events if isinstance(event, e.Spent)), None) if negated else None
    if other is None or (context.players and context.timeline.standings[n].hidden):
        return context.says("night.log.negates-something", spend.who)
    return context.says(
        "night.log.negates", spend.who, what=Message(f"night.spend.{other.on}"), other=context.name(other.who)
    )


def remember(event: Event, context: Context) -> Lore | None:
    stands = isinstance(event, e.Spent) and event.on == "clue" and not context.timeline.reviser(context.play.n)
    return Lore("clue", event.subjects()[0]) if stands else None
