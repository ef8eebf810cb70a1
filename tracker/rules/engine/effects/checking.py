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


def vet_affliction(world: World, character: Character, given: Mapping[str, str]) -> None:
    meant = meaning(world.definitions, character, given)
    if meant.source == "system":
        action, arguments = own_affliction(character, meant)
        values(action, arguments, character)
        PARTS["lasts"].read(meant.parts.get("lasts", ""))
        return
    recipe, rules = recipe_of(character.system, meant.parts), SYSTEMS[character.system].traits
    for trait in recipe.traits:
        if rules and not rules.could_have(character, trait):
            raise Refused(f"{PARTS['on'].label}: no attribute or skill is called {quoted(trait)}.")
    # A definition's own lines were checked when it was made, and may name each other in a ring.
    for part in PARTS_WITH_LINES:
        for deed in recipe.deeds[part] if part in given else ():
            try:
                if deed.verb == "afflict":
                    vet_affliction(world, character, deed.given)
                elif deed.verb == "cure" and deed.given and not _names(deed.given, meant.name):
                    vet_cure(world, character, deed.given)
            except Refused as refusal:
                raise Refused(f"{PARTS[part].label}: {refusal}") from None


def vet_cure(world: World, character: Character, given: Mapping[str, str]) -> None:
    name = CONDITION.read(given[CONDITION.name])
    if not (
        look_up(world.definitions, character, name)
        or character.bears(name)
        or keyword(name) in _borne(world.characters)
    ):
        known = (*curable(character), *known_for(world.definitions, character))
        raise Refused(
            f"{quoted(name)} is not a condition that is known here.{near_miss(name, known)}"
        )


def _names(given: Mapping[str, str], name: str) -> bool:
    return keyword(given[CONDITION.name]) == keyword(name)


def _borne(roster: Iterable[Character]) -> Iterator[str]:
    return (keyword(each.name) for character in roster for each in character.effects)
