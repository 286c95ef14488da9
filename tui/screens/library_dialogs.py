"""The dialogs that tidy the library. Each returns where the game is afterwards."""

from functools import partial
from pathlib import Path

from textual.widgets import Input

from rules.core.wording import Message
from rules.games import CHOICES
from saves.library import housekeeping
from saves.library.summaries import Summary
from tui.screens.dialog import Answer, Dialog, saying
from tui.screens.game_dialogs import game_name


class RenameDialog(Dialog[Path]):
    """Asks for a game's new name."""

    def __init__(self, game: Summary) -> None:
        rename = Answer(Message("library.rename"), lambda name: housekeeping.rename(game.path, game_name(name)))
        super().__init__(game.title, None, [rename], line=game.title)

    def on_mount(self) -> None:
        self.query_one(Input).select_all()


class RulesDialog(Dialog[Path]):
    """Asks which games a story that has not begun is to play."""

    def __init__(self, game: Summary) -> None:
        def change(rules: tuple[str, ...], _: str) -> Path:
            return housekeeping.change_rules(game.path, rules)

        answers = [
            Answer(Message("new.games", games=[Message(f"game.{name}") for name in rules]), partial(change, rules))
            for rules in CHOICES.values()
            if rules != game.rules
        ]
        super().__init__(game.title, saying(Message("library.rules-ask")), answers)


class BinDialog(Dialog[Path]):
    """Asks before a game goes to the bin."""

    def __init__(self, game: Summary) -> None:
        answers = [Answer(Message("library.bin"), lambda _: housekeeping.to_bin(game.path))]
        super().__init__(game.title, saying(Message("library.bin-ask")), [*answers, Answer(Message("dialog.cancel"))])


class RestoreDialog(Dialog[Path]):
    """Lists the bin. Typing a name picks from a long one."""

    MOST = 10

    def __init__(self) -> None:
        def restore(path: Path, typed: str) -> Path:
            named = (other for other in binned if typed.strip() and typed.strip().casefold() in other.stem.casefold())
            return housekeeping.from_bin(next(named, path))

        binned = housekeeping.binned()
        answers = [
            Answer(Message("library.restore", game=path.stem), partial(restore, path)) for path in binned[: self.MOST]
        ]
        line = "" if len(binned) > self.MOST else None
        super().__init__(Message("library.binned"), None, [*answers, Answer(Message("dialog.close"))], line)
