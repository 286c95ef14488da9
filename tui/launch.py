"""Starts the full-screen app at one of its doors."""

import gc
import sys
import traceback
from functools import partial
from pathlib import Path
from typing import Literal

from rules.core.wording import Message
from saves.files import folders
from saves.library.settings import Settings
from tui import doors
from tui.app import Pavor

Start = Literal["library", "play", "demo", "replay", "watch"]


def run(start: Start, path: Path | None, language: str, settings: Settings, notices: list[Message]) -> int:
    app = Pavor(partial(doors.enter, start, path), language, settings.theme)
    app.notices += notices
    gc.freeze()  # What has been imported lives until exit; the collector need not keep walking it.
    app.run()
    if app.crash:
        print(app.voice("app.crashed", path=_report(app.crash)), file=sys.stderr)
        return 1
    if app.failure:
        raise app.failure
    return 0


def _report(crash: Exception) -> Path | str:
    """Keeps where it happened, and nothing that was being typed or shown."""
    path = folders.locks().with_name("crash.txt")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            "".join([*traceback.format_tb(crash.__traceback__), type(crash).__name__, "\n"]), encoding="utf-8"
        )
    except OSError:
        return type(crash).__name__
    return path
