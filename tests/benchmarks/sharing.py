"""A shared game with twenty pages open, each read by a socket on loopback."""

import re
import selectors
import socket
import time
from contextlib import ExitStack
from statistics import median
from urllib.parse import urlsplit

from tests.benchmarks.games import EVENING, HUGE
from tests.benchmarks.playing import LINES, Race, at_rest
from tests.benchmarks.report import ratio
from tests.benchmarks.stopwatch import PATIENCE, press
from tests.terminal import ENTER, ESCAPE

PAGES = 20
RIGHT = "\x1b[C"
ON_LOOPBACK = """
from tui.web import network
network.addresses = lambda: [network.Address("127.0.0.1", "lo")]
from tui.cli.__main__ import run
run()
"""
"""Pavor, on a machine whose only network is loopback."""


def sharing(bench):
    for entries in (EVENING, HUGE):
        with ExitStack() as stack:
            bare, alone = (stack.enter_context(bench.app(size))[0] for size in (None, entries))
            shared = stack.enter_context(bench.app(entries, code=ON_LOOPBACK))[0]
            race, pages = Race(bare, {"alone": alone, "shared": shared}), _connect(shared, stack)
            for line in LINES * 4:
                for name, app in race.turns():
                    press(app, line, lambda text, line=line: f"› {line}" in text)
                    race.time("Enter", name, ENTER, at_rest, quiet=0.2)
                    _read(pages)
            waits = []
            for n in range(15):
                race.turns()
                press(shared, f"scene : Door {n}.", lambda text: "› scene" in text)
                _read(pages)
                began = time.perf_counter()
                shared.type(ENTER)
                _read(pages, f"Door {n}.")
                waits.append(time.perf_counter() - began)
                time.sleep(0.2)
            times = race.median("Enter", "shared"), race.median("Enter", "alone")
            yield ratio(f"Enter with {PAGES} pages connected, {entries:,}", 1.25, "with none", *times)
            yield ratio(f"An entry reaches all {PAGES}, {entries:,}", 25, "a bare key", median(waits), race.bare_key)


def _connect(app, stack):
    links, pages = [], stack.enter_context(selectors.DefaultSelector())
    text = press(app, f"share port=0{ENTER}", lambda text: "http://" in text, quiet=0.3)[-1].text
    while (link := re.search(r"http://\S+/[0-9a-f]{32}", text)[0]) not in links:
        links.append(link)
        text = press(app, RIGHT)[-1].text
    press(app, ESCAPE, at_rest, quiet=0.2)
    for at in range(PAGES):
        link = urlsplit(links[at % len(links)])
        page = stack.enter_context(socket.create_connection((link.hostname, link.port)))
        page.sendall(f"GET {link.path}/events HTTP/1.1\r\nHost: {link.netloc}\r\n\r\n".encode())
        pages.register(page, selectors.EVENT_READ)
    _read(pages, "regions")
    return pages


def _read(pages, until=""):
    """Takes what has come or, with a text, waits until every page has had that."""
    waiting = {key.fileobj: b"" for key in pages.get_map().values()}
    while waiting and (ready := pages.select(PATIENCE if until else 0)):
        for key, _ in ready:
            data = waiting.pop(key.fileobj, until.encode()) + key.fileobj.recv(1 << 20)
            if not (until and until.encode() in data):
                waiting[key.fileobj] = data
    if until and waiting:
        raise SystemExit(f"{until!r} never reached {len(waiting)} pages")
