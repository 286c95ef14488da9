"""How Dead of Night looks: its share of each card, and the tension gauge."""

from collections.abc import Iterator

from rules.dead_of_night.points import tone
from rules.dead_of_night.sheet import PAIRS, Attribute, Board, Sheet
from rules.display import Card, Dial, Fact, Row, Span, joined
from rules.state import Being, Table
from rules.wording import Voice


def card(table: Table, being: Being, voice: Voice, room: int = 80) -> Card:
    sheet = being.sheet(Sheet)
    warning = [Span("!", "danger")] if not sheet.points and not being.dead else []
    points = Span(str(sheet.points), "danger" if warning else "warn" if sheet.points == 1 else "strong", "points")
    counter = [points, Span(" " + voice("night.card.points-short"), "quiet"), *warning]
    return Card(
        counters=(counter,),
        brief=(counter,),
        status=([Span(voice("night.card.resting"), "good")],) if sheet.resting else (),
        details=tuple(_details(sheet, voice, room)),
        warnings=(voice("night.card.last-point"), voice("night.card.last-point-short")) if warning else (),
    )


def _details(sheet: Sheet, voice: Voice, room: int) -> Iterator[Row]:
    def pair(first: Attribute, second: Attribute, names: str) -> Row:
        swapped = first in sheet.swapped
        scores = f"{sheet.score(first)}{'⇄' if swapped else '/'}{sheet.score(second)}"
        return [
            Span(voice(f"{names}.{first}") + " ", "quiet"),
            Span(scores, "accent" if swapped else "", f"pair-{first}"),
            Span(" " + voice(f"{names}.{second}"), "quiet"),
        ]

    def length(row: Row) -> int:
        return sum(len(span.text) for span in row)

    for names, gap in (("param", " · "), ("night.short", " · "), ("night.short", "  "), ("night.short", " ")):
        lines = [[*pair(*a, names), Span(gap, "quiet"), *pair(*b, names)] for a, b in (PAIRS[:2], PAIRS[2:])]
        if max(map(length, lines)) <= room:
            break
    yield from lines
    owned = [Span(f"{one.name} {one.value}", "accent", "specialties") for one in sheet.specialties if one.name]
    owned += [Span(item, "", "items") for item in sheet.items]
    if owned := owned + [Span(habit, "quiet") for habit in sheet.habits]:
        yield joined(owned)


def dial(table: Table, voice: Voice) -> Dial:
    tension = table.board(Board).tension
    level = tone(tension)
    guidance = [Span(voice(f"night.guidance.{level}"), "quiet")]
    return Dial(
        "tension",
        "gauge",
        tension,
        level,
        voice("night.card.tension"),
        voice(f"night.tone.{level}"),
        (guidance,),
        ("tension", "sway", "scene"),
    )


def being_facts(table: Table, being: Being) -> Iterator[Fact]:
    sheet = being.sheet(Sheet)
    yield Fact("points", sheet.points)
    for first, second in PAIRS:
        yield Fact(f"pair-{first}", (f"{sheet.score(first)}/{sheet.score(second)}",))
    yield Fact("specialties", tuple(f"{one.name} {one.value}" for one in sheet.specialties))
    yield Fact("items", sheet.items)


def table_facts(table: Table) -> Iterator[Fact]:
    yield Fact("tension", table.board(Board).tension)
