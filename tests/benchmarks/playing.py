"""From a key to its paint. The bare app and a game of each size are open side by side, and take turns."""

from collections import defaultdict
from contextlib import ExitStack, contextmanager
from statistics import median

from tests.benchmarks.bench import PROMPT
from tests.benchmarks.games import CROWD, EVENING, HUGE, SIZES
from tests.benchmarks.report import ratio
from tests.benchmarks.stopwatch import press
from tests.terminal import CTRL_C, CTRL_R, CTRL_Z, ENTER

RIGHT, LEFT, BACKSPACE = "\x1b[C", "\x1b[D", "\x7f"
KEYS = {
    "A key that opens the menu": [("", "r"), ("", "t"), ("", "h")],
    "A key that narrows the menu": [("r", "e"), ("s", "t"), ("check vera ", "p")],
    "A key that brings the odds of one die": [("risk ", "v"), ("horror ", "v"), ("horror vera boos", "t")],
    "A key that brings the odds of two dice": [("check vera ", "i"), ("check vera ", "e"), ("check vera ", "o")],
    "A key of prose": [("note : The lam", "p"), ("note : Nadie recuerd", "a"), ("scene : The cella", "r")],
}
"""What is already on the line, and the key that is timed."""
CROWDED_KEYS = {
    "A key that lists 100 names": [("risk", " "), ("horror", " "), ("check", " ")],
    "A key that narrows 100 names": [("risk ", "d"), ("check ", "i"), ("horror ", "g")],
    "A key that brings the odds of a free line, among 100 names": [
        ("vera escapa", "r"),
        ("tirada de riesgo de ana gi", "l"),
        ("bea cano attac", "k"),
    ],
    "A key of prose with no colon, among 100 names": [
        ("note the lamp goes ou", "t"),
        ("riesgo vera con trasfondo 4 8 salta la vall", "a"),
        ("They go down to the cella", "r"),
    ],
}
LINES = ("risk vera 7", "trueque vera spread", "check vera escape 8 9", "horror vera 9", "note : The lamp goes out")


class Race:
    def __init__(self, bare, apps):
        self._bare, self._apps = bare, apps
        self._samples = defaultdict(list)

    def turns(self):
        """Times a bare key, then gives each game its turn."""
        self._samples["bare"].append(press(self._bare, "a").painted)
        press(self._bare, BACKSPACE)
        return self._apps.items()

    def time(self, what, entries, key, until=lambda text: True, **quiet):
        self._samples[what, entries].append(press(self._apps[entries], key, until, **quiet).painted)

    def median(self, what, entries):
        return median(self._samples[what, entries])

    @property
    def bare_key(self):
        return median(self._samples["bare"])

    def against_the_bare_key(self, what, limit):
        seconds, entries = max((median(self._samples[what, n]), n) for n in self._apps)
        return ratio(f"{what} (worst: {entries:,})", limit, "a bare key", seconds, self.bare_key)

    def against_both(self, what):
        yield self.against_the_bare_key(what, 6)
        yield ratio(f"{what}, 50,000", 1.25, "300", *(median(self._samples[what, n]) for n in (HUGE, EVENING)))


@contextmanager
def race_of(bench, sizes):
    with ExitStack() as stack:
        bare, *apps = (stack.enter_context(bench.app(entries))[0] for entries in (None, *sizes))
        yield Race(bare, dict(zip(sizes, apps, strict=True)))


def at_rest(text):
    return PROMPT in text


def keys(bench):
    return _keys(bench, (EVENING, HUGE), KEYS)


def crowd(bench):
    return _keys(bench, (CROWD,), CROWDED_KEYS)


def _keys(bench, sizes, rows):
    with race_of(bench, sizes) as race:
        for what, cases in rows.items():
            for line, key in cases * 2:
                for entries, app in race.turns():
                    if line:
                        press(app, line, lambda text, line=line: f"› {line}" in text)
                    race.time(what, entries, key, lambda text, odds="odds" in what: "%" in text or not odds)
                    press(app, CTRL_C, at_rest)
            yield race.against_the_bare_key(what, 4)


def enter(bench):
    with race_of(bench, SIZES) as race:
        for _ in range(2):
            for line in LINES:
                for entries, app in race.turns():
                    press(app, line, lambda text, line=line: f"› {line}" in text)
                    race.time("Enter to the synced result", entries, ENTER, at_rest)
            for _ in LINES:
                for entries, _ in race.turns():
                    race.time("Undo", entries, CTRL_Z)
        yield from race.against_both("Enter to the synced result")
        yield from race.against_both("Undo")


def replay(bench):
    with race_of(bench, SIZES) as race:
        for _, app in race.turns():
            press(app, CTRL_R, lambda text: "go to:" in text, quiet=0.25)
        for tenths in (5, 2, 8, 3, 9, 1, 7, 4):
            for entries, app in race.turns():
                press(app, target := str(entries * tenths // 10), lambda text, n=target: f"› {n}" in text)
                race.time("A replay jump", entries, ENTER, lambda text: "go to:" in text)
                for key in (RIGHT, LEFT):
                    race.time("A replay step", entries, key)
        yield from race.against_both("A replay step")
        yield from race.against_both("A replay jump")
