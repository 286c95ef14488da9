"""A refusal by the prompt: the reason, the line kept, and what the GM may have meant."""

from rules.commands.tokens import tokenize
from rules.commands.turn import NeedsDice
from rules.core.display import Span
from rules.core.refusals import Forbidden, Incomplete, Refusal
from rules.core.review import Conflict
from rules.core.wording import Voice, word
from rules.narration.narrator import Narrator
from rules.prompt.menu import Pick
from rules.prompt.near_miss import explain, near_miss
from tui.play.prompt import Prompt


def reason(refusal: Refusal, narrator: Narrator) -> Span:
    text = narrator.voice.say(explain(refusal))
    if isinstance(refusal, Conflict):
        text += f" ({refusal.play.n}: {narrator.gist(refusal.play.n)})"
    return Span(text, "warn" if isinstance(refusal, Incomplete | NeedsDice) else "danger")


def offer_remedies(refusal: Refusal, prompt: Prompt) -> None:
    """An unfinished line gets its menu. A wrong one gets offers, none of which a second Enter would take."""
    line, composer, say = prompt.line, prompt.composer, prompt.composer.voice
    if isinstance(refusal, Incomplete | NeedsDice):
        next_word = isinstance(refusal, NeedsDice) or refusal.message.key.startswith("line.missing")
        prompt.write(line.rstrip() + " " if next_word and ":" not in line else line, prompt.passed or frozenset())
        return
    meant = near_miss(line, refusal, composer.history, say, composer.commands)
    picks = []
    if meant:
        seen = composer.draft(meant).forecast
        whole = not (seen.refusal or seen.awaits_dice)
        picks.append(Pick(meant, meant if whole or ":" in meant else f"{meant} ", say("play.meant"), final=whole))
    if isinstance(refusal, Forbidden):
        picks.append(Pick(say.say(word("force")), _forced(line, say), say("param.force"), final=True))
    if picks:
        prompt.offer(say("play.instead"), picks, highlight=False)


def _forced(line: str, say: Voice) -> str:
    """The line with `force` among its words."""
    text = tokenize(line).text
    head = line if text is None else line[: line.rindex(":", 0, len(line.rstrip()) - len(text))]
    return f"{head.rstrip()} {say.say(word('force'))}" + (f" : {text}" if text else "")
