"""The first entries of a sequel: an ordinary `add` for each survivor."""

from msgspec.structs import replace

from rules.commands.parser import Call
from rules.commands.turn import decide
from rules.games import ruleset
from rules.history.entry import Entry
from rules.history.history import History
from rules.refusals import Forbidden
from saves.format import Header


def survivors(earlier: History, header: Header) -> list[Entry]:
    games = ruleset(header.rules)
    history = History(games, header.house)
    shared = [game for game in games.games if game in earlier.ruleset.games]
    for being in earlier.table.living():
        if being.sealed:
            continue
        carried = {field: value for game in shared for field, value in game.carry(being).items()}
        args = {
            field: list(value) if isinstance(value, tuple) else value
            for field, value in carried.items()
            if field != "name" and value not in ("", ())
        }
        args["words"] = being.name.split()
        try:
            turn = decide(history, Call(games.commands["add"], args), _no_dice)
        except Forbidden:  # The GM's rulings made this sheet one that nobody could start with; they stand.
            turn = decide(history, Call(games.commands["add"], args | {"force": True}), _no_dice)
        history.append(replace(turn.entry(), at=header.created))
    return history.entries


def _no_dice(sides: int) -> int:
    raise AssertionError("making a character rolls no dice")
