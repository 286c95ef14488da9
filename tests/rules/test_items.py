"""The open items behave as a plain list, however many there are."""

import random
import tracemalloc

import pytest
from msgspec.structs import replace

from rules.core.items import Items
from tests.random_play import seeds


@pytest.mark.parametrize("seed", seeds(3))
def test_they_behave_as_a_list(seed):
    chance, items, plain = random.Random(seed), Items(), []
    for entry in range(1, 700):
        for _ in range(chance.randrange(4)):
            kind, who = chance.choice(("state", "roll")), chance.randrange(2)
            items = items.adding(entry, kind, who, chance.choice(("", "", "horror")), "")
            assert items.latest.position == sum((one.entry, one.kind, one.who) == (entry, kind, who) for one in plain)
            plain.append(items.latest)
        if plain and chance.random() < 0.9:
            at = chance.choice((0, len(plain) - 1, chance.randrange(len(plain))))
            item, new = plain[at], [replace(plain[at], offer=("lies",))] * (chance.random() < 0.2)
            assert items.find(item.entry, item.kind, item.who, item.position) == item
            items, plain[at : at + 1] = items.replacing(item, *new), new
        if entry == 500:
            items, plain = items.without(1, "roll"), [one for one in plain if (one.who, one.kind) != (1, "roll")]
        old = chance.randint(1, entry)
        assert items.of_entry(old) == [one for one in plain if one.entry == old]
    assert list(items) == plain and len(items) == len(plain) > 200
    assert list(items.by_urgency()) == sorted(plain, key=lambda one: -one.entry)
    assert list(items.of_kind("state")) == [one for one in plain if one.kind == "state"]
    horrors = [one for one in plain if (one.kind, one.who, one.detail) == ("roll", 0, "horror")]
    assert list(items.with_detail("roll", 0, "horror")) == horrors != list(items.with_detail("roll", 0, "risk")) == []
    assert items.count("roll", 0) == sum((one.kind, one.who) == ("roll", 0) for one in plain)


def test_each_table_shares_its_items_with_the_one_before():
    def kept(count):
        tracemalloc.start()
        tables = [Items()]
        for entry in range(1, count):
            tables.append(tables[-1].adding(entry, "state", 1, "", ""))
        size = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return size

    assert kept(5_000) < 20 * kept(500)  # Whole copies would take 100 times as much.
