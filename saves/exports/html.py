"""The chronicle as one page that needs nothing else: no script, font or picture."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from rules.core.display import Row, Span
from saves.exports.blocks import (
    Block,
    Cast,
    Chart,
    Chronicle,
    Course,
    Heading,
    Mechanics,
    Point,
    Points,
    Prose,
    SheetBlock,
    Speech,
)

MOST_CONTENTS = 40

PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<header>{header}</header>
<main>
{main}
</main>
<footer>{credits}</footer>
</body>
</html>
"""


def render(chronicle: Chronicle) -> str:
    header = (
        _text("p", chronicle.games, "label")
        + _text("h1", chronicle.title)
        + _text("p", chronicle.scope, "scope")
        + _text("p", chronicle.warning, "warning")
        + _contents(chronicle)
    )
    return PAGE.format(
        language=chronicle.language,
        title=escape(chronicle.title),
        style=Path(__file__).with_name("page.css").read_text(encoding="utf-8"),
        header=header,
        main="\n".join(map(_block, chronicle.blocks)),
        credits=escape(chronicle.credits),
    )


def _tag(tag: str, inner: str, classes: str = "") -> str:
    opening = f'{tag} class="{classes.strip()}"' if classes.strip() else tag
    return f"<{opening}>{inner}</{tag}>" if inner else ""


def _text(tag: str, text: str, classes: str = "") -> str:
    return _tag(tag, escape(text), classes)


def _spans(spans: Iterable[Span], between: str = "") -> str:
    return between.join(_text("s" if span.tone == "spent" else "span", span.text, span.tone) for span in spans)


def _rows(rows: Iterable[Row]) -> str:
    return _tag("p", " ".join(_tag("span", _spans(row)) for row in rows))


def _contents(chronicle: Chronicle) -> str:
    headings = [block for block in chronicle.blocks if isinstance(block, Heading) and block.anchor]
    if len(headings) > MOST_CONTENTS:
        headings = [heading for heading in headings if heading.level == 2]
    links = "".join(f'<a class="to-{one.level}" href="#{one.anchor}">{escape(one.title)}</a> ' for one in headings)
    return f'<nav aria-label="{escape(chronicle.contents)}">{links}</nav>' if len(headings) > 2 else ""


def _block(block: Block) -> str:
    match block:
        case Heading():
            anchor = f' id="{block.anchor}"' if block.anchor else ""
            parts = (_text("span", block.label, "label"), escape(block.title), _text("small", block.aside))
            return f"<h{block.level}{anchor}>{' '.join(filter(None, parts))}</h{block.level}>"
        case Prose():
            return _tag("p", _secret(block.secret) + escape(block.text), "prose secret" if block.secret else "prose")
        case Speech():
            cue = _tag("p", _secret(block.secret) + escape(block.cue), "cue")
            return _tag("blockquote", cue + "".join(_text("p", paragraph) for paragraph in block.paragraphs))
        case Mechanics():
            parts = (_secret(block.secret), escape(block.sentence), _text("span", block.effects, "effects"))
            return _tag("p", " ".join(filter(None, parts)), "dice grave" if block.grave else "dice")
        case Points():
            return _tag("ul", "".join(map(_point, block.points)))
        case Cast():
            return _tag("div", "\n".join(map(_sheet, block.sheets)), "cast")
        case Chart():
            return _chart(block)


def _secret(word: str) -> str:
    return _text("mark", word) + " " if word else ""


def _point(point: Point) -> str:
    return _tag("li", " ".join(filter(None, (_text("b", point.who), escape(point.text), _text("i", point.note)))))


def _sheet(sheet: SheetBlock) -> str:
    return _tag(
        "article",
        _text("h3", sheet.name)
        + _text("p", sheet.about, "about")
        + _tag("div", _rows(sheet.counters) + _rows(sheet.status), "counters")
        + _tag("dl", "".join(_text("dt", line.label) + _tag("dd", _spans(line.values, ", ")) for line in sheet.lines))
        + _tag("p", " ".join(_text("span", score) for pair in sheet.pairs for score in pair), "scores"),
    )


def _chart(chart: Chart) -> str:
    """The drawings stretch to any width, so the words stay outside them and keep their size on a phone."""
    rules = "".join(f"M{mark.place * 1000:.0f} 0v100" for mark in chart.marks)
    ticks = "".join(f'<span style="left:{mark.place:.1%}">{mark.number}</span>' for mark in chart.marks)
    lanes = "".join(_lane(course, rules) for course in chart.courses)
    axis = _tag("div", ticks, "ticks") + _text("figcaption", chart.axis, "label") if ticks else ""
    return _tag("figure", lanes + axis)


def _lane(course: Course, rules: str) -> str:
    values, top = course.values, max(*course.values, 1)
    heights = [round(100 - 92 * value / top) for value in values]
    changes = (step for step in range(1, len(values)) if heights[step] != heights[step - 1])
    line = (
        f"M0 {heights[0]}" + "".join(f"H{1000 * step / len(values):.0f}V{heights[step]}" for step in changes) + "H1000"
    )
    drawing = (
        f'<svg viewBox="0 0 1000 100" preserveAspectRatio="none" role="img" '
        f'aria-label="{escape(course.title)}: {escape(course.caption)}">'
        f'<path class="area" d="{line}V100H0Z"/><path class="rules" d="M0 100h1000{rules}"/>'
        f'<path class="line" d="{line}"/></svg>'
    )
    return _tag("div", _tag("p", f"{_text('b', course.title)} {escape(course.caption)}") + drawing, "lane")
