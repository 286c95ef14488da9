"""Dead of Night's check, and the three things that revise one: a reroll, a sway and a negation."""

from functools import partial

from msgspec.structs import replace

from rules.commands.declaration import FACES, Command, Scope, bare, flag, keyed, once_ended, subject
from rules.commands.turn import Stakes, Turn
from rules.commands.values import Choice, Number, Option, anyone, beings, living_only
from rules.core.common_events import Opened
from rules.core.dice import Odds, every_throw, odds
from rules.core.entry import Entry
from rules.core.events import Event, stale
from rules.core.refusals import Refusal
from rules.core.state import LastRoll, Table
from rules.core.text import plus
from rules.core.wording import Message
from rules.dead_of_night.events import Checked, Gained, Lost, Negated, Spend, Spent, Swayed, Unlucky
from rules.dead_of_night.negation import reversals
from rules.dead_of_night.sheet import ATTRIBUTES, NightTable, Sheet

MOST_SHIFT = 99


def check(turn: Turn) -> None:
    who, skill, rival = turn.args["who"], turn.args["skill"], turn.args.get("rival", 0)
    if rival == who:
        raise Refusal("night.no.own-rival")
    shift = turn.args.get("sway", 0)
    if shift:
        turn.emit(_swaying(turn, shift))
    throw = turn.throw(2)
    roll = Checked(
        who,
        faces=throw.faces,
        app=throw.app,
        skill=skill,
        score=turn.being.sheet(Sheet).skill(skill) or 0,
        target=turn.args.get("target", turn.table.part(NightTable).target),
        shift=shift,
        risky=bool(rival or turn.args.get("risky")),
        rival=rival,
    )
    _resolve(turn, roll)


def reroll(turn: Turn) -> None:
    last = _revise_latest(turn)
    turn.emit(Spent(turn.args["who"], "reroll"))
    throw = turn.throw(2)
    _resolve(turn, replace(last.roll, faces=throw.faces, app=throw.app, origin=last.origin, how="reroll", thrown=0))


def sway(turn: Turn) -> None:
    shift = turn.args["shift"]
    if not shift:
        raise Refusal("night.no.zero-shift")
    last = _revise_latest(turn)
    if abs(last.roll.shift + shift) > MOST_SHIFT:
        raise Refusal("number.out-of-range", typed=last.roll.shift + shift, low=-MOST_SHIFT, high=MOST_SHIFT)
    turn.emit(_swaying(turn, shift))
    thrown = last.roll.thrown or last.entry
    _resolve(turn, replace(last.roll, shift=last.roll.shift + shift, origin=last.origin, how="sway", thrown=thrown))


def negate(turn: Turn) -> None:
    who, n = turn.args["who"], turn.args.get("at", turn.table.part(NightTable).last_spend)
    play = turn.timeline.play(n) if 0 < n < turn.number else None
    spend = next((event for event in play.events if isinstance(event, Spent)), None) if play else None
    if play is None or spend is None:
        raise Refusal("night.no.not-a-spend" if "at" in turn.args else "night.no.spend", n=n)
    turn.args["at"] = n
    if turn.timeline.tables[n].scene != turn.table.scene:
        turn.forbid("night.no.old-spend", n=n)
    if spend.who == who:
        turn.forbid("night.no.own-spend", name=turn.being.name)
    if _check_in(turn, n):
        _negate_dice(turn, n, play.revises)
        return
    if by := turn.timeline.reviser(n, before=turn.number):
        raise Refusal("night.no.negated", n=n, by=by)
    reversal = reversals(play, turn.timeline.tables[n - 1])
    turn.revise(n, veto=True, outcome=reversal)
    turn.emit(Negated(n), Spent(who, "negate"))
    turn.outcome(*reversal)


def _negate_dice(turn: Turn, n: int, earlier: int) -> None:
    """Entry n put other dice on the table. If they still lie there, the ones before them come back."""
    latest = n
    while reviser := turn.timeline.reviser(latest, before=turn.number):
        latest = reviser
    old, negated, now = _check_in(turn, earlier), _check_in(turn, n), _check_in(turn, latest)
    if not (old and negated and now) or (now.thrown or latest) != (negated.thrown or n):
        raise Refusal("night.no.negated", n=n, by=latest)
    turn.revise(latest)
    turn.emit(Negated(n), Spent(turn.args["who"], "negate"))
    _resolve(turn, replace(now, faces=old.faces, app=old.app, how="negate", thrown=old.thrown or earlier))


def _check_in(turn: Turn, n: int) -> Checked | None:
    play = turn.timeline.play(n)
    return next((event for event in play.events if isinstance(event, Checked)), None) if play else None


def _revise_latest(turn: Turn) -> LastRoll:
    turn.refuse(_no_check(turn, turn.args["who"]))
    last = turn.being.rolls[Checked]
    turn.revise(last.entry)
    return last


def _swaying(turn: Turn, shift: int) -> Swayed:
    return Swayed(shift, abs(shift) * turn.table.part(NightTable).sway)


def _resolve(turn: Turn, roll: Checked) -> None:
    if not roll.thrown:
        turn.stakes = Stakes(_formula(roll), partial(_odds, roll))
    turn.emit(roll)
    table = turn.table
    outcome = _stakes_paid(roll, table)
    if sum(roll.faces) == 13 and not _thirteen_counted(turn, roll):
        for event in outcome:  # The loss comes first: a creature just killed gains nothing.
            table = event.evolve(table, turn)
        if table.part(NightTable).thirteen == "any":
            turn.emit(Unlucky(), _feeding(table))
        else:
            outcome += Unlucky(), _feeding(table)
    turn.outcome(*outcome)


