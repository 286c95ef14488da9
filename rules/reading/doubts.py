"""When words that do fill a command are still not played without asking."""

from rules.commands.declaration import FACES, Scope
from rules.commands.values import Fit
from rules.reading.senses import Path, Role, Sense, Senses, is_numeric, is_positional, is_secret, last_meant

LONGEST_SURE_NAME = 4
PROSE_CHECKED = 40
"""Words."""


def settles_something(scope: Scope) -> bool:
    who = scope.args.get("who")
    return bool(scope.command and scope.item(scope.command.settles, who if isinstance(who, int) else None))


class Doubts:
    """Judges one path through a line. `scope` has the arguments that it gives, and `head` says which command it is."""

    def __init__(self, path: Path, head: Sense, senses: Senses, scope: Scope) -> None:
        self._path, self._head, self._senses, self._scope = path, head, senses, scope
        self._words, self._command = senses.words, senses.command
        self._prose = next((sense for sense in path if sense.role is Role.PROSE), None)
        self._dice = any(sense.param is FACES for sense in path)
        self._is_note = not (self._command.params or self._command.one_line)

    def loses_a_number(self) -> bool:
        """Its prose holds what may be a die, or an amount. Such a reading is not even offered."""
        if self._prose is None or self._command.prose:
            return False
        if self._prose is not self._path[-1] and self._words.number(self._prose.end - 1):
            return True
        given = {sense.param.name for sense in self._path if sense.param}
        wanted = any(is_positional(p) and is_numeric(p) and p.name not in given for p in self._command.params)
        return any(
            map(self._words.number, range(self._prose.start, self._prose.end if wanted else self._prose.start + 1))
        )

    def is_narration(self) -> bool:
        """It reads as a sentence of the story just as well."""
        head, opens_with_link = self._head, self._words.is_link(0) and self._head.start > 0
        everyday = head.fit >= Fit.SYNONYM and (head.start > 0 or head.end == 1)
        everyday = (everyday and (head.fit > Fit.SYNONYM or not self._is_note)) or self._words[0].folded.endswith("'s")
        if self._dice:
            return False
        if self._prose and not (self._asks_for_prose() and head.role is Role.VERB and settles_something(self._scope)):
            return (
                everyday
                or opens_with_link
                or (head.role is not Role.VERB and (head.start > 0 or "who" not in self._scope.args))
            )
        if name := next((sense for sense in self._path if sense.role is Role.NEW_NAME), None):
            wordy = name.end - name.start > LONGEST_SURE_NAME or any(
                self._words.is_link(at) and not self._words.is_capital(at) for at in range(name.start + 1, name.end)
            )
            return opens_with_link or (head.fit > Fit.WORD and wordy)
        if self._words.text is not None:
            return False
        return (opens_with_link and not self._scope.args) or (self._command.throws and everyday and head.start > 0)

    def is_unsure(self) -> bool:
        sure = [(sense.role, sense.param, sense.value) for sense in self._path if sense.fit < Fit.GUESS]
        if any((sense.role, sense.param, sense.value) not in sure for sense in self._path if sense.fit >= Fit.GUESS):
            return True
        if self._prose is None:
            return False
        if self._prose is not self._path[-1]:
            return True
        return self._last_word_may_be_prose(self._prose) or self._prose_may_be_arguments(self._prose)

    def _asks_for_prose(self) -> bool:
        return bool(self._command.prose and self._command.prose(self._scope))

    def _last_word_may_be_prose(self, prose: Sense) -> bool:
        """As "burn" may in "risk ana 7 burn the door"."""
        words, last = self._words, last_meant(self._path[:-1])
        assert last
        if self._command.prose and self._path[-2].role is Role.OWN_LINK:
            return True
        if is_secret(last):
            sentence = (
                words.is_link(prose.start, "opener") or words.is_name(prose.start) or words.is_capital(prose.start)
            )
            return words.is_capital(last.start) or not (sentence and self._is_note)
        if last.role is not Role.WORD or last.param is None:
            return last.role is Role.SIGN
        repeated = sum(sense.param is last.param for sense in self._path) > 1
        return repeated or last.param.alone or not last.param.required

    def _prose_may_be_arguments(self, prose: Sense) -> bool:
        words = self._words
        places = range(prose.start, min(prose.end, prose.start + PROSE_CHECKED))
        if words.text is not None:  # A colon follows, so these words may have been meant for the command.
            secret = any(term.key == "word.secret" for at in places for term in words.terms(at))
            if secret or not self._is_note or len(places) < 2:
                return True
        if words.is_link(prose.start, "that"):
            return True
        if self._is_note:
            return False
        if words.number(prose.start).lstrip("+-") == words[prose.start].folded.lstrip("+-"):
            return True
        if any(words[at].key or words[at].text[0] == "@" for at in places):
            return True
        if self._asks_for_prose():
            return False
        said = [at for at in places if not words.is_link(at)]
        return len(said) < 2 or words.is_name(said[0]) or any(map(self._senses.means_something, places))
