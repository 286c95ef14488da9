"""An export is written whole or not at all, and never over a game."""

import errno
import os

import pytest

from rules.core.wording import Voice
from saves.exports import write
from saves.files.errors import FileError
from saves.library.demo import sample

JOURNAL = sample("es").read_text(encoding="utf-8")


def refusal(path):
    with pytest.raises(FileError) as caught:
        write("A story", path)
    return Voice("en").say(caught.value.message)


def test_it_replaces_an_earlier_export_and_leaves_nothing_else(tmp_path):
    path = tmp_path / "crónica.md"
    write("First", path)
    path.chmod(0o600)
    mode = path.stat().st_mode
    write("Inés → ■\n", path)
    assert path.read_bytes() == "Inés → ■\n".encode()
    assert (list(tmp_path.iterdir()), path.stat().st_mode) == ([path], mode)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", [JOURNAL, JOURNAL.partition("[[")[0], JOURNAL[500:]], ids=["whole", "new", "damaged"])
def test_a_save_is_known_by_its_content(tmp_path, encoding, text):
    path, data = tmp_path / "story.md", text.replace("\n", "\r\n").encode(encoding)
    path.write_bytes(data)
    assert "saved game" in refusal(path)
    assert path.read_bytes() == data


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_save_is_known_through_a_link(tmp_path, link, request):
    if link is os.symlink:
        request.getfixturevalue("symlinks")
    (tmp_path / "game.toml").write_text(JOURNAL, encoding="utf-8")
    link(tmp_path / "game.toml", tmp_path / "story.md")
    assert "saved game" in refusal(tmp_path / "story.md")
    assert (tmp_path / "story.md").read_text(encoding="utf-8") == JOURNAL


def test_no_toml_file_is_replaced(tmp_path):
    (tmp_path / "settings.TOML").touch()
    assert "TOML file" in refusal(tmp_path / "settings.TOML")


def test_no_toml_file_is_replaced_through_a_link(tmp_path, symlinks):
    (tmp_path / "settings.TOML").touch()
    (tmp_path / "story.md").symlink_to(tmp_path / "settings.TOML")
    assert "TOML file" in refusal(tmp_path / "story.md")


def test_a_link_to_an_export_stays_a_link(tmp_path, symlinks):
    (tmp_path / "link.md").symlink_to(tmp_path / "story.md")
    write("A story", tmp_path / "link.md")
    assert (tmp_path / "link.md").is_symlink() and (tmp_path / "story.md").read_text() == "A story"


def test_a_path_that_cannot_be_written_is_named(tmp_path):
    assert refusal(tmp_path).startswith(f"{tmp_path} is not a regular file")
    assert refusal(tmp_path / "no" / "story.md").startswith(f"{tmp_path / 'no' / 'story.md'} cannot be written")


def test_a_full_disk_leaves_the_earlier_export(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "story.md"
    write("First", path)
    monkeypatch.setattr(os, "fsync", full)
    assert refusal(path).endswith("the disk is full.")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "First")
