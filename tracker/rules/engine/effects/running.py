"""What an effect does as time passes: it queues its lines and its test, and runs out (E1, E4)."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

from msgspec.structs import replace

from tracker.rules.engine.effects.parsing import END_EFFECT, KILL, EffectLine, parse_effect
from tracker.rules.model import LAST_RANK, ROUND, Character, Effect
from tracker.rules.spec import (
    Action,
    Due,
    Event,
    ReadContext,
    RuleContext,
    end_effects,
    is_this_round,
    without_effects,
)
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import unhyphenated

_AT_INTERVALS = ("each", "pass", "fail")


def schedule_of(context: ReadContext, character: Character) -> list[Due[Any]]:
    """Return the system's own events, and then each effect's interval and its end (E4)."""
    dues = SYSTEMS[character.system].schedule(context, character)
    for place, effect in enumerate(character.effects):
        if effect.every:
            at = effect.since + (effect.intervals + 1) * effect.every
            if effect.ends is None or at <= effect.ends:
                event = _interval_event(place, effect.name, "test" in effect.parts)
                dues.append((at, effect.every, event))
        if effect.ends is not None:
            dues.append((effect.ends, effect.ends - effect.since, _end_event(place, effect.name)))
    return dues


def unavoidable_intervals(character: Character, until: int) -> int:
    """Return how many intervals of their effects must pass by this time on their own clock.

    The answer is 0 if one of the effects could end another, or could kill them.
    """
    actions = SYSTEMS[character.system].actions
    safe_verbs = {each.verb for each in actions if each.in_effects and not each.in_effects.can_kill}
    count = 0
    for effect in character.effects:
        parsed = parse_effect(character.system, effect.parts)
        impossible = {100: "fail", 0: "pass"}.get(
            parsed.test if isinstance(parsed.test, int) else -1
        )
        lines = (line for part, each in parsed.lines.items() if part != impossible for line in each)
        if character.dying or any(line.verb not in safe_verbs for line in lines):
            return 0
        if effect.every:
            count += (
                min(until, effect.ends or until) - effect.since
            ) // effect.every - effect.intervals
    return count


@lru_cache(maxsize=1024)  # The schedule is worked out again after every event.
def _interval_event(place: int, name: str, has_test: bool) -> Event[Any]:
    words = f"{unhyphenated(name)} {'test' if has_test else 'takes effect'}"

    def describe(context: ReadContext, character: Character) -> str:
        lines = parse_effect(character.system, character.effects[place].parts).lines["each"]
        hits = [line for line in lines if line.verb == "hit"]
        if has_test or len(hits) != 1:
            return words
        return f"{unhyphenated(name)}, {hits[0].arguments['damage']} damage"

    return Event(
        LAST_RANK,
        partial(_pass_interval, place),
        describe,
        peril=f"has the condition {unhyphenated(name)}",
        deadly=partial(_could_kill, place, _AT_INTERVALS),
    )


def _end_event(place: int, name: str) -> Event[Any]:
    return Event(
        LAST_RANK,
        lambda context, character: run_out(context, character, character.effects[place]),
        lambda context, character: f"{unhyphenated(name)} wears off",
        deadly=partial(_could_kill, place, ("then",)),
    )


def _could_kill(
    place: int, parts: tuple[str, ...], context: ReadContext, character: Character
) -> bool:
    """Return whether these parts of an effect could kill the next time that they run.

    Unless the game can tell, any harm could that comes every round or to someone frail.
    """
    effect, system = character.effects[place], SYSTEMS[character.system]
    verbs = {line.verb for line in _harmful_lines(character, effect, parts)}
    if verbs == {"hit"} and system.hits_could_kill:
        together = (it for it in character.effects if it is effect or _is_every_round(it))
        lines = (line for it in together for line in _harmful_lines(character, it, parts))
        return system.hits_could_kill(character, [it.arguments for it in lines if it.verb == "hit"])
    is_relentless = "each" in parts and _is_every_round(effect)
    is_frail = system.vitals(character)[1] <= 1 / 3
    return KILL.verb in verbs or (bool(verbs) and (is_relentless or is_frail))


def is_harmed_every_round(character: Character) -> bool:
    effects = filter(_is_every_round, character.effects)
    return any(_harmful_lines(character, each, _AT_INTERVALS) for each in effects)


def _is_every_round(effect: Effect) -> bool:
    return effect.every is not None and effect.every <= ROUND


def _harmful_lines(character: Character, effect: Effect, parts: Iterable[str]) -> list[EffectLine]:
    actions = SYSTEMS[character.system].actions
    harmful = {KILL.verb, *(it.verb for it in actions if it.in_effects and it.in_effects.can_kill)}
    lines = parse_effect(character.system, effect.parts).lines
    return [line for part in parts for line in lines[part] if line.verb in harmful]


def _pass_interval(place: int, context: RuleContext, character: Character) -> Character:
    effects = list(character.effects)
    effect = effects[place] = replace(effects[place], intervals=effects[place].intervals + 1)
    parsed = parse_effect(character.system, effect.parts)
    _queue_lines(context, character, effect, parsed.lines["each"])
    if parsed.test is not None:
        context.queue(_TEST.verb, character.id, character.id, effect=effect)
    return replace(character, effects=tuple(effects))


def lasts_this_round(effect: Effect) -> bool:
    return is_this_round(effect.parts.get("lasts", ""))


def run_out(context: RuleContext, character: Character, effect: Effect) -> Character:
    """End an effect because its time is up, and queue what follows from that."""
    lines = parse_effect(character.system, effect.parts).lines["then"]
    _queue_lines(context, character, effect, lines)
    return end_effects(context, character, lambda each: each is effect)


def _queue_lines(
    context: RuleContext, character: Character, effect: Effect, lines: Iterable[EffectLine]
) -> None:
    for line in lines:
        context.queue(line.verb, character.id, character.id, line.arguments, effect)


def _running_copy(context: RuleContext, character: Character) -> Effect | None:
    """Return the effect whose step is running, unless an earlier line has ended it."""
    return context.effect if context.effect in character.effects else None


def _make_test(context: RuleContext, character: Character) -> Character:
    if (effect := _running_copy(context, character)) is None:
        return character
    parsed = parse_effect(character.system, effect.parts)
    if obstacle := parsed.test_obstacle(context, character):
        context.record(
            character, "effect-line-skipped", name=character.name, obstacle=str(obstacle)
        )
        return character
    passed = context.check(parsed.test_roll(context, character, effect.name))
    lines = parsed.lines["pass" if passed else "fail"]
    kind = "effect-test-passed" if passed else "effect-test-failed"
    context.record(character, kind, routine=not lines)
    _queue_lines(context, character, effect, lines)
    return character


def _end_running_copy(context: RuleContext, character: Character) -> Character:
    if (effect := _running_copy(context, character)) is None:
        return character
    context.record(character, "condition-ends-itself")
    return without_effects(character, lambda each: each == effect)


_TEST = Action[Any]("test-effect", "Test", "Make an effect's test.", _make_test)
FOLLOW_UPS = (
    _TEST,
    Action[Any](END_EFFECT.verb, "End", "End this copy of an effect.", _end_running_copy),
)
