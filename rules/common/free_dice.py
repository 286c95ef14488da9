"""`roll 2d6+1`: dice that no rule follows."""

import re
from typing import Any

from rules.commands.declaration import FACES, Command, Scope, bare, subject
from rules.commands.tokens import Atom
from rules.commands.turn import Turn
from rules.commands.values import Fit, Match, Option, Value
from rules.core import limits
from rules.core.common_events import Tossed
from rules.core.record import Record
from rules.core.refusals import Refusal
from rules.core.wording import Voice

_FORMULA = re.compile(r"([0-9]{0,6})d([0-9]{1,6})(?:k([hl])([0-9]{1,6}))?((?:[+-][0-9]{1,6})*)")


class Formula(Record):
    """Free dice: how many, of how many sides, which are kept, and what is added."""

    count: int
    sides: int
    keep: int = 0
    bonus: int = 0

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count}d{self.sides}{keep}{f'{self.bonus:+}' if self.bonus else ''}"


def _too_many() -> Refusal:
    return Refusal("dice.too-many", dice=limits.DICE, sides=limits.SIDES, bonus=limits.NUMBER)


class FormulaValue(Value):
    """A parameter that holds free dice, such as `2d6+1`."""

    noun = "formula"

    def options(self, scope: Scope) -> list[Option]:
        common = (Formula(1, 10), Formula(2, 10), Formula(1, 4), Formula(1, 6), Formula(2, 6), Formula(1, 100))
        return [Option(formula, str(formula)) for formula in common]

    def match(self, atom: Atom, scope: Scope) -> list[Match]:
        found = _FORMULA.fullmatch(atom.text.lower().replace("−", "-"))
        if not found:
            return []
        count, sides, keep = int(found[1] or 1), int(found[2]), int(found[4] or 0)
        bonus = sum(map(int, re.findall(r"[+-][0-9]+", found[5])))
        if not (1 <= count <= limits.DICE and 2 <= sides <= limits.SIDES and abs(bonus) <= limits.NUMBER):
            raise _too_many()
        if found[3] and not 1 <= keep <= count:
            raise Refusal("dice.bad-keep", keep=keep, dice=count)
        return [Match(Fit.WORD, Formula(count, sides, -keep if found[3] == "l" else keep, bonus), atom.text)]


class Modifier(Value):
    """`+1` written apart from its dice. The sign tells it from a face."""

    noun = "number"

    def match(self, atom: Atom, scope: Scope) -> list[Match]:
        signed = re.fullmatch(r"[+-][0-9]{1,3}", atom.text)
        return [Match(Fit.WORD, int(atom.text), atom.text)] if signed else []

    def write(self, value: Any, scope: Scope, voice: Voice | None) -> str:
        return f"{value:+}"


def roll(turn: Turn) -> None:
    formula: Formula = turn.args["formula"]
    bonus = formula.bonus + turn.args.get("bonus", 0)
    if abs(bonus) > limits.NUMBER:
        raise _too_many()
    throw = turn.throw(formula.count, formula.sides)
    turn.emit(Tossed(formula.sides, throw.faces, formula.keep, bonus, throw.app))


ROLL = Command(
    "roll",
    "rolls",
    roll,
    (subject(FormulaValue(), "formula"), bare("bonus", Modifier()), FACES),
)
