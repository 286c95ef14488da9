"""Attributes and specialties."""

import pytest

from rules.core.refusals import Forbidden
from tests.playing import Game


@pytest.fixture
def game():
    return Game("add Ana identify=7 persuade=9 protect=8 habit=Smokes habit=Sulks", rules="dead-of-night")


def test_a_partner_takes_the_rest_of_ten_and_an_unnamed_pair_is_even(game):
    assert list(game.json["characters"][0]["attributes"].values()) == [7, 3, 9, 1, 5, 5, 2, 8]
    game.expect("Ana.points 5; Ana.habits Smokes,Sulks; tension 5")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ("identify=0", "An attribute goes from 1 to 9, and identify is 0."),
        ("identify=10", "An attribute goes from 1 to 9, and identify is 10."),
        ("identify=6 obscure=5", "A pair adds up to 10, and identify and obscure make 11."),
        (
            "identify=4 obscure=4",
            "The pair identify/obscure makes 8, not 10: each 2 that are missing need a specialty.",
        ),
        ('specialty="Lore 7"', "Each specialty takes 2 points off one pair of attributes."),
        ('identify=7 obscure=1 specialty="Lore 11"', "No specialty is worth more than 10."),
    ],
)
def test_an_illegal_sheet_needs_force(game, fields, reason):
    assert game.refused(f"add Leo {fields}", Forbidden) == reason
    game.do(f"add Leo {fields} force").expect("characters Ana,Leo")


@pytest.mark.parametrize(
    ("words", "worth", "scores"),
    [
        ("identify", 9, "identify 5; obscure 3"),
        ("obscure", 9, "identify 7; obscure 1"),
        ("obscure identify", 9, "identify 6; obscure 2"),
        ("assault protect", 10, "assault 1; protect 7"),
        ("persuade", 10, "persuade 7; dissuade 1"),
        ("dissuade force", 10, "persuade 9; dissuade 1"),
    ],
)
def test_a_specialty_is_the_higher_score_plus_two_and_lowers_its_pair(game, words, worth, scores):
    game.do(f"specialize ana {words} : Lore").expect(f"Ana.specialties.Lore {worth}; Ana.points 3; tension 7")
    game.expect(";".join(f"Ana.attributes.{claim.strip()}" for claim in scores.split(";")))


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("assault : Lore", "Ana's assault cannot drop below 1."),
        ("persuade dissuade : Lore", "Ana's dissuade cannot drop below 1."),
        ("identify escape : Lore", "The partner of identify is obscure."),
        ("identify identify : Lore", "The partner of identify is obscure."),
        ("identify", "A specialty needs its name after a colon."),
    ],
)
def test_a_specialty_that_cannot_be(game, words, reason):
    assert game.refused(f"specialize ana {words}") == reason


def test_a_specialty_costs_two_points_unless_free(game):
    game.do("edit ana points=1")
    assert game.refused("specialize ana identify : Lore", Forbidden) == "That costs 2 points, and Ana has 1."
    game.do("specialize ana identify free : Lore").expect("Ana.points 1; tension 5")
    assert "already has the specialty" in game.refused("specialize ana pursue free : LORE")


def test_a_specialty_replaces_the_attribute_and_keeps_its_value(game):
    game.do("specialize ana identify free : First aid", "swap ana identify")
    assert "while it is swapped" in game.refused("specialize ana obscure free : Hiding", Forbidden)
    game.do("edit ana identify=1", "check ana aid 1 2").expect("Ana.last_roll.total 12")


def test_an_edit_leaves_the_partner_alone_replaces_lists_and_triggers_no_rule(game):
    game.do('edit ana identify=2 points=0 habit=Hums item=Knife specialty="Lore 8"')
    game.expect("Ana.attributes.obscure 3; Ana.habits Hums; Ana.items Knife; Ana.specialties.Lore 8; tension 5")
    game.do("edit ana habit= item= specialty=").expect("Ana.habits -; Ana.items -; Ana.specialties -")
