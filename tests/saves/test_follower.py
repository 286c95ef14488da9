import pytest

from saves.journal import reader
from saves.journal.follower import Follower
from saves.journal.writer import Journal
from tests.saves.journals import EVENING, played


@pytest.fixture
def game(tmp_path):
    return played(tmp_path / "faro.toml")


def test_it_reads_only_what_is_appended_and_waits_for_whole_entries(tmp_path, game, monkeypatch):
    data, entries, growing = game.read_bytes(), reader.load(game).history.entries, tmp_path / "growing.toml"
    start = data.index(b"\n[[entry]]")
    growing.write_bytes(data[:start])
    follower = Follower(growing)
    with monkeypatch.context() as patch, growing.open("ab", buffering=0) as file:
        for at in range(start, len(data) - 1, 2):
            patch.setattr(reader, "load", lambda *_: pytest.fail("the whole file was read"))
            file.write(data[at : at + 2])
            before, complete = len(follower.save.history), data[: at + 2].count(b"[entry.end]")
            assert follower.poll() == (complete > before)
            assert follower.save.history.entries == entries[:complete]


def test_it_follows_a_writer_without_getting_in_its_way(game):
    follower = Follower(game)
    with Journal(game) as session:
        assert not follower.poll()
        session.do("strike 3")
        assert follower.poll() and follower.save.history.table == session.history.table


def test_a_missing_half_saved_or_spoilt_file_is_no_change(game):
    follower, data = Follower(game), game.read_bytes()
    game.unlink()
    assert not follower.poll()
    for passing in (b"", data[:-200], data.replace(b"n = 3", b"n = ?"), data):
        game.write_bytes(passing)
        assert not follower.poll() and len(follower.save.history) == len(EVENING)
        assert (follower.error is None) == (passing == data)


@pytest.mark.parametrize("codec", ["utf-8", "utf-16"])
def test_an_edit_to_the_past_is_seen(game, codec):
    follower = Follower(game)
    game.write_bytes(game.read_text(encoding="utf-8").replace("Peña", "Peñalba").encode(codec))
    assert follower.poll() and follower.save.history.table.beings[2].name == "Peñalba"
