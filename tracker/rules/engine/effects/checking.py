"""Everything about an effect is checked when it is typed (E2)."""

from collections.abc import Iterable, Iterator, Mapping

from tracker.rules.engine.arguments import values
from tracker.rules.engine.effects.names import CONDITION, curable, known_for, look_up
from tracker.rules.engine.effects.recipes import PARTS, PARTS_WITH_LINES, recipe_of
from tracker.rules.engine.effects.running import meaning, own_affliction
from tracker.rules.model.world import Character, World
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Refused, near_miss, quoted
from tracker.rules.text.words import keyword


def vet_affliction(world: World, who: Character, given: Mapping[str, str]) -> None:
    meant = meaning(world.definitions, who, given)
    if meant.source == "system":
        action, arguments = own_affliction(who, meant)
        values(action, arguments, who)
        PARTS["lasts"].read(meant.parts.get("lasts", ""))
        return
    recipe, rules = recipe_of(who.system, meant.parts), SYSTEMS[who.system].traits
    for trait in recipe.traits:
        if rules and not rules.could_have(who, trait):
            raise Refused(f"{PARTS['on'].label}: no attribute or skill is called {quoted(trait)}.")
    # A definition's own lines were checked when it was made, and may name each other in a ring.
    for part in PARTS_WITH_LINES:
        for deed in recipe.deeds[part] if part in given else ():
            try:
                if deed.verb == "afflict":
                    vet_affliction(world, who, deed.given)
                elif deed.verb == "cure" and deed.given and not _names(deed.given, meant.name):
                    vet_cure(world, who, deed.given)
            except Refused as refusal:
                raise Refused(f"{PARTS[part].label}: {refusal}") from None


def vet_cure(world: World, who: Character, given: Mapping[str, str]) -> None:
    name = CONDITION.read(given[CONDITION.name])
    if not (
        look_up(world.definitions, who, name)
        or who.bears(name)
        or keyword(name) in _borne(world.characters)
    ):
        known = (*curable(who), *known_for(world.definitions, who))
        raise Refused(
            f"{quoted(name)} is not a condition that is known here.{near_miss(name, known)}"
        )


def _names(given: Mapping[str, str], name: str) -> bool:
    return keyword(given[CONDITION.name]) == keyword(name)


def _borne(roster: Iterable[Character]) -> Iterator[str]:
    return (keyword(each.name) for who in roster for each in who.effects)
