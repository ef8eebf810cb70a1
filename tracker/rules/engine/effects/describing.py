"""An effect in a GM's words, with its odds."""

from collections.abc import Mapping

from tracker.rules.engine.effects.names import CONDITION
from tracker.rules.engine.effects.recipes import PARTS, Recipe, recipe_of
from tracker.rules.engine.effects.running import bearing, meaning
from tracker.rules.model.effects import Effect, Parts
from tracker.rules.model.gametime import DAY, HOUR, MINUTE, ROUND
from tracker.rules.model.odds import distribution, pass_chance
from tracker.rules.model.world import Character
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.durations import length_words
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.words import MINUS, counted, keyword, listed, percent, signed, unhyphenated

_DEED_WORDS = {
    "hit": "a hit of {}",
    "heal": "heal {}",
    "tire": "fatigue {}",
    "drain": "lose {}",
    "afflict": "gain {}",
    "cure": "{} ends",
    "kill": "death",
}


def described(character: Character, parts: Parts, *, length: bool = True) -> str:
    """`−10; every 1 hour test Toughness; on a failure a hit of 1 direct`."""
    recipe, rules = recipe_of(character.system, parts), SYSTEMS[character.system].traits
    clauses = ["unconscious"] if recipe.out else []
    if recipe.amount:
        traits = listed(list(map(rules.label, recipe.traits))) if rules else ""
        clauses.append(
            f"{signed(recipe.amount, rules.unit if rules else '')} to {traits or 'all tests'}"
        )
    if recipe.every:
        test = "" if recipe.test is None else f"test {parts['test'].replace(' -', f' {MINUS}')}"
        happens = listed([*filter(None, (_deeds(recipe, "each"), test))])
        clauses.append(f"every {length_words(recipe.every).removeprefix('1 ')} {happens}")
    outcomes = (("on a failure", "fail"), ("on a pass", "pass"))
    clauses += [f"{lead} {_deeds(recipe, part)}" for lead, part in outcomes if recipe.deeds[part]]
    if recipe.lasts and length:
        clauses.append(f"lasts {length_words(recipe.lasts)}")
    if recipe.deeds["then"]:
        clauses.append(f"at the end {_deeds(recipe, 'then')}")
    clauses += ["stacks"] * recipe.stacks + ["secret"] * recipe.secret
    return "; ".join(filter(None, (*clauses, recipe.note.rstrip("."))))


def affliction_preview(context: ReadContext, character: Character, given: Mapping[str, str]) -> str:
    name, parts, source = meaning(context.definitions, character, given)
    if source == "system":
        lasts = PARTS["lasts"].read(parts.get("lasts", ""))
        return f"gains {name}" + (f" for {length_words(lasts)}" if lasts else "")
    told = [described(character, parts), _odds(context, character, name, parts)]
    return f"gains {unhyphenated(name)}: {'. '.join(filter(None, told)) or 'a marker only'}"


def _deeds(recipe: Recipe, part: str) -> str:
    words = []
    for deed in recipe.deeds[part]:
        rest = deed.text.partition(" ")[2] or ("it" if deed.verb == "cure" else "1")
        words.append(_DEED_WORDS[deed.verb].format(rest.replace("pen=", "at penetration ")))
    return listed(words)


def _odds(context: ReadContext, character: Character, name: str, parts: Parts) -> str:
    """At the character's present numbers, and under the effect's own modifier."""
    recipe = recipe_of(character.system, parts)
    if recipe.test is None or not recipe.every:
        return ""
    character = bearing(character, recipe, Effect(name, context.now, parts))
    passes = pass_chance(recipe.roll(context, character, name))
    told = f"Fails {percent(1 - passes)} of the time"

    def ends_it(part: str) -> bool:
        return any(
            deed.verb == "kill"
            or (
                deed.verb == "cure"
                and keyword(deed.given.get(CONDITION.name, name)) == keyword(name)
            )
            for deed in (*recipe.deeds["each"], *recipe.deeds[part])
        )

    ending = passes * ends_it("pass") + (1 - passes) * ends_it("fail")
    if ending < 1e-9:
        return told
    mean = recipe.every / ending
    if (lasts := recipe.lasts) is not None:
        limits = (
            {lasts: 1.0}
            if isinstance(lasts, int)
            else {total * lasts.seconds: share for total, share in distribution(lasts.dice).items()}
        )
        mean = sum(
            share * _cut_short(mean, ending, recipe.every, at) for at, share in limits.items()
        )
    return f"{told}; lasts {_roughly(mean)} on average"


def _cut_short(mean: float, ending: float, every: int, limit: int) -> float:
    intervals, after = divmod(limit, every)
    outlasts = (1 - ending) ** intervals
    return mean * (1 - outlasts) + outlasts * after


def _roughly(seconds: float) -> str:
    units = ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"))
    size, unit = next((each for each in units if seconds >= 1.5 * each[0]), (ROUND, "round"))
    return counted(round(seconds / size, 1), unit)
