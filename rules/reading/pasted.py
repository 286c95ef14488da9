"""Several lines at once: a list of commands, or the paragraphs of one."""

import re
from contextlib import suppress

from rules.commands.declaration import Commands
from rules.commands.parser import Call
from rules.commands.turn import decide, lowest
from rules.core.entry_log import EntryLog
from rules.core.refusals import Refusal
from rules.reading.interpreter import NOTE, Interpreter

_BROKEN_WORD = re.compile(r"\xad\s*?[\r\n]\s*|\xad|(?<=[^\W\d_])[-‐][ \t]*\r?[\r\n][ \t]*(?=[a-zà-öø-ÿ])")


def rejoined(text: str) -> str:
    """Without the soft hyphens and broken words of a PDF, which no search would find."""
    return _BROKEN_WORD.sub("", text)


def commands_in(text: str, log: EntryLog, commands: Commands) -> list[str]:
    """The commands to run in order, each with any paragraphs of its own. None if the whole is one command's."""
    lines = text.split("\n")
    if len(lines) < 2:
        return []
    calls = _calls(lines, log.fork(), commands)
    first, secret = calls[0], any(call and call.args.get("secret") for call in calls[1:])
    # Paragraphs need text to continue, and must not swallow a secret.
    if not (all(calls) or secret or (first and not first.text and not lines[0].endswith(":"))):
        return []
    found: list[str] = []
    takes_more = False
    for line, call in zip(lines, calls, strict=True):
        if takes_more and call is None:
            found[-1] += "\n" + line
        else:
            found.append(line)
            takes_more = call is None or bool(call.text)
    return found


def _calls(lines: list[str], log: EntryLog, commands: Commands) -> list[Call | None]:
    """What each line is most likely to be, once those before it are played."""
    calls: list[Call | None] = []
    interpreter = Interpreter(log, commands)
    for line in lines:
        understood = interpreter.understand(line)
        call = understood.call or understood.begun or next(iter(understood.choices), None)
        prose = call is None or call.command.decide is None or (call.command.name == NOTE and call.text == line)
        calls.append(None if prose else call)
        if call and not prose and call.command.group != "history" and call.command.name != NOTE:
            with suppress(Refusal):
                log.append(decide(log, understood.sure(), lowest).entry())
                interpreter = Interpreter(log, commands)
    return calls
