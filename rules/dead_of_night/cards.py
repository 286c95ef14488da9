"""How Dead of Night looks: its share of each card, and the tension gauge."""

from collections.abc import Iterator

from rules.core.display import Card, Dial, Fact, Layouts, Row, Span, joined, spaced
from rules.core.state import Being, Table
from rules.core.wording import Voice
from rules.dead_of_night.monsters import secrets
from rules.dead_of_night.points import tone
from rules.dead_of_night.sheet import PAIRS, Attribute, NightTable, Sheet


def card(table: Table, being: Being, voice: Voice) -> Card:
    sheet = being.sheet(Sheet)
    warning = [Span("!", "danger", "warning")] if not sheet.points and not being.dead else []
    points = Span(str(sheet.points), "danger" if warning else "warn" if sheet.points == 1 else "strong", "points")
    counter = [points, Span(" " + voice("night.card.points-short"), "quiet"), *warning]
    return Card(
        counters=(counter,),
        brief=(counter,),
        status=([Span(voice("night.card.resting"), "good")],) if sheet.resting else (),
        details=tuple(_details(sheet, voice)),
        secrets=tuple(secrets(being, voice)),
        warnings=(voice("night.card.last-point"), voice("night.card.last-point-short")) if warning else (),
    )


def _details(sheet: Sheet, voice: Voice) -> Iterator[Layouts]:
    def pair(first: Attribute, second: Attribute, names: str) -> Row:
        swapped = first in sheet.swapped
        scores = f"{sheet.score(first)}{'⇄' if swapped else '/'}{sheet.score(second)}"
        return [
            Span(voice(f"{names}.{first}") + " ", "quiet"),
            Span(scores, "accent" if swapped else "", f"pair-{first}"),
            Span(" " + voice(f"{names}.{second}"), "quiet"),
        ]

    pairs = {names: [pair(*each, names) for each in PAIRS] for names in ("param", "night.short")}
    yield tuple(
        (spaced(pairs[names][:2], gap), spaced(pairs[names][2:], gap))
        for names, gap in (("param", " · "), ("night.short", " · "), ("night.short", "  "), ("night.short", " "))
    )
    owned = [Span(f"{one.name} {one.value}", "accent", "specialties") for one in sheet.specialties if one.name]
    owned += [Span(item, "", "items") for item in sheet.items]
    if owned := owned + [Span(habit, "quiet") for habit in sheet.habits]:
        yield ((joined(owned),),)


def dial(table: Table, voice: Voice) -> Dial:
    tension = table.part(NightTable).tension
    level = tone(tension)
    return Dial(
        NightTable,
        "tension",
        "gauge",
        tension,
        level,
        voice("night.card.tension"),
        voice(f"night.tone.{level}"),
        commands=("tension", "sway", "scene"),
        advice=voice(f"night.guidance.{level}"),
    )


def counters(table: Table, being: Being | None) -> list[Fact]:
    return [Fact("points", being.sheet(Sheet).points) if being else Fact("tension", table.part(NightTable).tension)]


def lists(table: Table, being: Being | None) -> Iterator[Fact]:
    if being is None:
        return
    sheet = being.sheet(Sheet)
    for first, second in PAIRS:
        yield Fact(f"pair-{first}", (f"{sheet.score(first)}/{sheet.score(second)}",))
    yield Fact("specialties", tuple(f"{one.name} {one.value}" for one in sheet.specialties))
    yield Fact("items", sheet.items)
