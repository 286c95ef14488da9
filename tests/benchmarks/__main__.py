"""Prints the table of docs/performance.md."""

import argparse
import tempfile
from pathlib import Path

from tests.benchmarks import footprint, notebooks, playing, report, sharing, starting, striking, whole_game
from tests.benchmarks.bench import Bench
from tests.benchmarks.games import EVENING

MEASURES = {
    measure.__name__: measure
    for measure in (
        *(
            starting.start,
            starting.opening,
            playing.keys,
            playing.crowd,
            playing.enter,
            playing.replay,
            striking.strike,
        ),
        *(
            whole_game.screens,
            whole_game.frames,
            whole_game.search,
            whole_game.following,
            whole_game.export,
            whole_game.unsettled,
        ),
        *(sharing.sharing, notebooks.notebook, starting.show, starting.library, footprint.memory, footprint.idle),
    )
}


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, metavar="NAME", help=", ".join(MEASURES))
    names = parser.parse_args().only or MEASURES
    with tempfile.TemporaryDirectory(prefix="pavor-") as folder:
        bench = Bench(Path(folder))
        for entries in (None, EVENING):  # Compiles the bytecode and fills the system's file cache.
            bench.start(entries)
        print(report.HEADING)
        for name in dict.fromkeys(names):
            for row in MEASURES[name](bench):
                print(row, flush=True)


main()
