"""The games in play at one table, taken together."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from rules.commands.declaration import Command
from rules.display import Card, Dial, Thing
from rules.events import Event
from rules.game import Field, Game, ItemKind
from rules.history.corrections import CORRECTIONS
from rules.history.entry import Entry
from rules.state import Being, Table
from rules.table.game import TABLE
from rules.table.sheets import sheet_commands
from rules.table.story import story_commands
from rules.wording import Voice

House = Mapping[str, int | str]


class Ruleset:
    def __init__(self, games: Iterable[Game]) -> None:
        self.names = tuple(game.name for game in games)
        self.games: tuple[Game, ...] = (TABLE, *games)
        self.owner: dict[type[Event], Game] = {event: game for game in self.games for event in game.events}
        self.items: dict[str, ItemKind] = {kind.name: kind for game in self.games for kind in game.items}
        self.fields: tuple[Field, ...] = tuple(field for game in self.games for field in game.fields)

    @cached_property
    def commands(self) -> dict[str, Command]:
        own = [command for game in self.games for command in game.commands]
        everything = (*own, *story_commands(self), *sheet_commands(self), *CORRECTIONS)
        return {command.name: command for command in everything}

    def start(self, house: House) -> Table:
        """The table before the first entry."""
        boards = {
            game.board: game.board(**{rule: house[rule] for rule in game.house if rule in house}) for game in self.games
        }
        return Table({}, boards)

    def house(self, table: Table | None = None) -> dict[str, int | str]:
        """The house rules in force at a table, or the defaults."""
        boards = (table or self.start({})).boards
        return {rule: getattr(boards[game.board], rule) for game in self.games for rule in game.house}

    def adapt(self, play: Entry, table: Table) -> Entry:
        verb = play.verb
        for game in self.games:
            if verb in game.adapters:
                play = game.adapters[verb](play, table)
        return play

    def things(self, table: Table) -> list[Thing]:
        return [thing for game in self.games for thing in game.things(table)]

    def card(self, table: Table, being: Being, voice: Voice) -> Card:
        """Every game's share of a card, together."""
        parts = [game.card(table, being, voice) for game in self.games]
        return Card(*(tuple(row for part in parts for row in getattr(part, name)) for name in Card.__struct_fields__))

    def dials(self, table: Table, voice: Voice) -> list[Dial]:
        return [dial for game in self.games if (dial := game.dial(table, voice))]
