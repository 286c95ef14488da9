"""The one place that names the games."""

from functools import cache

from rules.dead_of_night.game import DEAD_OF_NIGHT
from rules.ruleset import Ruleset
from rules.trueque.game import TRUEQUE

GAMES = {game.name: game for game in (TRUEQUE, DEAD_OF_NIGHT)}
CHOICES = {"both": tuple(GAMES)} | {name: (name,) for name in GAMES}
"""What `--rules` takes, the default first."""


@cache
def ruleset(names: tuple[str, ...]) -> Ruleset:
    return Ruleset([game for name, game in GAMES.items() if name in names])
