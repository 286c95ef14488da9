"""What the controller asks of the screen, and the lines that ask for something instead of being played."""

from dataclasses import dataclass

from rules.commands.parser import Call, parse
from rules.commands.tokens import tokenize
from rules.commands.turn import Turn
from rules.core.refusals import Incomplete, Refusal
from rules.corrections.impact import Impact
from rules.prompt.composer import Composer


@dataclass(frozen=True)
class RunAction:
    """Do one of the app's own words."""

    call: Call


@dataclass(frozen=True)
class OpenForm:
    """Show a sheet as a form, for `add`, `creature` or `edit`."""

    command: str
    who: int | None


@dataclass(frozen=True)
class ConfirmCorrection:
    """Show what a correction would change, and ask whether to make it."""

    turn: Turn
    impact: Impact


@dataclass(frozen=True)
class ConfirmEnd:
    """Ask whether the story is over, or only the evening."""

    turn: Turn


Request = RunAction | OpenForm | ConfirmCorrection | ConfirmEnd


def form_for(line: str, composer: Composer) -> OpenForm | None:
    """A bare `add` or `edit WHO` opens the form."""
    try:
        call = parse(line, composer.history, composer.commands)
    except Refusal:
        return None
    bare = not call.text and call.args.keys() <= {"who"} and not isinstance(call.args.get("who"), str)
    return OpenForm(call.command.name, call.args.get("who")) if call.command.recall and bare else None


def bare_amend(line: str, composer: Composer) -> int:
    """The N of a bare `amend N`, which brings that entry's line to edit. Otherwise 0."""
    try:
        parse(line, composer.history, composer.commands)
    except Incomplete as refusal:
        typed = tokenize(line)
        words = [token.value.text for token in typed.tokens]
        if refusal.message.key == "line.no-command" and len(words) == 2 and words[1].isdigit() and not typed.text:
            return int(words[1])
    except Refusal:
        pass
    return 0
