"""With both games at the table, an enemy and a creature of one name are one monster, and it has one life."""

from rules.commands.turn import Turn
from rules.core.events import Event
from rules.core.state import Being, Table
from rules.core.text import fold_word
from rules.trueque.sheet import Threat, TruequeTable
from rules.trueque.table_events import CreatureFell, EnemyFell


def creature_of(table: Table, threat: Threat | None) -> Being | None:
    if threat is None or threat.kind != "enemy" or threat.twin != 1:
        return None
    namesakes = (being for being in table.creatures() if fold_word(being.name) == fold_word(threat.given))
    return next((being for being in namesakes if not being.dead), None)


def fall_of(table: Table, enemy: str) -> tuple[Event, ...]:
    """What else ends when a fight ends an enemy."""
    creature = creature_of(table, table.part(TruequeTable).threat(enemy))
    return (CreatureFell(creature.id),) if creature else ()


def after_any_play(turn: Turn) -> None:
    """An enemy ends with its creature, however that dies or leaves."""
    if turn.before.beings is turn.table.beings:
        return
    for threat in turn.table.part(TruequeTable).threats:
        creature = creature_of(turn.before, threat)
        now = creature and turn.table.beings.get(creature.id)
        if creature and (now is None or now.dead):
            turn.also(EnemyFell(threat.id, creature.id))
