"""What can go wrong with a file, in words for the user."""

from rules.wording import Message


class Trouble(Exception):
    """A file could not be read or written. Nothing has been lost or changed."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.message = Message(key, **values)
