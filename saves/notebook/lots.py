"""Works out which dice a list or a table takes, and the throws that give each of its results."""

import re
from itertools import pairwise

from rules.core import limits
from rules.core.notebook import Lot, Lots

SPARSEST = 4
"""Numbers that leave more faces than this to each result are labels, such as years."""

_RANGE = re.compile(r"([0-9]{1,3})(?:\s*[-–—]\s*([0-9]{1,3})|\s*(\+))?\.?")
_DICE = re.compile(r"(?i)([0-9]?)d([0-9]{1,3}|%)")
_BY_DIGITS = re.compile(r"([468])\1+")


def joined(cells: list[str]) -> str:
    return " · ".join(filter(None, cells))


def in_turn(sources: list[str]) -> list[Lots]:
    lots = tuple(Lot(n, n, source) for n, source in enumerate(filter(None, sources[: limits.SIDES]), 1))
    return [Lots(lots, len(lots))] if len(lots) > 1 else []


def of_list(numbers: list[int], sources: list[str]) -> list[Lots]:
    """A numbered list keeps its numbers, so an empty item is a gap. A bullet's number is 0."""
    if not any(numbers):
        return in_turn(sources)
    rises = all(one < other for one, other in pairwise([0, *numbers]))
    faces = numbers if rises and numbers[-1] <= SPARSEST * len(numbers) else range(1, len(numbers) + 1)
    lots = tuple(Lot(n, n, source) for n, source in zip(faces, sources, strict=True) if source and n <= limits.SIDES)
    return [Lots(lots, min(faces[-1], limits.SIDES))] if len(lots) > 1 else []


def by_throw(header: list[str], rows: list[list[str]]) -> list[Lots]:
    """A table whose first column has the throws, as in `2-3` or `6+`."""
    ranges = [found for cells in rows if (found := _RANGE.fullmatch(cells[0].strip("*_ ")))]
    if len(ranges) < max(2, len(rows)) or len(header) < 2:
        return []
    bounds = [[int(n) or (10 ** len(n)) for n in (found[1], found[2] or found[1])] for found in ranges]
    count, sides, by_digits = _dice(header[0], [n for pair in bounds for n in pair])
    top = int(str(sides) * count) if by_digits else count * sides
    lots = tuple(
        Lot(low, max(high, top) if found[3] else high, joined(cells[1:]))
        for (low, high), found, cells in zip(bounds, ranges, rows, strict=True)
    )
    return [Lots(lots, sides, count, by_digits)]


def _dice(heading: str, throws: list[int]) -> tuple[int, int, bool]:
    """How many, their sides, and whether each is a digit. One die grows to reach the last row."""
    named, most = _DICE.search(heading), max(throws)
    if named is None:
        return 1, most, False
    count, sides = int(named[1] or 1) or 1, 100 if named[2] == "%" else int(named[2]) or 100
    digits = _BY_DIGITS.fullmatch(named[2])
    if digits and count == 1 and all(re.fullmatch(f"[1-{digits[1]}]{{{len(digits[0])}}}", str(n)) for n in throws):
        return len(digits[0]), int(digits[1]), True
    return count, sides if count > 1 else max(sides, most), False
