"""Taking effects off a sheet, which a system's own rules may do too."""

from collections.abc import Callable
from operator import attrgetter

from msgspec.structs import replace

from tracker.rules.model.effects import Effect
from tracker.rules.spec.context import AnyCharacter, RuleContext
from tracker.rules.text.words import unhyphenated


def without(character: AnyCharacter, goes: Callable[[Effect], bool]) -> AnyCharacter:
    return replace(character, effects=tuple(each for each in character.effects if not goes(each)))


def ended(
    context: RuleContext, character: AnyCharacter, goes: Callable[[Effect], bool]
) -> AnyCharacter:
    """Without these effects, and told so. What would follow them does not."""
    for name, secret in dict.fromkeys((it.name, it.secret) for it in character.effects if goes(it)):
        with context.telling(secret=secret):
            context.tell(character, f"no longer has the condition {unhyphenated(name)}")
    return without(character, goes)


def roused(context: RuleContext, character: AnyCharacter) -> AnyCharacter:
    """Cured of every effect that keeps them unconscious."""
    return ended(context, character, attrgetter("out"))
