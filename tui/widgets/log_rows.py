"""How one entry looks in the log."""

import re

from rules.display import Row, Span, Tone
from rules.telling.narrator import Told
from rules.wording import Voice
from tui import rows

HEADINGS = ("scene", "session", "end")
_DICE = re.compile(r"(\[[0-9 ]+\]|(?<== )−?[0-9]+)")


def entry_rows(told: Told, width: int, gutter: int, say: Voice) -> list[Row]:
    body = width - (gutter or 1) - 1
    tags = [say(f"mark.{mark}") for mark in (*filter(None, [told.void]), *told.marks)]
    tone: Tone = "secret" if "secret" in told.marks else "warn"
    marks = [Span(" "), Span(_unbroken(f"({', '.join(tags)})"), tone)] if tags else []
    effects = [Span(" · ".join(map(_unbroken, told.effects)), "danger" if told.grave else "quiet")]
    if told.void:
        lines = rows.wrap([Span(told.headline, "spent"), *marks], body)
    elif told.verb in HEADINGS:
        lines = _heading(told, marks, body)
    else:
        lines = rows.wrap([*_sentence(told), *marks], body)
    if told.effects:
        if told.verb not in HEADINGS and rows.width_of([*lines[-1], *effects]) + 2 <= body:
            lines[-1] = [*lines[-1], Span("  "), *effects]
        else:
            lines += rows.wrap(effects, body)
    for question in () if told.void else told.questions:
        lines += rows.wrap([Span(question, "accent")], body)
    number = Span(f"{told.n:>{gutter}} " if gutter else "· ", "quiet")
    return [[number if index == 0 else Span(" " * len(number.text)), *line] for index, line in enumerate(lines)]


def _unbroken(text: str) -> str:
    return text.replace(" ", "\u00a0") if len(text) < 30 else text


def _heading(told: Told, marks: Row, width: int) -> list[Row]:
    # The heading is the entry's last sentence; before it comes what the closing scene paid.
    paid, _, heading = told.sentence.rpartition(". ") if told.verb == "scene" else ("", "", told.sentence)
    title = f"{heading.removesuffix('.')}: {told.prose}" if told.prose else heading
    *lines, last = rows.wrap([Span(title, "strong"), *marks, Span(" ")], width)
    rule = Span("━" if told.verb != "scene" else "─", "frame")
    return [*lines, rows.apart(last, [], width, rule), *(rows.wrap([Span(paid + ".")], width) if paid else [])]


def _sentence(told: Told) -> Row:
    tone: Tone = "quiet" if told.group == "history" else ""
    sentence = told.sentence.removesuffix(".") + ": " if told.prose and told.sentence else told.sentence
    pieces = _DICE.split(sentence) if told.group != "history" else [sentence]
    said = [Span(_unbroken(piece), "strong") if index % 2 else Span(piece, tone) for index, piece in enumerate(pieces)]
    return [*said, Span(told.prose, "secret" if "secret" in told.marks else "prose")]
