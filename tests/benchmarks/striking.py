"""Striking the game's first roll: the preview, then the correction itself."""

from statistics import median

from tests.benchmarks.bench import PROMPT
from tests.benchmarks.games import CAMPAIGN, EARLY_ROLL, HUGE
from tests.benchmarks.report import Row, ms, ratio
from tests.benchmarks.stopwatch import press
from tests.terminal import ENTER

FROZEN = 0.25
"""Seconds. The spinner turns every 0.1, so a longer gap than this is seen as a stop."""
LINEAR = 1.25 * HUGE / CAMPAIGN
WORKING, ASKING = "Going through", "Leave it as it is"


def strike_early(app):
    line = f"strike {EARLY_ROLL} force"
    press(app, line, lambda text: f"› {line}" in text)
    # A long quiet, so that no drawing here can be mistaken for a gap there.
    preview = press(app, ENTER, lambda text: ASKING in text, quiet=0.7)
    return preview, press(app, ENTER, lambda text: PROMPT in text and WORKING not in text, quiet=0.7)


def films(bench, entries):
    with bench.app(entries) as (app, _):
        return strike_early(app)


def strike(bench):
    campaigns, huge = zip(*((films(bench, CAMPAIGN), films(bench, HUGE)) for _ in range(3)), strict=True)
    long, short = (median(asked.painted + done.painted for asked, done in runs) for runs in (huge, campaigns))
    yield ratio("Striking entry 2 of 50,000, preview included", LINEAR, "5,000", long, short)
    gaps = [max(film.longest_gap for film in run) for run in huge]
    yield Row("Its longest gap between frames", ms(FROZEN), ms(max(gaps)), ", ".join(map(ms, gaps)), max(gaps) < FROZEN)
