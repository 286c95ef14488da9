"""Checks, and the rerolls, sways and negations that revise them."""

import pytest

from rules.core import limits
from rules.core.refusals import Forbidden
from tests.playing import Game


@pytest.fixture
def game():
    return Game("add Ana escape=7", "add Leo", "creature Wolf points=3", rules="dead-of-night")


@pytest.mark.parametrize(
    ("words", "then"),
    [
        ("3 4", "Ana.last_roll.total 14; Ana.last_roll.result failure; Ana.points 5; tension 5"),
        ("3 5", "Ana.last_roll.total 15; Ana.last_roll.result success; Ana.points 5; tension 5"),
        ("target=19 0 1", "Ana.last_roll.total 18; Ana.last_roll.result failure"),
        ("target=18 0 1", "Ana.last_roll.result success"),
        ("risky 3 4", "Ana.points 4; Wolf.points 3; tension 6"),
        ("risky 3 5", "Ana.points 5; Wolf.points 3; tension 5"),
        ("rival=wolf 3 4", "Ana.points 4; Wolf.points 3; tension 6"),
        ("rival=wolf 3 5", "Ana.points 5; Wolf.points 2; tension 5"),
        ("rival=leo 3 5", "Leo.points 4; tension 6"),
        ("4 4", "Ana.points 6; tension 5"),
        ("3 3", "Ana.points 5"),
        ("0 10", "Ana.last_roll.total 27; Ana.points 6"),
        ("6 7", "Ana.last_roll.result success; Wolf.points 4; tension 6; open -"),
        ("target=25 risky 6 7", "Ana.points 4; Wolf.points 4; tension 7"),
        ("2 4", "Ana.last_roll.total 13; Wolf.points 3; tension 5"),
        ("sway=+1 3 4", "Ana.last_roll.result success; tension 4"),
        ("sway=-5 9 2", "Ana.last_roll.total 13; Wolf.points 3; tension 0"),
    ],
)
def test_a_check(game, words, then):
    game.do(f"check ana escape {words}").expect(then)


def test_a_creature_rolls_and_loses_without_raising_tension(game):
    game.do("check wolf assault rival=ana 1 2").expect("Wolf.points 2; tension 5")
    game.do("check wolf assault rival=ana 5 5").expect("Wolf.points 3; Ana.points 4; tension 6")


def test_a_rival_is_someone_else_and_alive(game):
    assert game.refused("check ana escape rival=ana") == "Nobody is their own rival."
    assert game.do("die wolf").refused("check ana escape rival=wolf", Forbidden) == "Wolf is dead."
    game.do("check ana escape rival=wolf 9 8 force").expect("Wolf.points 3")


def test_a_thirteen_with_several_creatures_or_none_waits_to_be_fed(game):
    assert game.refused("feed wolf", Forbidden) == "There is no point from a 13 open."
    game.do("creature Witch", "check ana escape 6 7").expect("open thirteen; Wolf.points 3; tension 6")
    game.do("feed witch").expect("open -; Witch.points 6")
    game.do("die witch", "die wolf", "check ana escape 6 7").expect("open thirteen")
    assert game.refused("feed wolf", Forbidden) == "Wolf is dead."
    assert "is not a creature" in game.refused("feed ana")


@pytest.mark.parametrize("rule", ["final", "any"])
def test_a_creature_just_killed_gains_nothing_from_the_thirteen(game, rule):
    game.do(f"house thirteen={rule}", "edit wolf points=0", "check ana escape rival=wolf 6 7")
    game.expect("Wolf.dead yes; Wolf.points 0; open thirteen")
    game.do("undo", "creature Witch", "check ana escape rival=wolf 6 7").expect("Witch.points 6; open -")


def test_a_reroll_costs_a_point_each_time_and_only_the_last_dice_count(game):
    game.do("check ana escape rival=wolf 1 2", "reroll ana 1 3").expect("Ana.points 3; tension 7")
    game.do("reroll ana 5 5").expect("Ana.points 4; Wolf.points 2; tension 7; Ana.last_roll.entry 6")
    game.do("reroll ana 6 7").expect("Ana.points 2; Wolf.points 3; tension 9")
    game.do("reroll ana 5 4").expect("Ana.points 1; Wolf.points 2; tension 9")


