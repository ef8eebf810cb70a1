"""Says what the GM would agree to by accepting a player's attack as it stands."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.rules.engine import MakeAttacks
from tracker.rules.model import World
from tracker.rules.queries import attack_choices, declared_actions, is_turn_spent, preview_attack
from tracker.rules.spec import WITH, YesNo
from tracker.rules.text import Refused, count_with_noun


def attack_terms(world: World, order: MakeAttacks) -> list[str]:
    """Return what the player did not choose, such as the range, and then the chance to hit."""
    terms = list(_settings(world, order))
    world = replace(world, agenda=(), pending=None)
    try:
        preview = preview_attack(world, order)
    except Refused as refusal:
        return [*terms, str(refusal)]
    is_spent = is_turn_spent(world, order.character_ids)
    cautions = ["no attack left this turn"] if is_spent else preview.cautions
    return [*terms, f"{preview.chance} chance to hit", *cautions]


def _settings(world: World, order: MakeAttacks) -> Iterator[str]:
    attackers = list(map(world.character, order.character_ids))
    choices = attack_choices(world, attackers)
    weapons = choices.weapons if choices else []
    weapon = next((each for each in weapons if each.name == order.named.get(WITH.name)), None)
    if not (choices and weapon):
        return
    for each in choices.rules.arguments:
        is_the_gms = each.name in choices.rules.remembered and each is not choices.rules.mode
        text = order.named.get(each.name, each.default)
        if not (is_the_gms and text and weapon.choices.get(each.name) != ()):
            continue
        if not isinstance(each.kind, YesNo):
            yield f"{each.kind.label(text)} {each.label}".lower()
        elif each.kind.read(text):
            yield each.label.lower()
    if (actions := declared_actions(world, attackers) or 0) > 1:
        yield count_with_noun(actions, "action")
    if weapon.zones or len(order.target_ids) > 1:
        targets = count_with_noun(len(order.target_ids), "target")
        yield f"{targets} in the blast" if weapon.zones else targets
