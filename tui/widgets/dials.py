"""The table's dials: one that looks like a die, and one that shows its course."""

from rules.core.display import Dial, Row, Span, Tone
from tui import rows
from tui.view import View
from tui.widgets.canvas import Panel, lit

LEVELS: tuple[Tone, ...] = ("strong", "warn", "warn", "danger")
PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
}
BARS = "▁▂▃▄▅▆▇█"


def bar(value: int, top: int) -> str:
    return BARS[min(len(BARS) - 1, value * len(BARS) // (top + 1))]


class DialPanel(Panel):
    def __init__(self, dial: Dial) -> None:
        super().__init__()
        self._name_of_dial = dial.name

    def dial(self, view: View) -> Dial:
        return next(dial for dial in view.narrator.dials(view.table) if dial.name == self._name_of_dial)

    def subject(self) -> object:
        return self.view and self.dial(self.view)


class Die(DialPanel):
    def draw_view(self, view: View, width: int, height: int) -> list[Row]:
        dial = self.dial(view)
        tone = LEVELS[dial.level]
        pips = [lit([Span(line, tone, dial.name)], 0, view) for line in PIPS[dial.value]]
        edge: Tone = "accent" if self.active else "quiet" if tone == "strong" else tone
        die = rows.framed(pips, 9, 5, [], edge, heavy=self.active)
        words = [[], [Span(f"{dial.title} {dial.value}", tone)], [Span(dial.caption, "quiet")], *dial.notes, []]
        words = words[1:] if len(dial.notes) > 1 and width < 30 else [*words[:3], rows.spaced(dial.notes, " "), []]
        return [
            [*face, Span(" "), *rows.cut(lit(text, 0, view), width - 10)]
            for face, text in zip(die, words, strict=False)
        ]


class Gauge(DialPanel):
    def draw_view(self, view: View, width: int, height: int) -> list[Row]:
        dial = self.dial(view)
        self.dread, tone = dial.level, LEVELS[dial.level]
        course = view.course(dial, width - 9)
        top = max(15, *course)
        number = lit([Span(f"{dial.value:>2}", tone, dial.name)], 0, view)
        trend = "" if len(course) < 2 else "↑" if course[-1] > course[-2] else "↓"
        chart = [Span("".join(bar(value, top) for value in course[:-1]), "quiet"), Span(bar(course[-1], top), tone)]
        lines = [[*number, Span(f"{trend:<2}", "quiet"), *chart], [Span(dial.advice, "quiet")]]
        return self.box(
            lines, [Span(dial.title, "strong")], tone if dial.level > 1 else "frame", [Span(dial.caption, tone)]
        )


SHAPES = {"die": Die, "gauge": Gauge}
