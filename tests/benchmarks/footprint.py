"""Memory and idle time, as Linux counts them."""

import os
import re
import time
from pathlib import Path

from tests.benchmarks.bench import PROMPT
from tests.benchmarks.games import CAMPAIGN, HUGE
from tests.benchmarks.playing import LINES
from tests.benchmarks.report import Row
from tests.benchmarks.stopwatch import press
from tests.benchmarks.striking import strike_early
from tests.terminal import CTRL_R, ENTER

IDLE_SECONDS = 8


def peak_megabytes(app):
    status = Path(f"/proc/{app.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


def busy_seconds(app):
    user, system = Path(f"/proc/{app.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def memory(bench):
    for entries, limit in ((CAMPAIGN, 120), (HUGE, 400)):
        with bench.app(entries) as (app, _):
            opened = peak_megabytes(app)
            press(app, ENTER.join([*LINES, ""]), lambda text: PROMPT in text, quiet=0.25)
            strike_early(app)
            press(app, CTRL_R, lambda text: "go to:" in text)
            peak = peak_megabytes(app)
        yield Row(
            f"Peak memory, {entries:,}", f"{limit} MB", f"{peak:.0f} MB", f"{opened:.0f} MB on opening", peak <= limit
        )


def idle(bench):
    with bench.app() as (bare, _), bench.app(CAMPAIGN) as (app, _):
        before, began = [busy_seconds(app), busy_seconds(bare)], time.perf_counter()
        while (elapsed := time.perf_counter() - began) < IDLE_SECONDS:
            app.read(0.1)
            bare.read(0.1)
        ours, theirs = ((busy_seconds(one) - then) / elapsed for one, then in zip((app, bare), before, strict=True))
    yield Row("Idle, 5,000", "2 % of a core", f"{ours * 100:.1f} %", f"the bare app: {theirs * 100:.1f} %", ours < 0.02)
