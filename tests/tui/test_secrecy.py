"""What the players see of the screen."""

import pytest

from tests.tui.driving import running, saved_game

PUBLIC = (
    "add Ana {motivation}; add Leo; {a}; creature Mr Finch {monster}; scene : The inn; {b}; check finch persuade 9 8"
    "; consequence ana lies; lead ana {true_a} : One; lead leo {true_b} : Two; {c}; check ana assault rival=finch 9 7"
    "; tension +2; {d}; note : The end of the evening"
)
PLAIN = dict.fromkeys(("motivation", "a", "b", "c", "d", "true_b"), "") | {"monster": "points=3", "true_a": "true"}
SECRET = {
    "motivation": "motivation=greed",
    "a": "add secret Spy concept=traitor; creature Wolf; threat enemy : The cook",
    "monster": "points=40 persuade=9 concept=vampire",
    "b": "; ".join(["note secret : Plans"] * 210),
    "true_a": "",
    "true_b": "true",
    "c": "risk ana secret 2; horror all secret; ask leo secret force : Who?; edit leo secret impetus=3 concept=liar",
    "d": "note : Oops; undo; truth ana : Wrong; strike LAST; edit finch points=20; roll d6 secret 2",
}


def game(secrets):
    lines = [line for line in PUBLIC.format(**secrets).split("; ") if line]
    return saved_game(*(line.replace("LAST", str(n)) for n, line in enumerate(lines)))


@pytest.mark.parametrize("start", ["play", "watch"])
async def test_two_games_that_differ_only_in_their_secrets_give_the_same_screens(start):
    screens = []
    for secrets in (PLAIN, SECRET):
        path = game(secrets)
        async with running(path, start, size=(120, 36)) as gm:
            if start == "play":
                await gm.presses("ctrl+p")
            await gm.waits_for("The end of the evening")
            gm.sees("Mr Finch")
            gm.does_not_see("Lying in wait")
            screens.append([gm.app.export_screenshot()])
            await gm.presses("pageup", "pageup")
            screens[-1].append(gm.screen)
        path.unlink()
    assert screens[0] == screens[1]


async def test_the_players_see_no_entry_numbers_and_none_of_the_gms_advice():
    async with running(saved_game("add Ana", "note : A knock"), size=(120, 36)) as gm:
        advice = gm.app.screen.table.view.dials[1].advice
        gm.sees(" 2 A knock", advice)
        await gm.presses("ctrl+p")
        gm.sees("│ A knock")
        gm.does_not_see("2 A knock", advice)


async def test_only_its_own_key_or_word_leaves_the_players_view():
    async with running(saved_game("note secret : MARK")) as gm:
        await gm.presses("ctrl+p", "escape", "escape", "enter", "ctrl+c", "ctrl+l", "ctrl+t", "f1", "tab")
        await gm.types("x⏎")
        gm.sees("players' view", "to leave, type “players”")
        gm.does_not_see("MARK")
        await gm.types("jugadores⏎")
        gm.sees("MARK")


async def test_no_notice_comes_up_over_the_players_view_and_nothing_is_lost_behind_it():
    path = saved_game("add Ana")
    older = path.read_bytes()
    async with running(path) as gm:
        table = gm.app.screen
        await gm.types("n : one⏎n : two⏎")
        await gm.presses("ctrl+p")
        path.write_bytes(older)
        await table.check_file()
        await gm.waits()
        gm.does_not_see("Notice")
        assert b'"two"' in path.with_name("Test.recovered.toml").read_bytes()


async def test_what_is_typed_or_pasted_in_the_players_view_is_not_shown():
    async with running(saved_game()) as gm:
        gm.app.copy_to_clipboard("MARK")
        await gm.presses("ctrl+p", "ctrl+v")
        await gm.pastes("MARK")
        await gm.types("note secret : MARK")
        gm.does_not_see("MARK")
