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
from tracker.rules.model.gametime import ROUND, span
from tracker.rules.model.world import LAST_RANK, Character
from tracker.rules.spec.bearing import ended, without
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.spec.durations import is_in_rounds, seconds_of
from tracker.rules.spec.fields import find_field
from tracker.rules.spec.system import Action, Due, Event
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Refused, near_miss, quoted
from tracker.rules.text.words import spoken


def meaning(
    definitions: Mapping[str, Parts], who: Character, given: Mapping[str, str]
) -> Definition:
    """What an `afflict` comes to for this character: the line's parts over the definition's."""
    name, parts = CONDITION.read(given[CONDITION.name]), parts_of(given)
    if found := look_up(definitions, who, name):
        return found._replace(parts=merged(found.parts, parts))
    if not any(parts.values()):
        hint = near_miss(name, (each.name for each in known_for(definitions, who).values()))
        raise Refused(
            f"{quoted(name)} is not a condition that is known here.{hint} "
            "A new one needs a part, like lasts=1h."
        )
    borne = (each.name for each in who.effects if each.is_called(name))
    return Definition(next(borne, name), merged({}, parts), "line")


def own_affliction(who: Character, meant: Definition) -> tuple[Action[Any], dict[str, str]]:
    """The system's action for a condition of its own, and that action's arguments."""
    action = SYSTEMS[who.system].own_action("afflict")
    assert action is not None
    for name in meant.parts:
        if name != "lasts" and not find_field(action.arguments, name):
            raise Refused(f"{quoted(meant.name)} is built in, so it takes lasts= but not {name}=.")
    return action, {CONDITION.name: meant.name, **meant.parts}


def why_not_afflicted(who: Character, meant: Definition) -> str | None:
    if meant.source == "system":
        action, given = own_affliction(who, meant)
        stacks, why = False, objection_to(action, given, who)
    else:
        recipe = recipe_of(who.system, meant.parts)
        stacks, why = recipe.stacks, recipe.untestable(who)
    if len(who.effects) >= limits.EFFECTS and (stacks or not who.bears(meant.name)):
        return f"already has the limit of {limits.EFFECTS} effects"
    return why


def afflict(context: RuleContext, who: Character, given: Mapping[str, str]) -> Character:
    meant = meaning(context.definitions, who, given)
    name, parts, source = meant
    if source == "system":
        action, arguments = own_affliction(who, meant)
        who = without(who, lambda each: each.is_called(name))
        who = cast(Character, action.perform(context, who, *values(action, arguments, who)))
        if "lasts" not in parts:
            return who
        parts = {"lasts": parts["lasts"]}
    recipe = recipe_of(who.system, parts)
    with context.telling(secret=recipe.secret):
        length = recipe.lasts and seconds_of(
            recipe.lasts, context.roll, who.id, f"of {spoken(name)}"
        )
        # Rounds count the bearer's turns, so that a stun of one round always costs one (F5).
        if length and not recipe.every and context.has_had_turn(who):
            length += ROUND * is_in_rounds(parts["lasts"])
        lasting = f" for {span(length)}" if length else ""
        context.tell(
            who, f"{'has' if source == 'system' else 'gains'} the condition {spoken(name)}{lasting}"
        )
    ends = context.now + length if length else None
    return bearing(who, recipe, Effect(name, context.now, parts, ends, built_in=source == "system"))


def bearing(who: Character, recipe: Recipe, effect: Effect) -> Character:
    effect = replace(
        effect,
        every=recipe.every,
        amount=recipe.amount,
        traits=recipe.traits,
        out=recipe.out,
        secret=recipe.secret,
    )
    others = who if recipe.stacks else without(who, lambda each: each.is_called(effect.name))
    return replace(who, effects=(*others.effects, effect))


def why_not_curable(who: Character, given: Mapping[str, str]) -> str | None:
    name = given[CONDITION.name]
    if own := built_in(who.system, name):
        return why_not_cured(who, own)
    return None if who.bears(name) else f"does not have the condition {spoken(name)}"


