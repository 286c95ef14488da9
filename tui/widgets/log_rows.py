"""How one entry looks in the log."""

from rules.core.display import Row, Span
from rules.narration.beats import Line, beat
from rules.narration.narrator import Narrator
from tui.widgets import rows

LONGEST_LINE = 88
"""A wider terminal gets more content, not longer lines."""


def entry_rows(narrator: Narrator, n: int, width: int, gutter: int) -> list[Row]:
    told = beat(narrator, n)
    number = Span(f"{narrator.label(n):>{gutter}} " if gutter else "", "frame")
    branch = [Span("╰ ", "frame")] if told.follows else []
    indent = Span(" " * (len(number.text) + 2 * told.follows))
    body = min(width, LONGEST_LINE) - len(indent.text)
    lines: list[Row] = []
    for line in told.lines:
        if line.kind == "aside" and lines and rows.width_of([*lines[-1], *line.row]) + 2 <= body:
            lines[-1] = [*lines[-1], Span("  "), *line.row]
        else:
            lines += _laid_out(line, body)
    return [[number, *branch, *row] if at == 0 else [indent, *row] for at, row in enumerate(lines or [[]])]


def _laid_out(line: Line, width: int) -> list[Row]:
    if line.kind == "brief":
        return [rows.apart(line.row, line.outcome, width)]
    if line.shorter and rows.width_of(line.row) > width:
        return rows.wrap(line.shorter, width)
    *lines, last = rows.wrap([*line.row, Span(" ")] if line.kind == "heading" else line.row, width)
    if line.kind == "heading":
        return [*lines, rows.apart(last, [], width, Span("─", "frame"))]
    if not line.outcome:
        return [*lines, last]
    badge = [Span(f" {span.text} ", span.tone) for span in line.outcome]
    fits = rows.width_of([*last, *badge]) < width
    return [*lines, *([] if fits else [last]), rows.apart(last if fits else [], badge, width)]
