"""What goes through a whole game: the other screens, a search, an export, and a game with every item left open."""

import subprocess
import time
from statistics import median

from tests.benchmarks import stopwatch
from tests.benchmarks.footprint import peak_megabytes
from tests.benchmarks.games import EVENING, HUGE
from tests.benchmarks.playing import at_rest, race_of
from tests.benchmarks.report import Row, ms, ratio
from tests.benchmarks.starting import in_turn
from tests.benchmarks.stopwatch import press
from tests.benchmarks.striking import FROZEN
from tests.terminal import CTRL_C, CTRL_F, CTRL_P, CTRL_R, CTRL_T, ENTER, ESCAPE, F1, PAVOR, ROOT, Terminal

SCREENS = {
    "the help": ("", F1, "First steps", ESCAPE),
    "a dialog": ("sheet vera", ENTER, "Edit the sheet", ESCAPE),
    "the form": ("edit vera", ENTER, "Vera's sheet", ESCAPE),
    "the story": ("", CTRL_T, "(said aloud)", ESCAPE),
    "the replay": ("", CTRL_R, "go to:", ESCAPE),
    "the players' view": ("", CTRL_P, "players' view", CTRL_P),
}
"""The line typed first, the key that is timed, what then shows, and the key that goes back."""


def screens(bench):
    with race_of(bench, (EVENING,)) as race:
        for what, (line, key, shown, back) in SCREENS.items():
            for _ in range(5):
                for entries, app in race.turns():
                    if line:
                        press(app, line, lambda text, line=line: f"› {line}" in text)
                    race.time(what, entries, key, lambda text, shown=shown: shown in text, quiet=0.2)
                    press(app, back, at_rest, quiet=0.2)
            yield race.against_the_bare_key(what, 25)._replace(what=f"Opening {what}, 300")


def frames(bench):
    """Keys are sent meanwhile, so that a screen which lives always has something to paint."""
    for what, echo in (("the players' view", "•"), ("the story", "e")):
        _, key, shown, _ = SCREENS[what]
        gaps = []
        for _ in range(3):
            with bench.app(HUGE) as (app, _):
                gaps.append(stopwatch.longest_wait(app, key, "Reading the game", shown, echo))
        yield Row(
            f"Opening {what}, 50,000: longest wait",
            ms(FROZEN),
            ms(max(gaps)),
            ", ".join(map(ms, gaps)),
            max(gaps) < FROZEN,
        )


def search(bench):
    first, typing, bare_keys = [], [], []
    for _ in range(3):
        with race_of(bench, (HUGE,)) as race:
            ((_, app),) = race.turns()
            press(app, CTRL_F, lambda text: "› search" in text)
            first.append(stopwatch.time_to(app, "lamp", "so far…"))
            typing += [
                stopwatch.time_to(app, " goes out"[n], f"› search {'lamp goes out'[: n + 5]}") for n in (0, 1, 2, 3, 4)
            ][1:]
            press(app, CTRL_C, at_rest)
            for _ in range(5):
                race.turns()
            bare_keys.append(race.bare_key)
    yield ratio("A first search of 50,000, to the newest hits", 25, "a bare key", median(first), median(bare_keys))
    yield ratio("A key while that search runs", 4, "a bare key", median(typing), median(bare_keys))


def following(bench):
    def latency(entries):
        path = bench.copy(entries)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        with (
            Terminal(*PAVOR, "watch", path, env=bench.env) as watch,
            subprocess.Popen((*PAVOR, "do", path), env=bench.env, cwd=ROOT, **pipes) as do,
        ):
            stopwatch.start(watch, lambda text: "live" in text)
            samples = []
            for n in range(41):
                time.sleep(0.1 + n / 1000)  # Spread over the interval at which the file is polled.
                do.stdin.write(f"note : Knock {n}.\n")
                do.stdout.readline()
                samples.append(stopwatch.time_to(watch, "", f"Knock {n}."))
            do.stdin.close()
        return median(samples[1:])

    yield ratio("A new entry reaches `watch`, 50,000", 1.5, "300", latency(HUGE), latency(EVENING))
    with race_of(bench, (EVENING, HUGE)) as race:
        for n in range(8):
            for entries, app in race.turns():
                press(app, f"note : Knock {n}.{ENTER}", lambda text: at_rest(text), quiet=0.2)
                race.time("view" if n else "first", entries, CTRL_P, lambda text: "players' view" in text, quiet=0.2)
                press(app, CTRL_P, at_rest, quiet=0.2)
        yield ratio(
            "A new entry reaches the players' view, 50,000",
            1.5,
            "300",
            race.median("view", HUGE),
            race.median("view", EVENING),
        )


def export(bench):
    path = bench.copy(HUGE)

    def written(subcommand):
        began = time.perf_counter()
        subprocess.run((*PAVOR, subcommand, path), env=bench.env, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - began

    timings = (lambda: written("export"), lambda: written("recap"), lambda: bench.start(HUGE).painted)
    exported, recapped, opened = in_turn(*timings, rounds=5)
    yield ratio("`pavor export`, 50,000", 2.5, "opening it", exported, opened)
    yield ratio("`pavor recap`, 50,000", 1.5, "opening it", recapped, opened)


def unsettled(bench):
    def opened(settles):
        with bench.app(HUGE, settles) as (app, film):
            return film.painted, peak_megabytes(app)

    left, settled = (
        [median(one) for one in zip(*runs, strict=True)]
        for runs in zip(*((opened(False), opened(True)) for _ in range(5)), strict=True)
    )
    yield ratio("Opening 50,000 with every item left open", 1.5, "a settled game", left[0], settled[0])
    share = left[1] / settled[1]
    yield Row(
        "Its memory", "1.5× a settled game", f"{share:.2f}×", f"{left[1]:.0f} MB / {settled[1]:.0f} MB", share <= 1.5
    )
