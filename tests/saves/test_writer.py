import errno
import itertools
import os
import random
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from rules.core.refusals import Refusal
from saves.files import folders
from saves.files.errors import Damaged
from saves.journal import appender, reader, writer
from saves.journal.writer import Journal
from tests.saves.journals import EVENING, played, random_lines, told, trouble


@pytest.fixture
def game(tmp_path):
    return played(tmp_path / "games" / "faro.toml")


@pytest.fixture
def session(game):
    faces = itertools.cycle(range(1, 11))
    with Journal(game, roller=lambda _: next(faces)) as session:
        yield session


def failing(code):
    def fail(*_, **__):
        raise OSError(code, "in the system's words")

    return fail


def replace_from_outside(path, data):
    path.with_suffix(".new").write_bytes(data)
    path.with_suffix(".new").replace(path)


@pytest.mark.parametrize("seed", range(3))
def test_earlier_bytes_never_change_and_the_reopened_save_is_the_live_table(tmp_path, seed):
    path, chance = played(tmp_path / "g.toml", []), random.Random(seed)
    with Journal(path, roller=lambda sides: chance.randint(1, sides)) as session:
        for step, line in enumerate(random_lines(seed, 150)):
            before = path.read_bytes()
            try:
                session.do(line)
            except Refusal:
                assert path.read_bytes() == before
            assert path.read_bytes().startswith(before)
            if step % 10 == 1:
                again = reader.load(path).history
                assert (again.entries, again.table) == (session.history.entries, session.history.table)
        assert len(session.history) > 50


def test_loading_never_rolls_a_die(tmp_path, monkeypatch):
    path = played(tmp_path / "g.toml", ["add Ana", "risk ana", "check ana escape", "reroll ana", "undo", "redo"])
    monkeypatch.setattr(random.SystemRandom, "randint", lambda *_: pytest.fail("a die was rolled"))
    with Journal(path) as session:
        assert len(session.history) == 6


@pytest.mark.parametrize("fault", ["write", "sync", "open"])
def test_a_failed_append_changes_nothing_and_keeps_the_dice(game, session, monkeypatch, fault):
    before, table, write = game.read_bytes(), session.history.table, os.write

    def write_half(descriptor, data):
        write(descriptor, data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "")

    turn = session.plan(session.history.parse("horror inés beliefs"))
    with monkeypatch.context() as patch:
        match fault:
            case "write":
                patch.setattr(os, "write", write_half)
            case "sync":
                patch.setattr(os, "fsync", failing(errno.ENOSPC))
            case "open":
                patch.setattr(os, "open", failing(errno.EROFS))
        assert ("read-only" if fault == "open" else "disk is full") in trouble(session.commit, turn)
        trouble(session.do, "note : meanwhile")
    assert (game.read_bytes(), session.history.table) == (before, table)
    assert session.do("h inés creencias : again").throws() == turn.entry().throws()
    assert session.do("horror inés beliefs force").throws() != turn.entry().throws()
    assert reader.load(game).history.entries == session.history.entries and not session.notices


def test_an_entry_that_would_not_load_never_reaches_the_file(game, session, monkeypatch):
    before = game.read_bytes()
    monkeypatch.setattr(writer, "dump_entry", lambda _: '\n[[entry]]\nn = "9"\n[entry.end]\n')
    assert "could not read this entry back" in trouble(session.do, "note : x")
    assert game.read_bytes() == before


def test_a_save_never_grows_past_what_can_be_read(game, session, monkeypatch):
    monkeypatch.setattr(appender, "SIZE_LIMIT", game.stat().st_size + 10)
    assert "sequel" in trouble(session.do, "note : x")


@pytest.mark.parametrize("with_folder", [False, True])
def test_a_vanished_file_is_copied_at_once_and_written_again_on_the_next_try(game, session, with_folder):
    before = game.read_bytes()
    shutil.rmtree(game.parent) if with_folder else game.unlink()
    assert "vanished" in trouble(session.do, "risk peña")
    assert ((folders.library() if with_folder else game.parent) / "faro.recovered.toml").read_bytes() == before
    assert session.do("risk peña").throws()[0].faces == (1,)
    assert game.read_bytes().startswith(before) and reader.load(game).history.entries == session.history.entries


def test_polling_lets_an_editor_finish_before_it_calls_a_file_vanished(game, session):
    game.unlink()
    assert not session.refresh()
    assert "vanished" in trouble(session.refresh)
    assert not session.refresh()


