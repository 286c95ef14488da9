"""Short labels that the screen and the command line share."""

from rules.core.wording import Voice, word


def where(say: Voice, session: int, scene: int, title: str, ended: bool) -> str:
    place = (say("log.scene", n=scene) if scene else say("where.prologue")) + (f": {title}" if title else "")
    return f"{say('log.session', n=session)} · {say('where.ended') if ended else place}"


def house_rule(say: Voice, rule: str, value: int | str) -> str:
    """As it would be typed."""
    return f"{say.say(word(rule))}={say.say(word(value)) if isinstance(value, str) else value}"
