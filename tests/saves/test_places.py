"""Where games, settings and locks are on each system, and what becomes of those that an earlier Pavor left."""

import os
from pathlib import Path

import pytest

from rules.games import CHOICES
from saves import library
from saves.files import folders
from saves.journal import reader
from saves.journal.writer import Journal
from saves.library import housekeeping, places, settings
from saves.notebook.linked import notebook_of
from tests.saves.journals import trouble
from tests.saves.machines import in_store, left_in, pretend

BOTH = CHOICES["both"]


@pytest.fixture
def windows(tmp_path, monkeypatch):
    return pretend("win32", tmp_path, monkeypatch)


@pytest.fixture
def mac(tmp_path, monkeypatch):
    return pretend("darwin", tmp_path, monkeypatch)


def notes(game):
    save = reader.load(game)
    return notebook_of(game, save.header.notebook, save.history).read_text()


def start_again():
    places._move_out.cache_clear()


def settings_in(folder, text, changed):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "settings.toml").write_text(text)
    os.utime(folder / "settings.toml", (changed, changed))


def test_on_windows_nothing_that_matters_is_where_a_store_python_redirects_it(windows, monkeypatch):
    own = windows / "Saved Games" / "Pavor"
    assert library.create("Faro", BOTH) == own / "games" / "Faro.toml"
    assert {path.parent for path in (folders.settings(), folders.locks(), folders.notices())} == {own}
    monkeypatch.delenv("USERPROFILE")
    assert folders.library() == own / "games"


def test_a_library_in_a_store_python_moves_out_whole(windows):
    store = in_store(windows)
    before, old = left_in(store, "Faro").read_bytes(), left_in(store, "Old")
    (old.parent / "bin").mkdir()
    old.rename(old.parent / "bin" / old.name)
    settings_in(store, 'theme = "light"\n', 10**9)
    game = library.locate("Faro")
    assert (game.parent, game.read_bytes(), notes(game)) == (folders.library(), before, "# Ana\n")
    assert [path.name for path in housekeeping.binned()] == ["Old.toml"]
    assert list(store.iterdir()) == [] and settings.load()[0].theme == "light"


def test_games_of_one_name_in_several_libraries_are_all_kept_with_their_notebooks(windows):
    owners = {folders.library().parent: "Ana", windows / "AppData/Local/pavor": "Leo"}
    for folder, who in (owners | {in_store(windows, "3.11"): "Eva", in_store(windows, "3.13"): "Zoe"}).items():
        left_in(folder, "Faro", who)
    for _ in range(2):
        found = {reader.load(game).history.table.beings[1].name: game for game in library.games()}
        assert {who: notes(game) for who, game in found.items()} == {who: f"# {who}\n" for who in found}
        assert len(found) == len(library.games()) == 4 and not any(map(places.is_at_risk, found.values()))
        start_again()
    assert library.locate("Faro") == found["Ana"] and found["Leo"].is_relative_to(windows / "AppData")


def test_a_library_that_cannot_be_moved_is_played_where_it_is_until_the_next_start(windows, monkeypatch):
    def held(*_):
        raise PermissionError

    game = left_in(in_store(windows), "Faro")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", held)
        assert library.games() == [game] and places.is_at_risk(game)
    assert library.locate("faro") == game
    start_again()
    assert library.games() == [folders.library() / game.name]


def test_a_library_is_not_moved_from_under_an_open_game(windows):
    with Journal(game := left_in(in_store(windows), "Faro")):
        assert library.games() == [game]


@pytest.mark.parametrize("data", ["Library/Application Support", ".local/share", "my data"])
def test_on_a_mac_every_library_is_found_and_none_moves(mac, monkeypatch, data):
    game = left_in(mac / data / "pavor", "Peña")
    for kind in ("DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(mac / "my data"))
    own = mac / "Library/Application Support/pavor"
    assert library.games() == [game] == [library.locate("Peña")] == [library.locate("pena")]
    assert "already exists" in trouble(library.create, "PEÑA", BOTH)
    assert (library.create("New", BOTH).parent, folders.locks().parent) == (own / "games", own)


def test_a_library_with_two_names_is_listed_once(mac, monkeypatch):
    game = left_in(mac / ".local/share/pavor", "Faro")
    monkeypatch.setenv("XDG_DATA_HOME", str(mac / ".local/share/../share"))
    assert [path.resolve() for path in library.games()] == [game.resolve()]


def test_an_earlier_game_keeps_its_notebook_through_renaming_the_bin_and_running_again(mac):
    game = left_in(mac / ".local/share/pavor", "Faro")
    binned = housekeeping.to_bin(housekeeping.rename(game, "Torre"))
    assert (library.games(), housekeeping.binned()) == ([], [binned])
    back = housekeeping.from_bin(binned)
    assert back == game.with_stem("Torre") and notes(back) == notes(library.again("Again", back)) == "# Ana\n"


def test_the_settings_that_were_changed_last_count_and_are_carried_over(mac):
    settings_in(folders.settings().parent, 'theme = "nord"\n', 10**9)
    settings_in(mac / ".config/pavor", '[keys]\nundo = "f9"\n', 10**9 + 9)
    assert settings.load() == (settings.Settings(keys={"undo": "f9"}), [])
    settings.remember(language="es")
    assert folders.latest_settings() == folders.settings()
    assert settings.load() == (settings.Settings("es", keys={"undo": "f9"}), [])
    assert "nord" in folders.settings().with_name("settings.earlier.bak").read_text()


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_pavor_home_hides_every_other_folder(tmp_path, home, monkeypatch, system):
    pretend(system, tmp_path, monkeypatch)
    monkeypatch.setenv("PAVOR_HOME", str(home))
    left = [left_in(folder, "Faro") for folder in (in_store(tmp_path), tmp_path / ".local/share/pavor")]
    assert (library.games(), places.libraries()) == ([], [home / "games"]) and all(path.exists() for path in left)


def test_linux_keeps_the_usual_folders(tmp_path, monkeypatch):
    pretend("linux", tmp_path, monkeypatch)
    found = (*places.libraries(), folders.latest_settings(), folders.locks(), folders.summaries())
    assert [path.parent for path in found] == [
        tmp_path / kind / "pavor" for kind in ("data", "config", "state", "cache")
    ]
