"""How Trueque reads its dice."""

from collections import Counter
from functools import cache

from rules.core.dice import Odds, every_throw, odds

BANDS = {"risk": ("clean", "ordinary", "severe"), "horror": ("calm", "shaken", "lost")}
DUEL = ("won", "tied", "lost")


def band(test: str, total: int) -> str:
    best, middle, worst = BANDS[test]
    return best if total >= 9 else middle if total >= 5 else worst


def duel(total: int, against: int) -> str:
    return "won" if total > against else "tied" if total == against else "lost"


def totals(dice: int, modifier: int) -> list[int]:
    return [max(faces) + modifier for faces in every_throw(dice)]


@cache
def band_odds(test: str, dice: int, modifier: int) -> Odds:
    return odds((band(test, total) for total in totals(dice, modifier)), BANDS[test])


def duel_odds(own: list[int], others: list[int]) -> Odds:
    results: Counter[str] = Counter()
    for total, ways in Counter(own).items():
        for against, other_ways in Counter(others).items():
            results[duel(total, against)] += ways * other_ways
    return odds(results.elements(), DUEL)
