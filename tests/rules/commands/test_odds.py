"""The odds shown before a roll, against an independent dice library."""

from fractions import Fraction

import pytest
from icepool import d10

from rules.prompt.forecast import forecast
from tests.playing import Game

ONE, BEST_OF_TWO, SUM_OF_TWO = d10, d10.highest(2, 1), 2 @ d10


def odds(game, line):
    seen = forecast(game.history.parse(line), game.history)
    return {key.rpartition(".")[2]: share for key, share in seen.odds.items()}


def bands(total, best, middle, worst):
    high, low = total.probability(">=", 9), total.probability("<=", 4)
    return {best: high, middle: 1 - high - low, worst: low}


def duel(own, other):
    lead = own - other
    return {"won": lead.probability(">", 0), "tied": lead.probability("==", 0), "lost": lead.probability("<", 0)}


@pytest.fixture
def game():
    return Game("add Ana escape=7", "add Leo")


def test_horror_with_two_dice_plus_two_at_chaos_one(game):
    assert odds(game, "horror ana beliefs boost") == {
        "calm": Fraction(51, 100),
        "shaken": Fraction(40, 100),
        "lost": Fraction(9, 100),
    }


@pytest.mark.parametrize("helps", ["", "burn", "burn boost", "burn boost boost=leo"])
@pytest.mark.parametrize("two", [False, True])
def test_risk_and_horror(game, helps, two):
    total = (BEST_OF_TWO if two else ONE) + 2 * len(helps.split())
    assert odds(game, f"risk ana {'background' * two} {helps}") == bands(total, "clean", "ordinary", "severe")
    for chaos in range(1, 5):
        game.do(f"chaos {chaos}")
        assert odds(game, f"horror ana {'beliefs' * two} {helps}") == bands(total - chaos, "calm", "shaken", "lost")


def test_a_pillar_keeps_the_first_throws_dice_bonus_and_chaos(game):
    game.do("chaos 2", "horror ana beliefs boost 1 1", "chaos 4")
    assert odds(game, "pillar ana place") == bands(BEST_OF_TWO + 2 - 2, "calm", "shaken", "lost")


def test_opposed_rolls(game):
    assert odds(game, "oppose ana vs leo") == duel(ONE, ONE)
    assert odds(game, "oppose ana background vs leo burn") == duel(BEST_OF_TWO, ONE + 2)
    assert odds(game, "oppose ana boost vs leo beliefs") == duel(ONE + 2, BEST_OF_TWO)
    game.do("oppose ana boost 1 vs leo 7")
    assert odds(game, "pillar ana person") == duel(ONE + 2, 7)


@pytest.mark.parametrize(("target", "sway"), [(8, 0), (9, 0), (15, 0), (15, -3), (20, 2), (27, 0), (28, 0)])
def test_a_check_and_its_reroll(game, target, sway):
    success = (SUM_OF_TWO + 7 + sway).probability(">=", target)
    line = f"check ana escape target={target} sway={sway}"
    assert odds(game, line) == {"success": success, "failure": 1 - success}
    assert odds(game.do(f"{line} 1 2"), "reroll ana") == {"success": success, "failure": 1 - success}
