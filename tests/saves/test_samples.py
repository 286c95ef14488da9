"""The sample games are what their scripts make, and stop where a newcomer would want to play on."""

import pytest

from rules.core.wording import LANGUAGES, Voice
from rules.narration.narrator import Narrator
from rules.narration.table_json import table_json
from saves.journal.reader import load
from saves.journal.writer import Journal
from saves.library.demo import sample, scratch_copy
from tests.saves.make_samples import journal


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sample_is_current(language):
    assert sample(language).read_text(encoding="utf-8") == journal(language), "run python -m tests.saves.make_samples"


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_stops_at_a_trueque_with_someone_in_danger(language):
    history = load(sample(language)).history
    table = table_json(history)
    assert (table["session"], table["chaos"]) == (2, 3)
    assert table["tension"] >= 10
    assert [item["kind"] for item in table["open"]] == ["trueque"]
    assert [character["points"] for character in table["characters"]].count(0) == 1
    assert (history.entries[-1].at - history.entries[0].at).days == 7
    told = list(map(Narrator.of(history, Voice(language)).tell, range(1, len(history) + 1)))
    assert {"undone", "revised"} <= {one.void for one in told}
    assert {"amended", "secret"} <= {mark for one in told for mark in one.marks}


def test_both_languages_make_the_same_moves():
    english, spanish = (load(sample(language)).history.entries for language in LANGUAGES)
    assert [(one.verb, one.throws()) for one in english] == [(one.verb, one.throws()) for one in spanish]


def test_playing_a_copy_changes_neither_the_sample_nor_the_next_copy(tmp_path):
    original = sample("en").read_bytes()
    with Journal(scratch_copy("en", tmp_path / "new")) as session:
        session.do("trueque iris spread")
    assert scratch_copy("en", tmp_path / "new").read_bytes() == original == sample("en").read_bytes()
    assert table_json(load(session.path).history)["chaos"] == 4
