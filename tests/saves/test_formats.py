"""Saves written by each released format version, with the tables that they must give for ever.

Never edit or regenerate these files. A new event or format version adds a new one.
"""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from rules.core.entry import Correction, Entry
from rules.core.wording import LANGUAGES, Voice
from rules.games import CHOICES, ruleset
from rules.narration.narrator import Narrator
from rules.narration.table_json import table_json
from saves.journal import reader
from saves.journal.format import VERSION
from saves.journal.writer import Journal

FORMATS = Path(__file__).with_name("formats")
SAVES = sorted(FORMATS.glob("*/*.toml"))
each_save = pytest.mark.parametrize("save", SAVES, ids=lambda path: f"{path.parent.name}/{path.stem}")


def as_promised(found, expected):
    """What was found, less any field that a later release has added."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: as_promised(found[key], expected[key]) for key in expected if key in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(as_promised, found, expected))
    return found


@each_save
def test_it_gives_the_tables_that_it_gave_when_written(save):
    history = reader.load(save).history
    tables = json.loads(save.with_suffix(".json").read_text(encoding="utf-8"))
    assert tables[-1]["entries"] == len(history)
    for expected in tables:
        assert as_promised(table_json(history.until(expected["entries"])), expected) == expected


@each_save
def test_it_can_be_read_and_played_on(save, tmp_path):
    with Journal(Path(shutil.copy(save, tmp_path))) as session:
        history = session.history
        for say in map(Voice, LANGUAGES):
            assert all(Narrator.of(history, say).tell(n).headline for n in range(1, len(history) + 1))
            assert all(history.line_of(play, say) for play in history.timeline.plays())
        session.do("undo")
        assert session.path.read_bytes().startswith(save.read_bytes())


def test_between_them_they_hold_every_event_correction_and_field_of_an_entry():
    entries = [entry for save in SAVES for entry in reader.load(save).history.entries]
    assert {type(event) for entry in entries for event in entry.events + entry.outcome} == set(
        ruleset(CHOICES["both"]).owner
    )
    assert {entry.does for entry in entries} == set(get_args(Correction))
    assert all(any(getattr(entry, field) for entry in entries) for field in Entry.__struct_fields__)
    assert (FORMATS / str(VERSION)).is_dir()
