"""Breaking a pillar to throw a roll again."""

import pytest

from rules.core.refusals import Forbidden
from tests.playing import Game


@pytest.fixture
def game():
    return Game("add Ana beliefs=devout", "add Leo", rules="trueque")


def test_the_new_throw_stands_even_if_worse_and_the_other_pillar_can_throw_again(game):
    game.do("risk ana 9", "pillar ana person 2")
    game.expect("Ana.last_roll.result severe; Ana.last_roll.entry 4; Ana.pillars place; questions Ana")
    assert game.refused("pillar ana person 9", Forbidden) == "Ana's person pillar is already broken."
    game.do("pillar ana place 6").expect("Ana.last_roll.result ordinary; Ana.pillars -; open trueque:Ana")
    assert {item["entry"] for item in game.json["open"]} == {5}
    game.do("pillar ana place 9 force").expect("Ana.last_roll.result clean; open -")


def test_it_keeps_the_dice_bonuses_and_chaos_and_what_was_paid_stays_paid(game):
    game.do("chaos 2", "horror ana beliefs burn boost=leo 1 1", "chaos 4")
    assert game.refused("pillar ana place 7") == "This roll takes 2 dice, not 1."
    game.do("pillar ana place 7 3").expect("Ana.last_roll.total 9; Leo.impetus 2; open -; Ana.beliefs devout; chaos 4")
    assert game["Ana.possessions"] == "possession 2"


def test_it_cancels_a_settled_trueque_and_leaves_unrelated_entries_alone(game):
    game.do("risk ana 2", "trueque ana spread extra=trouble failure", "state ana wounded", "horror leo 6")
    game.do("pillar ana person 9").expect("chaos 1; Ana.states marked; Leo.last_roll.total 4; open state:Leo,state:Leo")
    assert [game.told(n).void for n in (3, 4, 5, 6)] == ["revised", "cancelled", "cancelled", ""]


def test_it_cancels_new_beliefs_and_a_sealed_fate(game):
    game.do("state ana broken dying", "horror ana 1 1", "believe ana : Nothing").expect("Ana.sealed yes")
    game.do("pillar ana place 9 1").expect("Ana.sealed no; Ana.beliefs devout; open state:Ana")


def test_it_brings_a_beaten_enemy_back_or_beats_it(game):
    game.do("threat enemy", "risk ana fight 6", "pillar ana person 1").expect("threats enemy")
    game.do("pillar ana place 9").expect("threats -")


def test_after_an_opposed_roll_it_throws_one_side_and_judges_both(game):
    game.do("oppose ana 5 vs leo 5", "consequence leo spread", "pillar ana person 6")
    game.expect("Ana.last_roll.result won; Leo.last_roll.result lost; chaos 1; open -")
    game.do("pillar leo person 6").expect("Ana.last_roll.result tied; open consequence:Ana,consequence:Leo")
    game.do("pillar ana place 1").expect("Leo.last_roll.result won; Leo.last_roll.total 6; open -")


def test_a_tie_brings_no_consequence_on_a_rival_who_has_died_since(game):
    game.do("oppose ana 2 vs leo 5", "die leo", "pillar ana person 5").expect("open consequence:Ana")


def test_it_needs_a_roll_in_this_scene(game):
    assert game.refused("pillar ana person 9 force") == "Ana has made no Trueque roll to throw again."
    game.do("risk ana 2", "scene")
    assert game.refused("pillar ana person 9", Forbidden) == "Ana's last roll was in an earlier scene."
    game.do("pillar ana person 9 force").expect("open -")


def test_it_revises_the_latest_roll_of_its_own_game_only():
    game = Game("add Ana", "risk ana 6", "risk ana 2", "check ana escape risky 1 2", "pillar ana place 9")
    game.expect("open trueque:Ana; Ana.points 4; tension 6")
    assert game.json["open"][0]["entry"] == 2


def test_beliefs_are_not_lost_once_the_roll_is_amended_not_to_cling():
    game = Game("add Ana", "horror ana beliefs 1 2", "pillar ana place 2 3").expect(
        "open state:Ana,state:Ana,beliefs:Ana"
    )
    game.do("amend 2 horror ana 1").expect("Ana.last_roll.faces 2,3; open state:Ana,state:Ana")
