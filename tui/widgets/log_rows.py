"""How one entry looks in the log."""

from rules.core.display import Row, Span, Tone, spaced
from rules.narration.narrator import Narrator, Told
from tui.widgets import rows

TONES: dict[str, Tone] = {"dice": "strong", "total": "strong", "correction": "quiet"}


def entry_rows(narrator: Narrator, n: int, width: int, gutter: int) -> list[Row]:
    told, say = narrator.tell(n), narrator.voice
    sentences = narrator.parts(n) if told.group != "history" else [[(told.sentence, "correction")]]
    headings = [sentence for sentence in sentences if sentence[0][1] == "heading"]
    body = width - (gutter or 1) - 1
    tags = [say(f"mark.{mark}") for mark in (*filter(None, [told.void]), *told.marks)]
    tone: Tone = "secret" if "secret" in told.marks else "warn"
    prose: Tone = "secret" if "secret" in told.marks else "prose"
    marks = [Span(" "), Span(_unbroken(f"({', '.join(tags)})"), tone)] if tags else []
    effects = [Span(" · ".join(map(_unbroken, told.effects)), "danger" if told.grave else "quiet")]
    if told.void:
        lines = rows.wrap([Span(told.headline, "spent"), *marks], body)
    elif headings:
        lines = _heading(told, _said(headings, "strong", told.prose), marks, body)
        if others := [sentence for sentence in sentences if sentence not in headings]:
            lines += rows.wrap(_said(others, ""), body)
    else:
        lines = rows.wrap([*_said(sentences, "", told.prose), Span(told.prose, prose), *marks], body)
    if told.afterword and not told.void:
        lines += rows.wrap([Span(told.afterword)], body)
    if told.effects:
        if not headings and rows.width_of([*lines[-1], *effects]) + 2 <= body:
            lines[-1] = [*lines[-1], Span("  "), *effects]
        else:
            lines += rows.wrap(effects, body)
    for question in () if told.void else told.questions:
        lines += rows.wrap([Span(question, "accent")], body)
    number = Span(f"{narrator.label(n):>{gutter}} " if gutter else "· ", "quiet")
    return [[number if index == 0 else Span(" " * len(number.text)), *line] for index, line in enumerate(lines)]


def _unbroken(text: str) -> str:
    return text.replace(" ", "\u00a0") if len(text) < 30 else text


def _heading(told: Told, title: Row, marks: Row, width: int) -> list[Row]:
    *lines, last = rows.wrap([*title, Span(told.prose, "strong"), *marks, Span(" ")], width)
    return [*lines, rows.apart(last, [], width, Span("━" if told.verb != "scene" else "─", "frame"))]


def _said(sentences: list[list[tuple[str, str]]], tone: Tone, prose: str = "") -> Row:
    """The sentences in a row. Before prose, the last ends in a colon."""
    spans = (
        [Span(_unbroken(text) if role == "dice" else text, TONES.get(role, tone)) for text, role in sentence]
        for sentence in sentences
    )
    row = spaced(spans, " ")
    return [*row[:-1], Span(row[-1].text.removesuffix(".") + ": ", row[-1].tone)] if row and prose else row