def test_a_file_that_was_only_touched_is_no_change(game, session):
    history = session.history
    replace_from_outside(game, game.read_bytes() + b"# a comment")
    session.do("note : x")
    assert session.history is history and not session.notices and not session.refresh()
    assert reader.load(game).history.entries == history.entries


def test_an_edit_from_outside_is_taken_in_and_the_pending_command_refused(game, session):
    replace_from_outside(game, game.read_bytes().replace(b"Pe\xc3\xb1a", b"Penya"))
    assert "try again" in trouble(session.do, "risk inés")
    assert "changed from outside" in told(session)
    session.do("risk penya")
    assert reader.load(game).history.entries == session.history.entries


def test_an_older_copy_from_a_sync_tool_loses_nothing(game, session):
    older = game.read_bytes()
    session.do("note : newer")
    newer = game.read_bytes()
    replace_from_outside(game, older)
    assert session.refresh() and len(session.history) == len(EVENING)
    assert "faro.recovered.toml" in told(session) and game.with_name("faro.recovered.toml").read_bytes() == newer


def test_a_newer_copy_needs_no_recovery(game, session, tmp_path):
    shutil.copy(game, tmp_path / "other.toml")
    with Journal(tmp_path / "other.toml") as other:
        other.do("note : elsewhere")
    shutil.copy(other.path, game)
    assert session.refresh() and session.history.entries == other.history.entries
    assert list(game.parent.iterdir()) == [game]


def test_a_file_spoilt_while_open_is_left_alone_until_it_is_mended(game, session):
    good = game.read_bytes()
    replace_from_outside(game, spoilt := good.replace(b"n = 5", b"n = HUSH"))
    assert "faro.recovered.toml" in trouble(session.refresh)
    assert not session.refresh()
    assert "line" in trouble(session.do, "note : x")
    assert game.read_bytes() == spoilt and len(list(game.parent.iterdir())) == 2
    replace_from_outside(game, good)
    assert session.do("note : x").n == len(EVENING) + 1


def test_a_bad_edit_in_a_void_entry_cannot_be_redone_into_the_game(tmp_path):
    path = played(tmp_path / "g.toml", ["add Ana", "creature Wolf", "state ana wounded", "undo"])
    path.write_bytes(data := path.read_bytes().replace(b'gained", who = 1', b'gained", who = 2'))
    with Journal(path) as session:
        assert "entry 3 does not fit" in trouble(session.do, "redo", kind=Damaged)
        assert (len(session.history), path.read_bytes()) == (4, data)
        assert session.do("note : on").n == 5


def test_a_second_writer_is_told(game, session):
    assert "open in another Pavor" in trouble(Journal, game)
    assert len(reader.load(game).history) == len(EVENING)


def test_a_second_writer_is_told_through_a_symlink(game, session, tmp_path, symlinks):
    (tmp_path / "link.toml").symlink_to(game)
    assert "open in another Pavor" in trouble(Journal, tmp_path / "link.toml")


def test_a_session_opened_in_one_thread_is_used_and_closed_in_another(game):
    with ThreadPoolExecutor(1) as pool:
        session = pool.submit(Journal, game).result()
    session.do("note : x")
    session.close()
    assert "closed" in trouble(session.do, "note : y")
    with Journal(game) as again:
        assert len(again.history) == len(EVENING) + 1


def test_a_memory_stick_without_links_or_folder_sync_will_do(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "link", failing(errno.EPERM))
    path = played(tmp_path / "stick" / "g.toml")
    assert "already exists" in trouble(played, path)
    assert len(reader.load(path).history) == len(EVENING) and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("seed", range(int(os.environ.get("PAVOR_TEST_KILLS", "3"))))
def test_no_entry_reported_done_is_lost_to_a_kill(game, tmp_path, seed):
    chance, script = random.Random(seed), tmp_path / "script.txt"
    script.write_text("".join(f"note : {n} {'x' * chance.randrange(9000)}\n" for n in range(300)))
    command = [sys.executable, "-m", "tui.cli", "do", str(game), "--json"]
    with script.open("rb") as lines, subprocess.Popen(command, stdin=lines, stdout=subprocess.PIPE) as child:
        output = child.stdout.readline()
        time.sleep(chance.random() / 20)
        with suppress(ProcessLookupError):
            child.kill()
        reported = (output + child.stdout.read()).count(b"\n")
    with Journal(game) as session:
        notes = [entry.text.split()[0] for entry in session.history.entries[len(EVENING) :]]
        assert 0 < reported <= len(notes) <= reported + 1 and notes == list(map(str, range(len(notes))))
        session.do("note : after")
    assert reader.load(game).history.entries[-1].text == "after"
