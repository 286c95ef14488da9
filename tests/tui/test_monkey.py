"""Random keys, clicks and resizes. `PAVOR_MONKEYS=100` runs more of them."""

import os
import random

import pytest

from saves import library
from saves.journal import reader
from saves.library.demo import scratch_copy
from tests.tui.driving import running
from tui.keys import ACTIONS

PRESSES = [
    *["enter", "down"] * 12,
    *["escape", "up", "tab"] * 4,
    *("left", "right", "pageup", "pagedown", "home", "end", "backspace", "delete", "shift+tab", "ctrl+s", "ctrl+w"),
    *(binding.key for binding in ACTIONS.values() if binding.id != "quit"),
    *("shift+left", "ctrl+x", "ctrl+v", "f7"),
]
TYPED = [
    "7",
    "3 9",
    " ",
    ":",
    "a",
    "i",
    "=",
    '"',
    "@",
    "[/x]",
    "ñ",
    "日本",
    "r i ",
    "amend 20",
    "strike 30⏎",
    "edit i⏎",
    "²",
]
SIZES = [(80, 24), (120, 36), (240, 60), (81, 25), (100, 30), (40, 10), (3, 2)]


@pytest.mark.parametrize("seed", range(int(os.environ.get("PAVOR_MONKEYS", "2"))))
async def test_no_fumbling_crashes_the_app_or_spoils_a_save(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chance, path = random.Random(seed), scratch_copy("en", tmp_path)
    async with running(path) as gm:
        for _ in range(50):
            fumble = chance.random()
            if not gm.app.is_running or gm.app.return_code is not None:
                break
            if fumble < 0.6:
                await gm.presses(*chance.choices(PRESSES, k=chance.randint(1, 8)))
            elif fumble < 0.8:
                await gm.types(chance.choice(TYPED))
            elif fumble < 0.95:
                places = [tuple(map(chance.randrange, gm.app.size)) for _ in range(chance.choice((1, 1, 2)))]
                await gm.drags(*places)
            else:
                await gm.pilot.resize_terminal(*chance.choice(SIZES))
    assert gm.app.crash is None
    assert all(reader.load(game).header for game in (path, *library.games()))
