"""Where a new name, or the text of a field, ends when it has no quotes."""

from collections.abc import Callable, Iterator

from rules.commands.declaration import Param
from rules.commands.tokens import tokenize, words_of_name
from rules.core import limits
from rules.reading.words import Words

KeyAt = Callable[[int], Param | None]
"""The key or flag that begins at a place."""


def text_ends(words: Words, start: int, key_at: KeyAt) -> Iterator[int]:
    """It ends before the next key or flag. Where that word may just as well be part of it, it also goes on."""
    after_equals = words[start - 1].key
    for at in range(start, min(len(words), start + limits.WORDS)):
        linked = at > start and words.is_link(at - 1) and not words[at].key
        key = key_at(at)
        begins_argument = key and (key.value is None or at + 1 < len(words))
        # "Of the place" goes on, where "and place" stops.
        certain = words[at].key or (begins_argument and (not linked or words.is_link(at - 1, "and")))
        possible = words[start].quoted or words.says_secret(at) or (words.number(at) and key_at(at + 1))
        if (certain or possible) and at - linked > start:
            yield at - linked
        own_word = at == start if after_equals else at > start and words.says_secret(at)
        if words[at].key or (certain and not (own_word or words.is_capital(at))):
            return
    if start < len(words) <= start + limits.WORDS:
        yield len(words)


def text_words(words: Words, start: int, end: int) -> list[str]:
    """With the punctuation that they were typed with."""
    typed = words.line[words[start].start : words[end - 1].end]
    return words_of_name([token.value for token in tokenize(typed).tokens])
