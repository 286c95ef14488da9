"""Laying rows of spans out in terminal cells. Text is never markup here, so nothing needs escaping."""

import re
from collections.abc import Iterable

from rich.cells import cell_len, chop_cells, set_cell_size

from rules.core.display import Row, Span, Tone
from rules.core.display import spaced as spaced


def width_of(row: Row) -> int:
    return sum(cell_len(span.text) for span in row)


def cut(row: Row, width: int) -> Row:
    """At most so wide, with an ellipsis where it was cut."""
    if width_of(row) <= width:
        return row
    kept, room = [], width - 1
    for span in row:
        size = cell_len(span.text)
        if size > room:
            kept.append(Span(set_cell_size(span.text, max(0, room)) + "…" * (width > 0), span.tone, span.fact))
            break
        kept.append(span)
        room -= size
    return kept


def fit(row: Row, width: int) -> Row:
    """Exactly so wide."""
    row = cut(row, width)
    return [*row, Span(" " * (width - width_of(row)))]


def apart(left: Row, right: Row, width: int, fill: Span | None = None) -> Row:
    """One at each end. The left gives way."""
    right = cut(right, width)
    left = cut(left, max(0, width - width_of(right) - bool(right and not fill)))
    fill = fill or Span(" ")
    return [*left, Span(fill.text * (width - width_of(left) - width_of(right)), fill.tone), *right]


def centred(row: Row, width: int) -> Row:
    return [Span(" " * max(0, (width - width_of(row)) // 2)), *row]


def toned(row: Row, tone: Tone) -> Row:
    return [Span(span.text, tone) for span in row]


def wrap(row: Row, width: int, hang: int = 0) -> list[Row]:
    """Breaks at spaces. Later lines are indented by `hang`."""
    if width_of(row) <= width:
        return [row]
    hang = min(hang, width // 2)
    lines: list[Row] = [[]]
    used = 0
    for span in row:
        for word in re.findall(r" +|[^ ]+", span.text):
            for piece in chop_cells(word, max(2, width - hang)) if cell_len(word) > width - hang else [word]:
                size = cell_len(piece)
                if used + size > width:
                    lines.append([Span(" " * hang)])
                    used = hang
                    if piece.isspace():
                        continue
                last = lines[-1][-1] if lines[-1] else None
                if last and last.tone == span.tone:
                    lines[-1][-1] = Span(last.text + piece, span.tone)
                else:
                    lines[-1].append(Span(piece, span.tone))
                used += size
    return lines


def framed(
    rows: list[Row],
    width: int,
    height: int,
    title: Row,
    tone: Tone = "frame",
    corner: Row | None = None,
    heavy: bool = False,
) -> list[Row]:
    """The rows in a box of exactly this size, with a title and a `corner` note on its top edge."""
    top_left, top_right, low_left, low_right, across, down = "┏┓┗┛━┃" if heavy else "╭╮╰╯─│"
    note = [Span(" "), *corner, Span(" ")] if corner else []
    heading = [Span(" "), *cut(title, max(1, width - 4 - width_of(note))), Span(" ")] if title else []
    inside = [*rows, *[[]] * height][: max(0, height - 2)]
    return [
        [Span(top_left, tone), *apart(heading, note, width - 2, Span(across, tone)), Span(top_right, tone)],
        *([Span(down, tone), Span(" "), *fit(row, width - 4), Span(" "), Span(down, tone)] for row in inside),
        [Span(low_left + across * (width - 2) + low_right, tone)],
    ]


def captioned(edge: Row, caption: Row, width: int) -> Row:
    """The bottom edge of a box, with a caption in it."""
    line, tone = edge[0].text, edge[0].tone
    return [Span(line[: width - width_of(caption) - 3] + " ", tone), *caption, Span(" " + line[-1], tone)]


def clipped(lines: list[Row], most: int) -> list[Row]:
    """At most so many lines. The last takes on the rest, to be cut with an ellipsis."""
    return lines if len(lines) <= most else [*lines[: most - 1], spaced(lines[most - 1 :], "")]


def window(count: int, cursor: int, size: int) -> range:
    """The part of a list to show so that the cursor is in it, with a row of look-ahead."""
    start = max(0, min(cursor - size + 1 + (size > 2), count - size))
    return range(start, min(count, start + size))


def paragraphs(body: Iterable[Row], width: int) -> list[Row]:
    """Wraps each row. One that opens with a quiet label hangs from it."""
    return [
        line
        for row in body
        for line in wrap(row, width, width_of(row[:1]) if row[1:] and row[0].tone == "quiet" else 0)
    ]
