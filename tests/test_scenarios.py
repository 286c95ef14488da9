"""Whole evenings, written as scripts with the expected table in their comments."""

from pathlib import Path

import pytest

from tests.playing import Game

SCENARIOS = sorted(Path(__file__).with_name("scenarios").glob("*.txt"))


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(scenario):
    lines = [line.strip() for line in scenario.read_text(encoding="utf-8").splitlines()]
    game = Game(rules=next(line.split()[1] for line in lines if line.startswith("#rules ")))
    for line in lines:
        if line.startswith("#="):
            game.expect(line[2:])
        elif line.startswith("#!"):
            assert game.refused(line[2:].strip())
        elif line and not line.startswith("#"):
            game.do(line)
    for language in ("en", "es"):
        assert all(game.told(n, language).headline for n in range(1, len(game.history) + 1))
