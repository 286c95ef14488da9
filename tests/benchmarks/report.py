"""The table of results."""

from typing import NamedTuple


class Row(NamedTuple):
    what: str
    target: str
    measured: str
    figures: str
    met: bool

    def __str__(self):
        return f"| {' | '.join(self[:4])} | {'met' if self.met else '**missed**'} |"


HEADING = "| | Target | Measured | Figures | |\n|---|---|---|---|---|"


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def ratio(what, limit, of, seconds, baseline):
    figures = f"{ms(seconds)} / {ms(baseline)}"
    return Row(what, f"{limit:g}× {of}", f"{seconds / baseline:.2f}×", figures, seconds <= limit * baseline)
