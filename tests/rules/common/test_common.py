"""What any game has: the cast, open items, scenes, free dice."""

import pytest

from rules.commands.turn import NeedsDice
from rules.core import limits
from rules.core.refusals import Forbidden
from tests.playing import Game

ROLLS = ("risk ana 9", "horror ana 9", "horror all", "oppose ana 1 vs leo 2", "check ana escape 1 2")


@pytest.fixture
def game():
    return Game("add Ana", "add Leo", "creature Wolf")


def test_the_bare_words_are_the_name(game):
    game.do('add Marta player=Sam Ríos concept="night porter" gender=f')
    marta = game.json["characters"][-1]
    assert [marta[key] for key in ("id", "name", "player", "concept")] == [4, "Marta Ríos", "Sam", "night porter"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("add", "A name is needed."),
        ("add \u0301", "A name is needed."),
        ("add ANA force", "Ana is already at the table."),
        ("creature ana", "Ana is already at the table."),
        ("edit leo name=wolf", "Wolf is already at the table."),
        ("add 13", "it would be read as dice"),
        ("add Ana,Leo", "cannot be a name"),
        ('add "a=b"', "cannot be a name"),
        ('add "a:b"', "cannot be a name"),
        ("add a@b", "cannot be a name"),
        ('edit ana name=""', "A name is needed."),
        ("edit ana", "Say what to change"),
        ("edit wolf impetus=1", "That sheet has no impetus."),
        ("add Eva possession=key possession=Key", "two different names"),
        ("add Eva possession=a possession=b possession=c", "starts with two possessions"),
        ("note", "needs its text"),
        ("house", "Name a house rule"),
        ("house doom=0", "from 1 to 9"),
    ],
)
def test_a_sheet_or_a_note_that_cannot_be(game, line, reason):
    assert reason in game.refused(line)


def test_an_edit_mends_whatever_a_card_shows(game):
    game.do("risk ana burn boost 1", "pillar ana place 9", "die ana", "edit ana name=ANA dead=no impetus=3 burnt=")
    game.do("edit ana pillar=person,place").expect("ANA.dead no; ANA.impetus 3; ANA.pillars person,place")
    assert game["ANA.possessions"] == "possession 1,possession 2"
    game.do("edit ana burnt=1,2").expect("ANA.possessions -").do("edit ana possession=key").expect(
        "ANA.possessions key"
    )


def test_whoever_is_removed_or_dies_takes_their_open_items(game):
    game.do("risk ana 5", "horror leo 1", "remove ana").expect("characters Leo; open state:Leo,state:Leo")
    game.do("die leo").expect("Leo.dead yes; open -; questions -")


@pytest.mark.parametrize(
    "line",
    [
        *(line for line in ROLLS if "all" not in line),
        *("risk leo boost=ana 9", "check leo escape rival=ana", "truth ana", "state ana dying", "consequence ana lies"),
        *("recover ana=impetus right", "recover leo=impetus right by=ana", "believe ana", "answer ana", "die ana"),
        *("clue ana", "award ana flair", "lose ana", "rest ana", "scene plot=ana", "swap ana escape"),
    ],
)
def test_the_dead_cannot_roll_pay_gain_lose_or_be_targeted(game, line):
    assert game.do("die ana").refused(line, Forbidden) == "Ana is dead."
    game.do(f"{line} force").expect("Ana.dead yes; entries 5")


@pytest.mark.parametrize("line", [*ROLLS, "pillar ana place 1", "reroll ana 1 2", "sway ana +1", "scene"])
def test_after_the_end_rolls_and_scenes_need_force(game, line):
    game.do("risk ana 9", "check ana escape 1 2", "end", "roll d6", "note : An epilogue").expect("ended yes")
    assert game.refused(line, Forbidden) == "The story has ended."
    game.do(f"{line} force").expect("entries 9")


def test_the_story_ends_once_and_names_the_sealed_who_still_live(game):
    game.do("edit ana sealed=yes", "edit leo sealed=yes dead=yes", "end")
    assert game.told().sentence.startswith("The end. Ana is still alive, with a sealed fate.")
    assert "already ended" in game.refused("end force")


def test_a_question_lapses_when_its_character_next_throws(game):
    game.do("horror ana 0", "horror leo 0", "check ana escape 1 2").expect("questions Leo")
    assert game.do("answer ana : Late").told().headline == "Ana says: Late"
    assert "What held you steady" in game.do("answer ana @4 : Late").told().sentence
    assert game.do("answer leo").expect("questions -").told().sentence == "Leo answers aloud."