def cure(context: RuleContext, who: Character, given: Mapping[str, str]) -> Character:
    name, action = given[CONDITION.name], SYSTEMS[who.system].own_action("cure")
    if action and (own := built_in(who.system, name)):
        who = without(who, lambda each: each.is_called(own))
        cured: Character = action.perform(context, who, own)
        return cured
    return ended(context, who, lambda each: each.is_called(name))


def tidied(who: Character) -> Character:
    """Death removes every effect, and a time limit goes with the condition that it was on."""
    if who.dead:
        return replace(who, effects=())
    if any(each.built_in for each in who.effects):
        return without(who, lambda each: each.built_in and bool(why_not_cured(who, each.name)))
    return who


def schedule_of(context: ReadContext, who: Character) -> list[Due[Any]]:
    """The system's own events, and then each effect's: its interval before its end (E4)."""
    dues = SYSTEMS[who.system].schedule(context, who)
    for place, effect in enumerate(who.effects):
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
    ending, name = rule is _run_out, spoken(name)
    coming = f"{name} wears off" if ending else f"{name} test" if tested else f"{name} again"
    peril = "" if ending else f"has the condition {name}"
    return Event(LAST_RANK, partial(rule, place), lambda context, who: coming, peril=peril)


def _interval(place: int, context: RuleContext, who: Character) -> Character:
    effect = replace(who.effects[place], intervals=who.effects[place].intervals + 1)
    who = replace(who, effects=(*who.effects[:place], effect, *who.effects[place + 1 :]))
    recipe = recipe_of(who.system, effect.parts)
    who = _do(context, who, effect, recipe.deeds["each"])
    if recipe.test is None or who.dead or not any(each is effect for each in who.effects):
        return who
    with context.telling(secret=effect.secret):
        if why := recipe.untestable(who):
            context.tell(who, f"{why}, so there is no test against {spoken(effect.name)}")
            return who
        passed = context.check(recipe.roll(context, who, effect.name))
        deeds = recipe.deeds["pass" if passed else "fail"]
        result = f"{'passes' if passed else 'fails'} the test against {spoken(effect.name)}"
        context.tell(who, result, routine=not deeds)
    return _do(context, who, effect, deeds)


def _run_out(place: int, context: RuleContext, who: Character) -> Character:
    effect = who.effects[place]
    if effect.built_in:
        return cure(context, who, {CONDITION.name: effect.name})
    who = ended(context, who, lambda each: each is effect)
    return _do(context, who, effect, recipe_of(who.system, effect.parts).deeds["then"])


def _do(context: RuleContext, who: Character, effect: Effect, deeds: Iterable[Deed]) -> Character:
    """A line that does not apply just now is passed over."""
    for verb, given, _ in deeds:
        if who.dead:
            break
        if verb == "cure" and not given:
            who = ended(context, who, lambda each: each is effect)
            continue
        with context.telling(cause=effect.name, secret=effect.secret):
            if verb == "kill":
                context.tell(who, "succumbs")
                who = kill(context, who)
            elif verb == "cure":
                who = who if why_not_curable(who, given) else cure(context, who, given)
            elif verb == "afflict":
                who = afflict_if_possible(context, who, given)
            elif (action := SYSTEMS[who.system].own_action(verb)) and not (
                action.obstacle(who) or objection_to(action, given, who)
            ):
                who = action.perform(context, who, *values(action, given, who))
    return who


def afflict_if_possible(
    context: RuleContext, who: Character, given: Mapping[str, str]
) -> Character:
    try:
        why = why_not_afflicted(who, meaning(context.definitions, who, given))
    except Refused as refusal:
        why = f"cannot: {str(refusal).rstrip('.')}"
    if why:
        context.tell(who, f"would gain {spoken(given[CONDITION.name])}, but {why}", routine=True)
        return who
    return afflict(context, who, given)
