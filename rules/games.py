"""The one place that names the games."""

from functools import cache

from rules.commands.declaration import Command
from rules.common.game import COMMON
from rules.common.sheets import sheet_commands
from rules.common.story import story_commands
from rules.corrections.commands import correction_commands
from rules.dead_of_night.game import DEAD_OF_NIGHT
from rules.ruleset import Ruleset
from rules.trueque.game import TRUEQUE

GAMES = {game.name: game for game in (TRUEQUE, DEAD_OF_NIGHT)}
CHOICES = {"both": (TRUEQUE.name, DEAD_OF_NIGHT.name)} | {name: (name,) for name in GAMES}
"""What `--rules` takes, the default first. `both` is released, so it stays these two."""


@cache
def ruleset(names: tuple[str, ...]) -> Ruleset:
    return Ruleset([COMMON, *(game for name, game in GAMES.items() if name in names)], _shared_commands)


def _shared_commands(rules: Ruleset) -> list[Command]:
    return [*story_commands(rules), *sheet_commands(rules), *correction_commands(rules)]
