"""The base of every value in the rules."""

from typing import dataclass_transform

from msgspec import Struct


@dataclass_transform(frozen_default=True)
class Record(Struct, frozen=True, gc=False):
    """A frozen value. Records form no cycles, so the collector need not walk a campaign's worth of them."""
