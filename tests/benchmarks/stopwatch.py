"""Times what a terminal shows. Bytes are stamped as they arrive, and drawn only once the app has gone quiet."""

import time
from typing import NamedTuple

from tests.terminal import FRAME_BEGINS, FRAME_ENDS

QUIET = 0.06
"""Seconds without output after which a paint is over: more than three ticks of Textual's frame timer."""
PATIENCE = 30


class Frame(NamedTuple):
    seconds: float
    text: str


class Film(list[Frame]):
    """The frames that followed a key, or the start of the app."""

    @property
    def painted(self):
        """When the screen first read as it finally does. A blinking cursor or a fading colour is not a new paint."""
        return next(frame.seconds for frame in self if frame.text == self[-1].text)

    def first(self, text):
        return next(frame.seconds for frame in self if text in frame.text)

    @property
    def longest_gap(self):
        times = [frame.seconds for frame in self if frame.seconds <= self.painted]
        return max(after - before for before, after in zip([0, *times], times, strict=False))


def press(terminal, keys, until=lambda text: True, quiet=QUIET):
    """Films some keys until the screen has changed, `until` is true of its text and the app is quiet."""
    while data := terminal.read(0):
        terminal.show(data)
    before, began = terminal.text, time.perf_counter()
    terminal.type(keys)
    return _film(terminal, began, lambda text: text != before and until(text), quiet)


def time_to(terminal, keys, text):
    """From some keys to the last byte of the first frame with a text, in an app that may never go quiet."""
    while data := terminal.read(0):
        terminal.show(data)
    began = time.perf_counter()
    terminal.type(keys)
    while data := terminal.read(PATIENCE):
        arrivals = [(time.perf_counter() - began, data)]
        while arrivals[-1][0] < 0.1 and (data := terminal.read(0.1 - arrivals[-1][0])):
            arrivals.append((time.perf_counter() - began, data))
        for seconds, frame in _frames(arrivals):
            terminal.show(frame)
            if text in terminal.text:
                for _, later in (one for one in _frames(arrivals) if one[0] > seconds):
                    terminal.show(later)
                return seconds
    raise SystemExit(f"{text!r} never came:\n{terminal.text.rstrip()}")


def longest_wait(terminal, key, working, done, echo):
    """The longest time without a frame, from a key until a screen's slow work is done. It types meanwhile."""
    waits, typed = [time_to(terminal, key, working)], ""
    while working in terminal.text and done not in terminal.text:
        typed += "e"
        waits.append(time_to(terminal, "e", f"› {echo * len(typed)}"))
    return max(waits)


def start(terminal, until, quiet=0.25):
    return _film(terminal, terminal.started, until, quiet)


def _film(terminal, began, until, quiet):
    film = Film()
    while not (film and until(film[-1].text)):
        arrivals = []
        while data := terminal.read(quiet if arrivals else PATIENCE):
            arrivals.append((time.perf_counter() - began, data))
        for seconds, frame in _frames(arrivals):
            terminal.show(frame)
            film.append(Frame(seconds, terminal.text))
        if not arrivals or time.perf_counter() - began > PATIENCE:
            raise SystemExit(f"The screen that was expected never came:\n{terminal.text.rstrip()}")
    return film


def _frames(arrivals):
    """Whole frames, each with the time of its last byte. Bytes outside any frame count as they come."""
    pending = b""
    for seconds, data in arrivals:
        *whole, pending = (pending + data).split(FRAME_ENDS)
        yield from ((seconds, frame) for frame in whole)
        if pending and FRAME_BEGINS not in pending:
            yield seconds, pending
            pending = b""
    if pending:
        yield arrivals[-1][0], pending
