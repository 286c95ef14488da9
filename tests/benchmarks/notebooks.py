"""An evening with a long notebook, and with one ten times as long."""

import time
from statistics import median

from saves.notebook import file
from tests.benchmarks.games import EVENING
from tests.benchmarks.playing import Race, at_rest
from tests.benchmarks.report import ratio
from tests.benchmarks.stopwatch import press
from tests.terminal import CTRL_C

LONG, LONGER = 200_000, 2_000_000
CTRL_O, DOWN = "\x0f", "\x1b[B"


def notebook(bench):
    starts = [(bench.start().painted, bench.start(EVENING, LONG).painted) for _ in range(7)]
    bare, ours = map(median, zip(*starts, strict=True))
    yield ratio("Start, 300, with a notebook of 200 kB", 1.6, "the bare app", ours, bare)
    with bench.app() as (bare, _), bench.app(EVENING, notebook=LONG) as (app, _):
        race = Race(bare, {EVENING: app})
        press(app, "x", lambda text: "Footprints" in text, quiet=0.5)
        press(app, CTRL_C, at_rest)
        for line, key in [("show ", "s"), ("show sluic", "e"), ("scene : ", "d"), ("risk ", "v")] * 3:
            race.turns()
            press(app, line, lambda text, line=line: f"› {line}" in text)
            race.time("A key, with that notebook", EVENING, key)
            press(app, CTRL_C, at_rest)
        for _ in range(5):
            race.turns()
            race.time("Opening that notebook", EVENING, CTRL_O, lambda text: "search the notebook" in text)
            for _ in range(3):
                race.time("Opening a section of it", EVENING, DOWN)
            press(app, CTRL_O, at_rest)
        yield race.against_the_bare_key("A key, with that notebook", 4)
        yield race.against_the_bare_key("Opening that notebook", 25)
        yield race.against_the_bare_key("Opening a section of it", 25)
    bench.copy(0, notebook=LONGER)
    times = [[_reading(bench.folder / f"{size}.md") for size in (LONGER, LONG)] for _ in range(3)]
    yield ratio("Reading a notebook of 2 MB", 12, "200 kB", *map(median, zip(*times, strict=True)))


def _reading(path):
    began = time.perf_counter()
    file.load(path)
    return time.perf_counter() - began
