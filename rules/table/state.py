"""What every table keeps, whichever games it plays."""

from typing import Literal

from rules.record import Record


class Board(Record):
    dice: Literal["app", "table"] = "app"
