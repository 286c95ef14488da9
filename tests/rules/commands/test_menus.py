"""Every menu of every command, opened at a busy table."""

import pytest

from rules.core.refusals import Unknown
from rules.core.wording import LANGUAGES, Voice
from rules.prompt.composer import Composer
from tests.playing import Game

BUSY = (
    *(
        "add Ana gender=f possession=torch",
        'add "Force"',
        "creature Wolf",
        "threat enemy : The “Doctor”",
        "scene",
        "scene",
    ),
    *("specialize ana escape : Risky", "risk ana 1", "consequence ana lies", "consequence ana sacrifice", "chaos 4"),
    *("consequence ana collateral", "ask ana", "horror all", "creature Witch", "check ana escape 6 7", "clue ana"),
    *("note : A slip", "undo"),
)


@pytest.fixture
def game():
    return Game(*BUSY)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_pick_writes_words_that_the_parser_knows(game, language):
    composer, waiting, seen = Composer(game.history, Voice(language)), [""], set()
    while waiting:
        line = waiting.pop()
        draft = composer.draft(line, frozenset())
        assert line.endswith("=") or not isinstance(draft.forecast.refusal, Unknown), line
        for pick in draft.picks:
            # Each choice is followed once for each command: every order of them would never end.
            choice = (line.partition(" ")[0], pick.label)
            if not pick.bar and choice not in seen:
                seen.add(choice)
                waiting.append(pick.line)
    assert len(seen) > 500


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_open_item_leads_to_a_menu(game, language):
    composer = Composer(game.history, Voice(language))
    lines = [composer.line_for(item) for item in game.history.table.items]
    assert len(lines) > 10
    assert [line for line in lines if not any(not pick.bar for pick in composer.draft(line, frozenset()).picks)] == []
