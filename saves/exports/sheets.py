"""A being's whole sheet, from the fields and cards of whichever games are in play."""

from collections.abc import Iterator

from rules.commands.values import Text
from rules.display import Span
from rules.game import Field
from rules.state import Being, Table
from rules.table.game import TABLE
from rules.telling.narrator import Narrator
from rules.text import capital, clean
from rules.wording import Voice
from saves.exports.blocks import Line, Sheet


def sheet(narrator: Narrator, table: Table, being: Being) -> Sheet:
    ruleset, voice = narrator.ruleset, narrator.voice
    card = ruleset.card(table, being, voice)
    fields = [field for field in ruleset.fields if field not in TABLE.fields and field.applies(being.creature)]
    counters, status = list(card.counters), list(card.status)
    if being.dead:
        counters, status = [], [[Span(voice("export.dead", gender=being.gender), "danger")]]
    elif being.sealed:
        status.append([Span(voice("export.sealed"), "danger")])
    player = voice("export.player", player=being.player) if being.player else ""
    return Sheet(
        clean(being.name),
        capital(" · ".join(filter(None, (clean(being.concept), player)))),
        tuple(counters),
        tuple(status),
        tuple(_lines(fields, being, voice)),
        tuple(_pairs(fields, being, voice)),
    )


def _lines(fields: list[Field], being: Being, voice: Voice) -> Iterator[Line]:
    for field in fields:
        if isinstance(field.value, Text) and (value := field.read(being)):
            texts = [voice.say(field.value.phrase(one)) for one in (value if field.plural else [value])]
            spent = set(map(voice.say, field.gone(being)))
            if values := [Span(text, "spent" if text in spent else "") for text in texts if text.strip()]:
                yield Line(voice(f"param.{field.word}"), values)


def _pairs(fields: list[Field], being: Being, voice: Voice) -> Iterator[tuple[str, str]]:
    waiting: dict[str, str] = {}
    for field in fields:
        if field.partner:
            score = f"{voice(f'param.{field.word}')} {field.read(being)}"
            if field.partner in waiting:
                yield waiting[field.partner], score
            waiting[field.word] = score
