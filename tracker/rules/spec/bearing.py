"""Taking effects off a sheet, which a system's own rules may do too."""

from collections.abc import Callable
from operator import attrgetter

from msgspec.structs import replace

from tracker.rules.model.effects import Effect
from tracker.rules.spec.context import Bearer, RuleContext
from tracker.rules.text.words import spoken


def without(who: Bearer, goes: Callable[[Effect], bool]) -> Bearer:
    return replace(who, effects=tuple(each for each in who.effects if not goes(each)))


def ended(context: RuleContext, who: Bearer, goes: Callable[[Effect], bool]) -> Bearer:
    """Without these effects, and told so. What would follow them does not."""
    for name, secret in dict.fromkeys((it.name, it.secret) for it in who.effects if goes(it)):
        with context.telling(secret=secret):
            context.tell(who, f"no longer has the condition {spoken(name)}")
    return without(who, goes)


def roused(context: RuleContext, who: Bearer) -> Bearer:
    """Cured of every effect that keeps them unconscious."""
    return ended(context, who, attrgetter("out"))
