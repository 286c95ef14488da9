"""Runs a command in a real pseudo-terminal, and reads its screen as a person would. POSIX only."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

ROOT = Path(__file__).parent.parent
PAVOR = (sys.executable, "-m", "tui.cli")
ENTER, CTRL_C, CTRL_Q, CTRL_R, CTRL_Y, CTRL_Z = "\r", "\x03", "\x11", "\x12", "\x19", "\x1a"
CTRL_F, CTRL_J, CTRL_P, CTRL_T, ESCAPE, F1 = "\x06", "\n", "\x10", "\x14", "\x1b", "\x1bOP"
PATIENCE = 20
"""Seconds. Only a failure waits this long."""

# Like most terminals, this one has synchronized output, so an app marks where each frame begins and ends.
FRAME_BEGINS, FRAME_ENDS = b"\x1b[?2026h", b"\x1b[?2026l"
_ASKS_FOR_FRAMES, _HAS_FRAMES = b"\x1b[?2026$p", b"\x1b[?2026;2$y"


class Terminal:
    def __init__(self, *command, size=(120, 36), env=None):
        columns, lines = size
        self.screen = pyte.Screen(columns, lines)
        self.output = bytearray()
        """Every byte that the command has written."""
        self._stream = pyte.ByteStream(self.screen)
        self._ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))
        env = {name: value for name, value in (env or os.environ).items() if name not in ("COLUMNS", "LINES")}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            cwd=ROOT,
            env=env | {"TERM": "xterm-256color", "COLORTERM": "truecolor"},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(theirs)

    @property
    def text(self):
        rows, columns = self.screen.buffer, range(self.screen.columns)
        text = "\n".join("".join([rows[y][x].data for x in columns]) for y in range(self.screen.lines))
        return text.replace("\N{NO-BREAK SPACE}", " ")

    def type(self, keys):
        """Sends the keys in one burst."""
        os.write(self._ours, keys if isinstance(keys, bytes) else keys.encode())

    def paste(self, text):
        data = f"\x1b[200~{text}\x1b[201~".encode()
        while data:
            data = data[os.write(self._ours, data) :]

    def read(self, seconds):
        """The next bytes, not yet on the screen: None if there are none in time, and empty at their end."""
        if not select.select([self._ours], [], [], seconds)[0]:
            return None
        try:
            data = os.read(self._ours, 1 << 16)
        except OSError:  # Linux's way to say that the other side has closed.
            return b""
        self.output += data
        if _ASKS_FOR_FRAMES in data:
            os.write(self._ours, _HAS_FRAMES)
        return data

    def show(self, data):
        self._stream.feed(data)

    def wait_for(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in self.text:
            data = self.read(0.1)
            if data == b"" or time.monotonic() > deadline:
                raise AssertionError(f"{text!r} never came. The screen:\n{self.text}")
            self.show(data or b"")

    def wait_for_exit(self):
        """The exit status, with all that was written on the screen."""
        deadline = time.monotonic() + PATIENCE
        while (data := self.read(0.1)) != b"":
            if time.monotonic() > deadline:
                raise AssertionError(f"It is still running. The screen:\n{self.text}")
            self.show(data or b"")
        return self.process.wait(PATIENCE)

    def quit(self):
        self.type(CTRL_Q)
        return self.wait_for_exit()

    def hang_up(self):
        """Closes the terminal's window, which sends the command SIGHUP."""
        os.close(self._ours)
        self._ours = None
        return self.process.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        if self._ours is not None:
            os.close(self._ours)
        self.process.wait()
