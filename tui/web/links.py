"""Who gets in: a token for the table and one for each seat, kept outside the save."""

import re
import secrets
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from rules.core.record import Record
from saves.files.remembered import Remembered
from saves.journal.format import Header

TABLE = 0
"""Among the characters' ids, the page that is nobody's."""
TOKEN_BYTES = 16
_TOKEN = re.compile(f"[0-9a-f]{{{2 * TOKEN_BYTES}}}")


class Kept(Record):
    """All that makes a link, so that it is the same after a restart."""

    tokens: dict[int, str] = {}
    host: str = ""
    port: int | None = None


class Links:
    """The tokens of one game. `kept` is replaced whole, so the server's thread can read it at any time."""

    def __init__(self, game: Path, header: Header) -> None:
        self._file = Remembered("links", game, header.created, Kept)
        self.kept = Kept()
        self.read()

    def read(self) -> None:
        """Another Pavor may have replaced a link."""
        kept = self._file.read() or self.kept
        self.kept = replace(kept, tokens={who: one for who, one in kept.tokens.items() if _TOKEN.fullmatch(one)})

    def owner(self, token: str) -> int | None:
        """Every token is compared whole, so the time that it takes tells nothing."""
        given = token.encode(errors="replace")
        owners = [who for who, own in self.kept.tokens.items() if secrets.compare_digest(own.encode(), given)]
        return owners[0] if owners else None

    def provide(self, seats: Iterable[int]) -> None:
        self.read()
        self.renew(who for who in (TABLE, *seats) if who not in self.kept.tokens)

    def renew(self, owners: Iterable[int]) -> None:
        fresh = {who: secrets.token_hex(TOKEN_BYTES) for who in owners}
        self._keep(replace(self.kept, tokens=self.kept.tokens | fresh))

    def served_at(self, host: str, port: int) -> None:
        self._keep(replace(self.kept, host=host, port=port))

    def _keep(self, kept: Kept) -> None:
        if kept != self.kept:
            self._file.write(kept)
            self.kept = kept
