"""Another program that holds files: really on Windows, and elsewhere by failing as Windows does."""

import errno
import os
import sys
from pathlib import Path

from saves.files import busy


class RealHolder:
    def __init__(self):
        self._handles = []

    def hold(self, path, readable=False):
        """A viewer leaves a file `readable`; a scanner may not."""
        import ctypes
        from ctypes.wintypes import DWORD, HANDLE

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateFileW.restype = HANDLE
        handle = kernel.CreateFileW(str(path), DWORD(0x80000000), int(readable), None, 3, 0, None)
        assert handle != HANDLE(-1).value
        self._handles.append(handle)

    def release(self):
        import _winapi

        while self._handles:
            _winapi.CloseHandle(self._handles.pop())


class SimulatedHolder:
    def __init__(self, monkeypatch):
        self._readable = {}
        monkeypatch.setattr(busy, "WINDOWS", True)
        monkeypatch.setattr(busy, "is_held", self._readable.__contains__)
        for owner, name in ((os, "open"), (os, "replace"), (os, "rename"), (os, "unlink"), (Path, "open")):
            monkeypatch.setattr(owner, name, self._guarded(getattr(owner, name)))

    def hold(self, path, readable=False):
        self._readable[path] = readable

    def release(self):
        self._readable.clear()

    def _guarded(self, call):
        def guarded(*arguments, **named):
            reading = {named.get("mode"), *arguments[1:2]} & {"r", "rb"}
            for path in (Path(one) for one in arguments if isinstance(one, str | Path)):
                read_only = path.is_file() and not path.stat().st_mode & 0o200
                if not self._readable.get(path, True) or (not reading and (path in self._readable or read_only)):
                    raise PermissionError(errno.EACCES, "Permission denied")
            return call(*arguments, **named)

        return guarded


def holder(monkeypatch):
    return RealHolder() if sys.platform == "win32" else SimulatedHolder(monkeypatch)
