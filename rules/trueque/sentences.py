"""The sentences for what happens in Trueque."""

from rules.core.common_events import Opened
from rules.core.context import Context, afterword
from rules.core.dice import shown
from rules.core.display import Lore
from rules.core.events import Event
from rules.core.text import plus
from rules.core.wording import Message, Part, Phrase
from rules.trueque import events as e
from rules.trueque import table_events as b
from rules.trueque.sheet import Sheet, TruequeTable, state_name


def tell(event: Event, context: Context) -> Message | None:
    match event:
        case e.Rolled():
            return _roll(event, context)
        case e.Act():
            return _act(event, context)
        case b.Offered():
            named = {"apparition": _consequence(event.apparition), "affliction": _consequence(event.affliction)}
            extra = Message("trueque.log.extra", extra=_consequence(event.extra)) if event.extra else ""
            return context.says("trueque.log.offered", event.who, extra=extra, **named)
        case b.Bartered():
            extra = Message("trueque.log.added", extra=_consequence(event.extra)) if event.extra else ""
            key = {None: "bartered", True: "bartered-success", False: "bartered-failure"}[event.success]
            return context.says(f"trueque.log.{key}", event.who, choice=_consequence(event.choice), extra=extra)
        case b.HorrorCalled():
            return Message("trueque.log.horror-called")
        case b.ChaosSet():
            return Message("trueque.log.chaos-set", chaos=event.chaos)
        case b.Retreated():
            key = f"trueque.log.{'right' if event.right else 'wrong'}"
            return context.says(f"{key}-by", event.by) if event.by else Message(key)
        case b.ThreatRose() if context.play.verb == "threat":
            return Message(f"trueque.log.prepared-{event.kind}")
        case b.ThreatRenamed():
            return Message("trueque.log.renamed", old=_threat(context, event.thing), new=event.name)
        case b.Faced() if not event.fought:
            names = [context.name(other.who) for other in context.play.events if isinstance(other, Opened)]
            return Message("trueque.log.unleashed", threat=_threat(context, event.threat), names=names)
        case b.ThreatRemoved():
            return Message("trueque.log.removed", threat=_threat(context, event.threat))
        case b.Beaten():
            return afterword(Message("trueque.log.beaten", threat=_threat(context, event.threat)))
        case b.ThreatExplained() if context.play.verb == "edit":
            return Message("trueque.log.explained", threat=_threat(context, event.thing), what=event.description or "—")
    return None


def _act(event: e.Act, context: Context) -> Message | None:
    being = context.being(event.who)
    sheet = being.sheet(Sheet) if being and Sheet in being.sheets else Sheet(0)

    def says(key: str, **values: object) -> Message:
        return context.says(f"trueque.log.{key}", event.who, **values)

    match event:
        case e.ImpetusSpent() if event.on != "boost":
            return says(f"impetus-{event.on}", amount=event.amount)
        case e.Burnt():
            return says("gave-up" if event.sacrificed else "burnt", what=sheet.possession(event.slot))
        case e.PillarBroken():
            return says("gave-up-pillar" if event.sacrificed else "pillar", what=sheet.pillar(event.pillar))
        case e.StateGained():
            gained = [other for other in context.events if isinstance(other, e.StateGained)]
            states = [state_name(other.state, context.gender(event.who)) for other in gained]
            return says("state", states=states, count=len(states)) if event is gained[0] else None
        case e.StateShed():
            what = state_name(event.state, context.gender(event.who))
            return says("shed", what=what) if event.correction else afterword(says("recovered", what=what))
        case e.BeliefsLost() | e.Chosen():
            return afterword(says("victim" if isinstance(event, e.Chosen) else "beliefs-lost"))
        case b.Imposed():
            return says("imposed", what=_consequence(event.consequence))
    key = _PLAIN.get(type(event))
    return says(key) if key else None


_PLAIN: dict[type[Event], str] = {
    e.Believed: "believed",
    e.Sacrificed: "sacrificed",
    e.LeadGiven: "lead",
    e.LeadMarked: "true-lead",
    e.Replied: "replied",
    b.ChaosCalmed: "calmed",
}


def _roll(roll: e.Rolled, context: Context) -> Message:
    test = (
        "fight"
        if roll.fight
        else roll.test + ("-two" if roll.clung or (roll.test == "risk" and len(roll.faces) == 2) else "")
    )
    arithmetic = Message(
        "trueque.log.sum",
        dice=shown(roll.faces, roll.app),
        bonus=plus(roll.bonus) if roll.bonus else "",
        chaos=Message("trueque.less-chaos", chaos=roll.chaos) if roll.chaos else "",
        total=Part("total", str(roll.total).replace("-", "−")),
    )
    # The first side of an opposed roll waits for the second to say who won.
    first_side = roll.test == "oppose" and not roll.origin and roll is not context.play.events[-1]
    both = [context.name(roll.rival), context.name(roll.who)]
    verdict = f"trueque.verdict.{roll.test}.{roll.result}"
    return context.says(
        "trueque.log.rolled-again" if roll.origin else "trueque.log.rolled",
        roll.who,
        test=Message(f"trueque.test.{test}", gender=context.gender(roll.who), enemy=_threat(context, roll.fight)),
        sum=arithmetic,
        verdict="" if first_side else context.says(verdict, roll.who, rival=both[0], both=both, against=roll.against),
    )


def _consequence(consequence: str) -> Message:
    return Message(f"trueque.consequence.{consequence}")


def _threat(context: Context, threat: str) -> Phrase:
    found = context.before.part(TruequeTable).threat(threat)
    return found.name if found else Message("trueque.a-threat")


def remember(event: Event, context: Context) -> Lore | None:
    match event:
        case e.ImpetusSpent(on="truth"):
            return Lore("truth", event.who, learned=True)
        case e.ImpetusSpent(on="ask"):
            return Lore("ask", event.who, mark=f"ask {context.play.n}")
        case e.Replied():
            mark = f"ask {event.asked or context.play.n}"
            return Lore("ask", event.who, Message("trueque.lore.reply"), mark, learned=True)
        case e.LeadGiven():
            return Lore("lead", event.who, mark=f"lead {event.lies} {event.who}")
        case e.LeadMarked():
            return Lore("lead", event.who, Message("trueque.lore.true"), f"lead {event.lies} {event.who}")
        case b.Retreated():
            verdict = Message(f"trueque.lore.{'right' if event.right else 'wrong'}")
            return Lore("hypothesis", event.by, verdict, learned=event.right)
        case e.Obsessed() | e.Gripped():
            return Lore("obsession", event.who)
    return None
