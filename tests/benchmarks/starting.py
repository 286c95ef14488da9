"""From the start of the process to a full screen, or to the answer."""

import re
import shutil
import subprocess
import time
from statistics import median

from tests.benchmarks import stopwatch
from tests.benchmarks.games import CAMPAIGN, EVENING, HUGE, TITLE
from tests.benchmarks.report import Row, ratio
from tests.terminal import PAVOR, ROOT, Terminal

ROUNDS = 7
CAMPAIGNS = 100


def in_turn(*timings, rounds=ROUNDS):
    """The median of each timing. They take turns, so that a busy moment weighs on all alike."""
    samples = [[timing() for timing in timings] for _ in range(rounds)]
    return map(median, zip(*samples, strict=True))


def start(bench):
    bare, evening, campaign = in_turn(*(lambda n=n: bench.start(n).painted for n in (None, EVENING, CAMPAIGN)))
    yield ratio("Start to a full first frame, 300", 1.6, "the bare app", evening, bare)
    yield ratio("Start to a full first frame, 5,000", 2.1, "the bare app", campaign, bare)


def opening(bench):
    steps = []

    def behind_a_bar():
        film = bench.start(HUGE)
        steps.append(len({share for frame in film for share in re.findall(r"[━╸╺] +(\d+)%", frame.text)}))
        return film.painted

    timings = (lambda n=n: bench.start(n).painted for n in (0, CAMPAIGN))
    empty, campaign, huge = in_turn(*timings, behind_a_bar, rounds=11)
    yield ratio("Opening 50,000", 11, "5,000", huge - empty, campaign - empty)
    yield Row("Its progress bar", "moves", f"{min(steps)} steps", "the fewest in any opening", min(steps) > 1)


def show(bench):
    command = (*PAVOR, "show", bench.copy(EVENING), "--json")

    def answer():
        began = time.perf_counter()
        subprocess.run(command, env=bench.env, cwd=ROOT, check=True, stdout=subprocess.PIPE)
        return time.perf_counter() - began

    bare, shown = in_turn(lambda: bench.start().painted, answer)
    yield ratio("`pavor show --json`, 300", 0.5, "the bare app's start", shown, bare)


def library(bench):
    campaign, shelf = bench.copy(CAMPAIGN), bench.folder / "full" / "games"
    shelf.mkdir(parents=True)
    for n in range(CAMPAIGNS):
        (shelf / f"Unread {n}.toml").hardlink_to(campaign)

    def film(home, until):
        with Terminal(*PAVOR, env=bench.env | {"PAVOR_HOME": str(bench.folder / home)}) as terminal:
            return stopwatch.start(terminal, until)

    def empty():
        return film("empty", lambda text: "type to find" in text).painted

    def known():
        # A game is listed by its file's name until it has been read.
        return film("full", lambda text: TITLE in text and "│ Unread" not in text).painted

    def never_read():
        shutil.rmtree(shelf.with_name("summaries"), ignore_errors=True)
        return film("full", lambda text: "type to find" in text).first("type to find")

    known()
    none, many = in_turn(empty, known, rounds=5)
    yield ratio("The library with 100 campaigns", 1.5, "the empty one", many, none)
    none, many = in_turn(empty, never_read, rounds=3)
    yield ratio("The same, never read before, to its list of names", 1.5, "the empty one", many, none)
