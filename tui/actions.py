"""What the app itself can do. Each is a typed word, declared like any command, and some have a key too."""

from rules.commands.declaration import Command, Param, Scope, bare, keyed, subject
from rules.commands.values import Choice, Number, Option, Text, anyone
from rules.core import limits, wording
from rules.core.wording import Message
from rules.prompt.menu import GROUPS

wording.include(__file__)

_WORDS = bare("words", Text(), many=True)
_KINDS = Choice("group", lambda scope: [Option(g, Message(f"group.{g}")) for g in GROUPS if _in_play(scope, g)])


def _in_play(scope: Scope, group: str) -> bool:
    return any(
        command.group == group
        for command in scope.log.ruleset.commands.values()  # type: ignore[attr-defined]
    )


def _action(name: str, *params: Param) -> Command:
    return Command(name, "app", None, params, flags=())


ACTIONS = {
    action.name: action
    for action in (
        _action("help", _WORDS),
        _action("sheet", subject(anyone(bar=None))),
        _action("search", _WORDS, keyed("about", anyone(bar=None)), keyed("kind", _KINDS)),
        _action("story"),
        _action("recap"),
        _action("replay", bare("entry", Number(1, limits.ENTRY))),
        _action("players"),
        _action("rules"),
        _action("export"),
        _action("new"),
        _action("sequel"),
        _action("library"),
        _action("language"),
        _action("theme"),
        _action("quit"),
    )
}

KEYS = {
    "ctrl+z": "undo",
    "ctrl+y": "redo",
    "ctrl+f": "search",
    "ctrl+r": "replay",
    "ctrl+t": "story",
    "ctrl+p": "players",
    "ctrl+n": "new",
    "ctrl+l": "library",
    "f1": "help",
    "f2": "language",
    "f3": "theme",
    "ctrl+q": "quit",
}

SCROLLING = ("pageup", "pagedown")


def key_name(key: str) -> str:
    return key.replace("ctrl+", "^").upper()


def key_of(action: str) -> str:
    return next((key for key, name in KEYS.items() if name == action), "")
