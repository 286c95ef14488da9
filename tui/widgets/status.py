"""The two rows above the prompt: a notice, or what the line would do."""

from fractions import Fraction

from textual.reactive import reactive

from rules.core.display import Row, Span, Tone, spaced
from rules.core.text import capital
from rules.core.wording import Voice
from rules.prompt.forecast import Forecast
from tui.widgets import rows
from tui.widgets.drawn import Drawn

ROWS = 2


class Status(Drawn):
    """Shows a notice if there is one, or else a forecast, with a hint at the right if that fits."""

    notice: reactive[Row] = reactive(list)
    forecast: reactive[tuple[Forecast, Voice] | None] = reactive(None)
    hint = reactive("")
    aside: reactive[list[Row]] = reactive(list)
    """A monster's secrets, or what the players would be shown, in rows of their own above the rest."""

    def watch_aside(self, aside: list[Row]) -> None:
        self.styles.height = ROWS + len(aside)

    def draw(self, width: int, height: int) -> list[Row]:
        return [*self.aside, *self._outlook(width, ROWS)]

    def _outlook(self, width: int, height: int) -> list[Row]:
        forecast = None if self.notice else self.forecast
        lines = forecast_rows(*forecast, width) if forecast else rows.wrap(self.notice, width)
        lines = [*[[]] * (height - len(lines)), *rows.clipped(lines, height)]
        roomy = (y for y in reversed(range(height)) if rows.width_of(lines[y]) + len(self.hint) + 2 <= width)
        if self.hint and (y := next(roomy, None)) is not None:
            lines[y] = rows.apart(lines[y], [Span(self.hint, "quiet")], width)
        return lines


def forecast_rows(forecast: Forecast, say: Voice, width: int) -> list[Row]:
    """The odds on one line; costs and dangers on another."""
    tones: tuple[Tone, ...] = ("good", "warn", "danger") if len(forecast.odds) > 2 else ("good", "danger")
    if forecast.result:
        tones = tuple("picked" if key == forecast.result else "quiet" for key in forecast.odds)
    shares = zip(forecast.odds.items(), tones, strict=False)
    chances = [[Span(f"{say(key)} {percent(share)} %", tone)] for (key, share), tone in shares]
    formula = [Span(capital(say.say(forecast.formula)))] if forecast.formula else []
    dangers = [[Span("! " + capital(say.say(danger)), "danger")] for danger in forecast.dangers]
    costs = [[Span(say.say(cost), "warn")] for cost in forecast.costs]
    odds, price = spaced([formula, *chances], "   "), spaced([*dangers, *costs], " · ")
    if rows.width_of(odds) > width:
        odds, price = spaced(chances, "   "), spaced([*dangers, formula, *costs], " · ")
    return [row for row in (odds, price) if row]


def percent(share: Fraction) -> str:
    """Exact: a whole number where it is one."""
    return f"{float(share * 100):.2f}".rstrip("0").rstrip(".")
