"""What the live table's key bar offers, and in which order it gives way."""

from rules.core.text import capital
from tui.play.actions import SEARCH
from tui.play.controller import Controller
from tui.screens.base import PavorScreen
from tui.widgets.bars import KeyHint


def key_hints(screen: PavorScreen[None], controller: Controller, scratch: bool) -> list[KeyHint]:
    say = screen.say
    quick = [name for name, command in controller.commands.items() if command.group == "rolls" and command.short]
    undo, last = say("verb.undo"), controller.history.to_undo
    if last and screen.app.size.width >= 110:
        undo += " " + say("play.quoted", text=controller.narrator.gist(last, 22))
    ranks = {
        "notebook": 1 if controller.history.notebook_link() else 8,
        SEARCH: 6,
        "replay": 4,
        "players": 7,
        "help": 0,
        "quit": 0,
    }
    return [
        *(
            KeyHint(f"lead('{name}')", "", capital(say(f"verb.{name}")), 2 if name in quick else 5)
            for name in (*quick, "scene", "note")
        ),
        KeyHint("lead('')", "", say("play.more"), 1),
        *([screen.hint("new", say("play.own-game"), right=True)] if scratch else []),
        screen.hint("undo", undo, 1, right=True),
        *(screen.hint(name, say(f"verb.{name}"), rank, right=True) for name, rank in ranks.items()),
    ]
