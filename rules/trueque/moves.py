"""Trueque's other moves: spending ímpetu on the story, retreating, and the GM's threats and chaos."""

from rules.commands.declaration import Command, Form, Param, Scope, asks, bare, keyed, subject
from rules.commands.turn import Turn
from rules.commands.values import Choice, Number, Option, character, explained, living_only, words
from rules.refusals import Refusal
from rules.table.events import Opened
from rules.trueque import board_events as b
from rules.trueque import events as e
from rules.trueque.bargains import THREATS, owing
from rules.trueque.rolls import call_for_rolls
from rules.trueque.sheet import MOST_CHAOS, STATES, Board, Sheet
from rules.wording import Message, Part


def truth(turn: Turn) -> None:
    turn.emit(e.ImpetusSpent(turn.args["who"], "truth"))


def ask(turn: Turn) -> None:
    turn.emit(e.ImpetusSpent(turn.args["who"], "ask"), Opened("reply", turn.args["who"]))


def reply(turn: Turn) -> None:
    item = turn.settle("reply", turn.args["who"])
    turn.emit(e.Replied(turn.args["who"], item.entry if item else 0))


def recover(turn: Turn) -> None:
    right, named = turn.args["hypothesis"] == "right", [who for who, _ in turn.args["gains"]]
    turn.emit(b.Retreated(right, turn.args.get("by", 0)))
    for who, gain in turn.args["gains"]:
        if named.count(who) > 1:
            turn.forbid("trueque.no.second-gain", name=turn.table.beings[who].name)
        turn.emit(e.ImpetusRegained(who) if gain == "impetus" else e.StateShed(who, gain))
    if not right:
        turn.emit(b.ChaosRose())


def calm(turn: Turn) -> None:
    turn.emit(b.ChaosCalmed(turn.args["who"]), Opened("consequence", turn.args["who"]))


def chaos(turn: Turn) -> None:
    turn.emit(b.ChaosSet(turn.args["chaos"]))


def threat(turn: Turn) -> None:
    turn.emit(b.ThreatRose(turn.args["kind"]))


def unleash(turn: Turn) -> None:
    call_for_rolls(turn, b.Faced(turn.args["threat"], tuple(dict.fromkeys(turn.args.get("on", ())))))


def _threats(scope: Scope) -> list[Option]:
    return [Option(threat.id, threat.name) for threat in scope.table.board(Board).threats]


def _threat_hint(scope: Scope, threat: str) -> Message | None:
    found = scope.table.board(Board).threat(threat)
    return Message(f"trueque.hint.{found.kind}") if found else None


def _named_already(key: str) -> Choice:
    def bar(scope: Scope, who: int) -> Refusal | None:
        named = [one[0] if isinstance(one, tuple) else one for one in scope.args.get(key, ())]
        return Refusal("line.named", name=scope.table.beings[who].name) if who in named else living_only(scope, who)

    return character(bar=bar)


def _cannot_gain(scope: Scope, gain: str) -> Refusal | None:
    who = scope.args["key"]
    return None if gain == "impetus" else e.StateShed(who, next(s for s in STATES if s == gain)).objection(scope.table)


def _gain_hint(scope: Scope, gain: str) -> Message:
    impetus = scope.table.beings[scope.args["key"]].sheet(Sheet).impetus
    if gain != "impetus":
        return Message("trueque.hint.shed")
    if impetus < scope.table.board(Board).impetus:
        return Message("trueque.hint.regain", left=impetus)
    return Part("danger", Message("trueque.hint.full", left=impetus))


def _with_impetus(scope: Scope, who: int) -> Refusal | None:
    return e.ImpetusSpent(who, "truth").objection(scope.table)


GAINS = Param(
    "gains",
    Form.PAIR,
    words("gain", (*STATES[1:], "impetus", STATES[0]), _gain_hint, _cannot_gain),
    required=True,
    many=True,
    key=_named_already("gains"),
    terse=True,
)

COMMANDS = (
    Command("truth", "story", truth, (subject(character(bar=_with_impetus)),), prose=asks("truth")),
    Command("ask", "story", ask, (subject(character(bar=_with_impetus)),), prose=asks("ask")),
    Command("reply", "story", reply, (subject(owing("reply")),), settles="reply", needs_item=True, prose=asks("reply")),
    Command(
        "recover",
        "consequences",
        recover,
        (
            GAINS,
            bare("hypothesis", words("hypothesis", ("right", "wrong"), explained("trueque.hint")), required=True),
            keyed("by", character(), asked=True),
        ),
        prose=asks("recover"),
        unavailable=lambda scope: b.no_recoveries(scope.table),
    ),
    Command(
        "unleash",
        "consequences",
        unleash,
        (
            subject(Choice("threat", _threats, _threat_hint), "threat"),
            bare("on", _named_already("on"), many=True, commas=True),
        ),
        unavailable=lambda scope: None if _threats(scope) else Refusal("trueque.no.threats"),
    ),
    Command("calm", "consequences", calm, (subject(character()),), unavailable=lambda s: b.already_calm(s.table)),
    Command(
        "chaos", "consequences", chaos, (subject(Number(1, MOST_CHAOS, lambda _: range(1, MOST_CHAOS + 1)), "chaos"),)
    ),
    Command(
        "threat",
        "cast",
        threat,
        (subject(words("threat-kind", THREATS, explained("trueque.hint")), "kind"),),
        prose=asks("threat"),
    ),
)