def test_late_answers_to_one_entry_are_filed_under_each_of_its_questions_in_turn(game):
    game.do("risk ana 1", "trueque ana spread extra=change failure", "risk ana 9")
    game.do("answer ana @5 : Fog", "answer ana @5 : Bells").expect("Ana.obsessions Bells")


def test_any_item_but_a_state_can_be_skipped(game):
    game.do("consequence ana lies", "horror ana 1 1", "skip true-lead", "skip leo lead", "skip ana beliefs")
    game.do("skip ana question", "skip lead @4").expect("open state:Ana,state:Ana; questions -")
    assert "cannot be skipped" in game.refused("skip ana state", Forbidden)
    assert game.refused("skip leo trueque") == "Leo has no trueque open."
    game.do("skip ana state force").expect("open state:Ana")


def test_scenes_count_from_the_prologue_and_a_session_changes_no_counter(game):
    game.do("session : First night").expect("scene 0; session 1").do("scene", "rest ana", "clue ana")
    before = game.json
    assert game.do("session").json == before | {"entries": 8, "session": 2}


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("2d6+1 3 4", "2d6+1: [3 4] + 1 = 8."),
        ("d10 0", "1d10: [10] = 10."),
        ("2D10 -3 1 2", "2d10-3: [1 2] − 3 = 0."),
        ("2d10kh1 6 7", "2d10kh1: [6 7] = 7."),
        ("3d6kl2 6 1 2", "3d6kl2: [6 1 2] = 3."),
    ],
)
def test_free_dice_trigger_no_rule(game, words, told):
    assert game.do(f"roll {words}").expect("tension 5; open -").told().sentence == f"Free roll, {told}"


@pytest.mark.parametrize(
    ("words", "reason"),
    [("d6 7", "A d6 cannot show 7."), ("d6 0", "A d6 cannot show 0."), ("2d6kh3", "You cannot keep 3 of 2 dice.")],
)
def test_free_dice_that_cannot_be(game, words, reason):
    assert game.refused(f"roll {words}") == reason


@pytest.mark.parametrize("line", ["risk ana", "check ana escape", "roll d6", "oppose ana 5 vs leo"])
def test_a_table_that_rolls_real_dice_refuses_a_roll_without_faces(game, line):
    assert "rolls real dice" in game.do("house dice=table").refused(line, NeedsDice)
    assert "app [" in game.do("house dice=app", line).told().sentence


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda n: "note : " + "x" * (n - 7), limits.LINE),
        (lambda n: "add " + "x" * n, limits.NAME),
        (lambda n: "specialize ana escape : " + "x" * n, limits.NAME),
        (lambda n: "edit ana concept=" + "x" * n, limits.FIELD),
        (lambda n: "edit ana" + " habit=x" * n, limits.LIST),
        (lambda n: "rest" + " ana" * (n - 1), limits.WORDS),
        (lambda n: f"tension {n}", limits.NUMBER),
        (lambda n: f"roll {n}d6", limits.DICE),
        (lambda n: f"roll d{n}", limits.SIDES),
        (lambda n: f"roll d6+{n}", limits.NUMBER),
        (lambda n: f"roll d6+1 +{n - 1}", limits.NUMBER),
    ],
)
def test_each_limit_is_reached_and_not_passed(game, make, limit):
    assert str(limit) in game.refused(make(limit + 1))
    game.do(make(limit)).expect("entries 4")


def test_the_table_has_a_limit():
    game = Game(*(f"add Extra {n}" for n in range(limits.BEINGS)))
    assert "The table is full" in game.refused("add Ana force")


def test_with_both_games_there_is_one_life_and_no_counter_is_shared(game):
    game.do("risk ana boost 1", "trueque ana spread extra=trouble failure").expect("Ana.points 5; tension 5")
    game.do("lose ana 6").expect("Ana.impetus 2; chaos 2; Ana.dead yes")
    assert game.refused("risk ana 9") == "Ana is dead."


@pytest.mark.parametrize(
    ("rules", "absent", "lines"),
    [
        ("trueque", "tension creatures Ana.points", ["check ana escape", "creature Wolf", "scene tension=3"]),
        ("dead-of-night", "chaos recoveries Ana.impetus", ["risk ana", "add Leo impetus=1", "house doom=3"]),
    ],
)
def test_with_one_game_nothing_of_the_other_exists(rules, absent, lines):
    game = Game("add Ana", rules=rules)
    assert {game[path] for path in absent.split()} == {"(absent)"}
    assert all(game.refused(line) for line in lines)
