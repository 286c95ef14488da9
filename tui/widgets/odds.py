"""What the line would do, for the two rows above the prompt."""

from fractions import Fraction

from rules.core.display import Row, Span, Tone
from rules.core.text import capital
from rules.core.wording import Voice
from rules.prompt.forecast import Forecast
from tui import rows


def forecast_rows(forecast: Forecast, say: Voice, width: int) -> list[Row]:
    """The odds on one line; costs and dangers on another."""
    tones: tuple[Tone, ...] = ("good", "warn", "danger") if len(forecast.odds) > 2 else ("good", "danger")
    chances = [
        [
            Span(
                f"{say(key)} {percent(share)} %",
                "picked" if key == forecast.result else "quiet" if forecast.result else tone,
            )
        ]
        for (key, share), tone in zip(forecast.odds.items(), tones, strict=False)
    ]
    formula = [Span(capital(say.say(forecast.formula)))] if forecast.formula else []
    dangers = [[Span("! " + capital(say.say(danger)), "danger")] for danger in forecast.dangers]
    costs = [[Span(say.say(cost), "warn")] for cost in forecast.costs]
    odds, price = rows.spaced([formula, *chances], "   "), rows.spaced([*dangers, *costs], " · ")
    if rows.width_of(odds) > width:
        odds, price = rows.spaced(chances, "   "), rows.spaced([*dangers, formula, *costs], " · ")
    return [row for row in (odds, price) if row]


def percent(share: Fraction) -> str:
    """Exact: a whole number where it is one."""
    return f"{float(share * 100):.2f}".rstrip("0").rstrip(".")
