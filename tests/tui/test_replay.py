"""Choosing an evening, following a character, and watching with the players."""

import pytest

from tests.tui.driving import running, saved_game

EVENINGS = (
    *("add Ana", "add Leo", "scene : The cellar", "risk ana 2", "note secret : MARK", "risk leo 9"),
    *("session : Second night", "scene : The well", "die leo", "truth ana : It is deep"),
)


async def test_a_replay_asks_which_evening_and_names_scenes_and_turning_points():
    async with running(saved_game(*EVENINGS), size=(170, 45)) as gm:
        await gm.presses("ctrl+r")
        gm.sees("Which evening?", "Second night")
        await gm.types("↓⏎")
        gm.sees("replay 7/10", "1 The cellar", "2 The well", "─†─", "▼━")
        gm.does_not_see("Which evening?")


@pytest.mark.parametrize(
    ("rules", "legend"), [("trueque", "† death  ■ sealed  ▼ severe"), ("dead-of-night", "† death")]
)
async def test_the_legend_has_the_marks_of_the_game_that_is_played(rules, legend):
    async with running(saved_game("add Ana", "scene", rules=rules), size=(200, 50)) as gm:
        await gm.presses("ctrl+r")
        gm.sees(legend)
        gm.does_not_see(f"{legend}  ■")


async def test_a_replay_follows_one_character_until_escape():
    async with running(saved_game(*EVENINGS), size=(120, 36)) as gm:
        await gm.presses("ctrl+r")
        await gm.types("leo⏎")
        await gm.presses("end")
        gm.sees("following Leo", "Leo  risk")
        gm.does_not_see("Ana  risk")
        await gm.types("⎋")
        gm.sees("Ana  risk")


async def test_a_replay_has_a_speed():
    async with running(saved_game(*EVENINGS), size=(120, 36)) as gm:
        await gm.presses("ctrl+r")
        await gm.types("⏎+++")
        gm.sees("×4")
        await gm.types("----")
        gm.sees("×0.25")


async def test_a_replay_without_secrets_is_left_only_by_its_own_key_or_word():
    async with running(saved_game(*EVENINGS), size=(120, 36)) as gm:
        await gm.presses("ctrl+r", "end")
        gm.sees("MARK")
        await gm.presses("ctrl+p", "escape", "tab", "ctrl+r")
        gm.sees("replay 9/9", "It is deep")
        gm.does_not_see("MARK")
        await gm.types("players⏎")
        gm.sees("MARK")
