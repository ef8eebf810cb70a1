"""Decides which rolls the players are asked for, and how much of each they may know."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.rules.model import NOBODY, Character, Purpose, Roll, Subject, World
from tracker.rules.queries import once_per_world, rolls_owed

_GIVES_NO_HINT = (Purpose.RESISTANCE, Purpose.INITIATIVE)
"""The dice of these rolls come from the sheet alone, whatever calls for them."""


class RollSecrets(NamedTuple):
    """Which parts of a roll the players may not know."""

    reason: bool
    """A secret effect or table calls for it, so its outcome is secret too."""
    sum: bool
    target: bool
    dice: bool
    """The dice include a secret modifier, and so does the total."""


def is_hidden(character: Character | Subject) -> bool:
    return character.hidden or (character.is_set_aside and character.role != "pc")


def is_a_seen_ally(character: Character) -> bool:
    """Return whether the players' view has this character's sheet, so that a phone may hold it."""
    return character.role != "foe" and not is_hidden(character)


def is_the_gms_roll(roll: Roll) -> bool:
    """Return whether no player makes this roll, even if it is about their character."""
    if roll.character_id == NOBODY or roll.purpose in (Purpose.DAMAGE, Purpose.COUNTER):
        return True
    return roll.secret and roll.purpose in (Purpose.DRAW, Purpose.DURATION)


def allies_rolls(world: World) -> Iterator[tuple[Character, Roll]]:
    """Yield each owed roll that a player could make, with the character who owes it."""
    for roll in rolls_owed(world):
        if not is_the_gms_roll(roll) and is_a_seen_ally(who := world.character(roll.character_id)):
            yield who, roll


def secrets_of(world: World, roll: Roll) -> RollSecrets:
    is_an_attack = roll.reason.kind == "attack-roll"  # It is marked secret if its target is.
    reason = roll.secret and not is_an_attack
    has_a_modifier = roll.has_secret_dice or any(each.secret for each in roll.terms)
    effect_sets_dice = reason and not (roll.under or roll.purpose in _GIVES_NO_HINT)
    dice = roll.has_a_secret_total or effect_sets_dice
    in_the_sum = reason or has_a_modifier or _uses_an_unseen_sheet(world, roll)
    return RollSecrets(reason, in_the_sum, in_the_sum or roll.secret, dice)


def _uses_an_unseen_sheet(world: World, roll: Roll) -> bool:
    """Return whether it is aimed at someone hidden, treats a foe, or is made aboard their ship."""
    unseen, values = _unseen(world), roll.reason.values
    targets = values.get("targets") or (values.get("target"),)
    return (
        (isinstance(targets, tuple) and not unseen.hidden_names.isdisjoint(targets))
        or roll.source.partition("/")[0] in unseen.sources
        or roll.character_id in unseen.passenger_ids
    )


class _Unseen(NamedTuple):
    """Those whose sheets the players cannot see."""

    hidden_names: set[str]
    sources: set[str]
    """Their ids, as the source of a roll that is about one of them has it."""
    passenger_ids: set[int]
    """Whoever is aboard one of them."""


@once_per_world
def _unseen(world: World) -> _Unseen:
    unseen = [each for each in world.characters if not is_a_seen_ally(each)]
    return _Unseen(
        {each.name for each in unseen if is_hidden(each)},
        {str(each.id) for each in unseen},
        {key for each in unseen for key in each.crew},
    )