def test_whether_they_can_pay_is_judged_without_the_old_outcome(game):
    game.do("edit ana points=1", "check ana escape risky 1 2", "reroll ana 1 3").expect("Ana.dead yes; tension 7")
    assert game.refused("reroll ana 9 8", Forbidden) == "That costs 1 point, and Ana has 0."
    game.do("reroll ana 9 8 force").expect("Ana.dead no; Ana.points 0")
    game.do("check ana escape 5 5").expect("Ana.points 1")
    assert game.refused("reroll ana 9 8", Forbidden) == "That costs 1 point, and Ana has 0."


def test_a_reroll_names_a_later_entry_that_rested_on_the_old_dice(game):
    game.do("edit wolf points=0", "check ana escape 6 7", "interrupt wolf")
    assert game.refused("reroll ana 1 2", Forbidden).startswith("Entry 6 could no longer have happened")
    assert game.do("reroll ana 1 2 force").told(6).void == "cancelled"


@pytest.mark.parametrize("line", ["reroll ana 9 8", "sway ana +1"])
def test_a_revision_needs_a_check_in_this_scene(game, line):
    assert game.refused(line) == "Ana has made no check to revise."
    game.do("check ana escape 3 4", "scene")
    assert game.refused(line, Forbidden) == "Ana's last roll was in an earlier scene."
    game.do(f"{line} force").expect("Ana.last_roll.result success")


def test_sways_add_up_and_carry_through_rerolls(game):
    game.do("check ana escape sway=-1 5 5", "sway ana -2").expect("Ana.last_roll.total 14; Ana.points 5; tension 2")
    game.do("reroll ana 9 2").expect("Ana.last_roll.total 15; tension 3")
    assert game.refused("sway ana -4", Forbidden) == "That costs 4 tension, and there is 3."
    assert game.refused("sway ana 0") == "A sway shifts the check by at least 1."
    game.do("sway ana -4 force").expect("Ana.last_roll.total 11; tension 0")


def test_a_sway_can_take_back_a_death_but_not_with_the_tension_that_it_caused(game):
    game.do("edit ana points=0", "tension 1", "check ana escape risky 3 3").expect("Ana.dead yes; tension 2")
    assert game.refused("sway ana +2", Forbidden) == "That costs 2 tension, and there is 1."
    game.do("amend 5 tension 2", "sway ana +2").expect("Ana.dead no; Ana.points 1; tension 0")


def test_a_negated_reroll_gives_the_old_dice_back_and_refunds_nothing(game):
    game.do("check ana escape risky 1 2", "reroll ana 5 5", "sway ana +1", "negate wolf")
    game.expect("Ana.last_roll.total 11; Ana.points 3; Wolf.points 2; tension 6; Ana.last_roll.entry 7")
    game.do("negate leo").expect("Ana.last_roll.total 18; Ana.points 5; Leo.points 4; tension 6")


def test_a_reroll_that_was_itself_rerolled_has_no_effect_left_to_negate(game):
    game.do("check ana escape 1 2", "reroll ana 1 3", "reroll ana 9 8")
    assert game.refused("negate wolf @5") == "Entry 6 has already undone the effect of entry 5."
    game.do("negate wolf", "negate leo @5").expect("Ana.last_roll.faces 1,2")


def test_negating_an_older_reroll_leaves_the_latest_check_the_latest(game):
    game.do("check ana escape risky 1 2", "reroll ana 9 8", "check ana escape 5 4", "negate wolf")
    game.expect("Ana.points 3; Ana.last_roll.entry 6")


@pytest.mark.parametrize(("rule", "then"), [("final", "Wolf.points 3; tension 5"), ("any", "Wolf.points 4; tension 6")])
def test_house_thirteen(game, rule, then):
    game.do(f"house thirteen={rule}", "check ana escape 6 7", "sway ana -1").expect("Wolf.points 4; tension 5")
    game.do("reroll ana 1 2").expect(then)


def test_house_target_and_sway(game):
    game.do("check leo escape 5 6", "house target=17 sway=2", "check ana escape 5 4")
    game.expect("Ana.last_roll.result failure").do("sway ana +1").expect("Ana.last_roll.result success; tension 3")
    game.do("reroll leo 6 4").expect("Leo.last_roll.result success")


@pytest.mark.parametrize(("first", "again"), [("check ana escape", "sway ana +1"), ("clue ana", "negate wolf force")])
def test_a_chain_of_revisions_has_a_limit(game, first, again):
    game.do("house sway=0", first, *[again] * limits.REVISIONS)
    assert f"the limit is {limits.REVISIONS}" in game.refused(again)
    assert game.history.until(len(game.history)).table == game.history.table
