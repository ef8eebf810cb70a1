"""Giving an effect, what it does as time passes, and its end (E1, E4, E6)."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, cast

from msgspec.structs import replace

from tracker.rules.engine.arguments import objection_to, values
from tracker.rules.engine.effects.names import (
    CONDITION,
    Definition,
    built_in,
    known_for,
    look_up,
    why_not_cured,
)
from tracker.rules.engine.effects.recipes import Deed, Recipe, merged, parts_of, recipe_of
from tracker.rules.engine.overrides import kill
from tracker.rules.model import limits
from tracker.rules.model.effects import Effect, Parts
from tracker.rules.model.gametime import ROUND, full_duration
from tracker.rules.model.world import LAST_RANK, Character
from tracker.rules.spec.bearing import ended, without
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.spec.durations import is_in_rounds, seconds_of
from tracker.rules.spec.fields import find_field
from tracker.rules.spec.system import Action, Due, Event
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Refused, near_miss, quoted
from tracker.rules.text.words import unhyphenated


def meaning(
    definitions: Mapping[str, Parts], character: Character, given: Mapping[str, str]
) -> Definition:
    """What an `afflict` comes to for this character: the line's parts over the definition's."""
    name, parts = CONDITION.read(given[CONDITION.name]), parts_of(given)
    if found := look_up(definitions, character, name):
        return found._replace(parts=merged(found.parts, parts))
    if not any(parts.values()):
        hint = near_miss(name, (each.name for each in known_for(definitions, character).values()))
        raise Refused(
            f"{quoted(name)} is not a condition that is known here.{hint} "
            "A new one needs a part, like lasts=1h."
        )
    borne = (each.name for each in character.effects if each.is_called(name))
    return Definition(next(borne, name), merged({}, parts), "line")


def own_affliction(character: Character, meant: Definition) -> tuple[Action[Any], dict[str, str]]:
    """The system's action for a condition of its own, and that action's arguments."""
    action = SYSTEMS[character.system].own_action("afflict")
    assert action is not None
    for name in meant.parts:
        if name != "lasts" and not find_field(action.arguments, name):
            raise Refused(f"{quoted(meant.name)} is built in, so it takes lasts= but not {name}=.")
    return action, {CONDITION.name: meant.name, **meant.parts}


def why_not_afflicted(character: Character, meant: Definition) -> str | None:
    if meant.source == "system":
        action, given = own_affliction(character, meant)
        stacks, why = False, objection_to(action, given, character)
    else:
        recipe = recipe_of(character.system, meant.parts)
        stacks, why = recipe.stacks, recipe.untestable(character)
    if len(character.effects) >= limits.EFFECTS and (stacks or not character.bears(meant.name)):
        return f"already has the limit of {limits.EFFECTS} effects"
    return why


def afflict(context: RuleContext, character: Character, given: Mapping[str, str]) -> Character:
    meant = meaning(context.definitions, character, given)
    name, parts, source = meant
    if source == "system":
        action, arguments = own_affliction(character, meant)
        character = without(character, lambda each: each.is_called(name))
        character = cast(
            Character, action.perform(context, character, *values(action, arguments, character))
        )
        if "lasts" not in parts:
            return character
        parts = {"lasts": parts["lasts"]}
    recipe = recipe_of(character.system, parts)
    with context.telling(secret=recipe.secret):
        length = recipe.lasts and seconds_of(
            recipe.lasts, context.roll, character.id, f"of {unhyphenated(name)}"
        )
        # Rounds count the bearer's turns, so that a stun of one round always costs one (F5).
        if length and not recipe.every and context.has_had_turn(character):
            length += ROUND * is_in_rounds(parts["lasts"])
        lasting = f" for {full_duration(length)}" if length else ""
        context.tell(
            character,
            f"{'has' if source == 'system' else 'gains'} the condition {unhyphenated(name)}{lasting}",
        )
    ends = context.now + length if length else None
    return bearing(
        character, recipe, Effect(name, context.now, parts, ends, built_in=source == "system")
    )


def bearing(character: Character, recipe: Recipe, effect: Effect) -> Character:
    effect = replace(
        effect,
        every=recipe.every,
        amount=recipe.amount,
        traits=recipe.traits,
        out=recipe.out,
        secret=recipe.secret,
    )
    others = (
        character if recipe.stacks else without(character, lambda each: each.is_called(effect.name))
    )
    return replace(character, effects=(*others.effects, effect))


def why_not_curable(character: Character, given: Mapping[str, str]) -> str | None:
    name = given[CONDITION.name]
    if own := built_in(character.system, name):
        return why_not_cured(character, own)
    return None if character.bears(name) else f"does not have the condition {unhyphenated(name)}"


def cure(context: RuleContext, character: Character, given: Mapping[str, str]) -> Character:
    name, action = given[CONDITION.name], SYSTEMS[character.system].own_action("cure")
    if action and (own := built_in(character.system, name)):
        character = without(character, lambda each: each.is_called(own))
        cured: Character = action.perform(context, character, own)
        return cured
    return ended(context, character, lambda each: each.is_called(name))


def tidied(character: Character) -> Character:
    """Death removes every effect, and a time limit goes with the condition that it was on."""
    if character.dead:
        return replace(character, effects=())
    if any(each.built_in for each in character.effects):
        return without(
            character, lambda each: each.built_in and bool(why_not_cured(character, each.name))
        )
    return character


def schedule_of(context: ReadContext, character: Character) -> list[Due[Any]]:
    """The system's own events, and then each effect's: its interval before its end (E4)."""
    dues = SYSTEMS[character.system].schedule(context, character)
    for place, effect in enumerate(character.effects):
        if effect.every:
            at = effect.since + (effect.intervals + 1) * effect.every
            if effect.ends is None or at <= effect.ends:
                dues.append(
                    (
                        at,
                        effect.every,
                        _event(_interval, place, effect.name, "test" in effect.parts),
                    )
                )
        if effect.ends is not None:
            dues.append(
                (
                    effect.ends,
                    effect.ends - effect.since,
                    _event(_run_out, place, effect.name, False),
                )
            )
    return dues


@lru_cache(maxsize=1024)
def _event(
    rule: Callable[[int, RuleContext, Character], Character], place: int, name: str, tested: bool
) -> Event[Any]:
    ending, name = rule is _run_out, unhyphenated(name)
    coming = f"{name} wears off" if ending else f"{name} test" if tested else f"{name} again"
    peril = "" if ending else f"has the condition {name}"
    return Event(LAST_RANK, partial(rule, place), lambda context, character: coming, peril=peril)


def _interval(place: int, context: RuleContext, character: Character) -> Character:
    effect = replace(character.effects[place], intervals=character.effects[place].intervals + 1)
    character = replace(
        character, effects=(*character.effects[:place], effect, *character.effects[place + 1 :])
    )
    recipe = recipe_of(character.system, effect.parts)
    character = _do(context, character, effect, recipe.deeds["each"])
    if (
        recipe.test is None
        or character.dead
        or not any(each is effect for each in character.effects)
    ):
        return character
    with context.telling(secret=effect.secret):
        if why := recipe.untestable(character):
            context.tell(
                character, f"{why}, so there is no test against {unhyphenated(effect.name)}"
            )
            return character
        passed = context.check(recipe.roll(context, character, effect.name))
        deeds = recipe.deeds["pass" if passed else "fail"]
        result = f"{'passes' if passed else 'fails'} the test against {unhyphenated(effect.name)}"
        context.tell(character, result, routine=not deeds)
    return _do(context, character, effect, deeds)


def _run_out(place: int, context: RuleContext, character: Character) -> Character:
    effect = character.effects[place]
    if effect.built_in:
        return cure(context, character, {CONDITION.name: effect.name})
    character = ended(context, character, lambda each: each is effect)
    return _do(context, character, effect, recipe_of(character.system, effect.parts).deeds["then"])


def _do(
    context: RuleContext, character: Character, effect: Effect, deeds: Iterable[Deed]
) -> Character:
    """A line that does not apply just now is passed over."""
    for verb, given, _ in deeds:
        if character.dead:
            break
        if verb == "cure" and not given:
            character = ended(context, character, lambda each: each is effect)
            continue
        with context.telling(cause=effect.name, secret=effect.secret):
            if verb == "kill":
                context.tell(character, "succumbs")
                character = kill(context, character)
            elif verb == "cure":
                character = (
                    character
                    if why_not_curable(character, given)
                    else cure(context, character, given)
                )
            elif verb == "afflict":
                character = afflict_if_possible(context, character, given)
            elif (action := SYSTEMS[character.system].own_action(verb)) and not (
                action.obstacle(character) or objection_to(action, given, character)
            ):
                character = action.perform(context, character, *values(action, given, character))
    return character


def afflict_if_possible(
    context: RuleContext, character: Character, given: Mapping[str, str]
) -> Character:
    try:
        why = why_not_afflicted(character, meaning(context.definitions, character, given))
    except Refused as refusal:
        why = f"cannot: {str(refusal).rstrip('.')}"
    if why:
        context.tell(
            character, f"would gain {unhyphenated(given[CONDITION.name])}, but {why}", routine=True
        )
        return character
    return afflict(context, character, given)
