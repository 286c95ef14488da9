"""On every way out of a game, what its file has lost is kept, and the GM is told."""

import pytest

from saves.journal import reader
from tests.tui.driving import running, saved_game
from tui.widgets.drawn import Paragraphs


@pytest.mark.parametrize("deleted", [False, True])
@pytest.mark.parametrize(
    "way_out", [["ctrl+l"], ["ctrl+n", *"Next", "enter"], ["ctrl+t", "ctrl+q"], ["ctrl+p", "ctrl+q"]]
)
async def test_what_the_file_has_lost_is_kept(way_out, deleted):
    path = saved_game("add Ana")
    older = path.read_bytes()
    async with running(path, size=(200, 40)) as gm:
        await gm.types("n : one⏎n : two⏎n : half typed")
        path.unlink() if deleted else path.write_bytes(older)
        for key in way_out:
            await (gm.types(key) if len(key) == 1 else gm.presses(key))
        if "ctrl+q" not in way_out:
            gm.sees("Notice")
            # Not from the screen, where the path's length decides how it wraps.
            told = "".join(span.text for row in gm.app.screen.query_one(Paragraphs).body for span in row)
            assert "no longer had all that was played" in told
    kept = reader.load(path.with_name("Test.recovered.toml")).history.entries
    assert [entry.text for entry in kept] == ["", "one", "two"]
    async with running(size=(200, 40)) as gm:
        assert ("Notice" in gm.screen) == ("ctrl+q" in way_out)