def _stakes_paid(roll: Checked, table: Table) -> list[Event]:
    success = roll.verdict == "success"
    loser = roll.rival if success else roll.who if roll.risky else 0
    lost: list[Event] = [Lost(loser)] if loser in table.beings and not table.beings[loser].dead else []
    return [*lost, Gained(roll.who, "doubles")] if success and roll.faces[0] == roll.faces[1] else lost


def _thirteen_counted(turn: Turn, roll: Checked) -> bool:
    """Whether these same dice have already had their 13 where no revision cancels it."""
    play = turn.timeline.play(turn.fields["revises"]) if roll.thrown else None
    while play and (earlier := _check_in(turn, play.n)):
        if Unlucky() in play.events and (earlier.thrown or play.n) == roll.thrown:
            return True
        play = turn.timeline.play(play.revises)
    return False


def _feeding(table: Table) -> Event:
    living = [creature.id for creature in table.creatures() if not creature.dead]
    return Gained(living[0], "thirteen") if len(living) == 1 else Opened("thirteen")


def _feeds(event: Event) -> bool:
    return event == Opened("thirteen") or (isinstance(event, Gained) and event.why == "thirteen")


def adapt(play: Entry, table: Table) -> Entry:
    """A check at a corrected table: a rival who lives there loses their point, and a 13 feeds whoever is there."""
    roll = next((event for event in play.events if isinstance(event, Checked)), None)
    if roll and roll.origin and roll.rival:
        spared = (event for event in _stakes_paid(roll, table) if event not in play.outcome)
        play = replace(play, outcome=(*spared, *play.outcome))
    events = play.events + play.outcome
    if Unlucky() not in events:
        return play
    for event in events:
        if isinstance(event, Spent | Lost) and not event.misfit(table):
            table = event.evolve(table, play)

    def fed(events: tuple[Event, ...]) -> tuple[Event, ...]:
        return tuple(_feeding(table) if _feeds(event) else event for event in events)

    return replace(play, events=fed(play.events), outcome=fed(play.outcome))


def feed(turn: Turn) -> None:
    turn.settle("thirteen")
    turn.emit(Gained(turn.args["who"], "thirteen"))


def _formula(roll: Checked) -> Message:
    return Message(
        "night.formula", score=plus(roll.score), shift=plus(roll.shift) if roll.shift else "", target=roll.target
    )


def _odds(roll: Checked) -> Odds:
    return odds((replace(roll, faces=faces).verdict for faces in every_throw(2)), ("success", "failure"))


def _no_check(scope: Scope, who: int) -> Refusal | None:
    being = scope.table.beings[who]
    last = being.rolls.get(Checked)
    if last is None:
        return Refusal("night.no.check", name=being.name)
    return stale(scope.table, replace(last.roll, origin=last.origin))


def _skills(scope: Scope) -> list[Option]:
    specialties = scope.being.sheet(Sheet).specialties
    return [*(Option(specialty.id, specialty.name) for specialty in specialties), *map(Option, ATTRIBUTES)]


def _skill_hint(scope: Scope, skill: str) -> Message:
    use = Message(f"night.use.{skill if skill in ATTRIBUTES else 'specialty'}")
    return Message("night.hint.skill", score=scope.being.sheet(Sheet).skill(skill), use=use)


def _target_hint(scope: Scope, target: int) -> Message:
    needed = target - (scope.being.sheet(Sheet).skill(scope.args.get("skill", "")) or 0) - scope.args.get("sway", 0)
    return Message("night.hint.target", percent=sum(sum(faces) >= needed for faces in every_throw(2)))


def _shift_hint(scope: Scope, shift: int) -> Message:
    shared = scope.table.part(NightTable)
    return Message("night.hint.shift", cost=abs(shift) * shared.sway, left=shared.tension)


def _not_a_rival(scope: Scope, rival: int) -> Refusal | None:
    return Refusal("night.no.own-rival") if rival == scope.args["who"] else living_only(scope, rival)


def paying(on: Spend) -> Choice:
    """Everyone, of whom only those with a point can be picked."""
    return anyone(bar=lambda scope, who: Spent(who, on, 1).objection(scope.table))


SHIFT = Number(-MOST_SHIFT, MOST_SHIFT, lambda _: (-1, -2, -3, -4, -5, 1, 2, 3, 4, 5), _shift_hint, sign=True)

COMMANDS = (
    Command(
        "check",
        "rolls",
        check,
        (
            subject(anyone()),
            bare("skill", Choice("skill", _skills, _skill_hint), required=True, implies=True),
            flag("risky", when=lambda scope: "rival" not in scope.args),
            keyed("rival", anyone(lambda *_: Message("param.rival"), _not_a_rival)),
            keyed("target", Number(0, 99, lambda _: (10, 12, 15, 18, 20, 22, 25), _target_hint)),
            keyed("sway", SHIFT),
            FACES,
        ),
        short=("c", "p"),
        unavailable=once_ended,
    ),
    Command("reroll", "rolls", reroll, (subject(anyone(bar=_no_check)), FACES), unavailable=once_ended),
    Command(
        "sway",
        "rolls",
        sway,
        (subject(anyone(bar=_no_check)), bare("shift", SHIFT, required=True)),
        unavailable=once_ended,
    ),
    Command(
        "negate",
        "points",
        negate,
        (subject(paying("negate")),),
        takes_at=True,
        unavailable=lambda scope: None if scope.table.part(NightTable).last_spend else Refusal("night.no.spend"),
    ),
    Command("feed", "points", feed, (subject(beings("creature", creature=True)),), settles="thirteen", needs_item=True),
)
