"""Defines how a rule system describes its attacks, and what all attacks share."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple

from msgspec import Struct

from tracker.rules.model import (
    Attack,
    Character,
    Defence,
    Dice,
    Fact,
    Occasion,
    Purpose,
    Roll,
    RollResult,
    Texts,
    WeaponText,
    fact,
    limits,
)
from tracker.rules.spec.abilities import USING
from tracker.rules.spec.context import ReadContext, RuleContext, Sheet
from tracker.rules.spec.fields import EXTRA, Argument
from tracker.rules.spec.kinds import Text, YesNo
from tracker.rules.spec.weapons import Weapon

WITH = Argument("with", "Weapon", Text(), unset="the last one used", named=True, shape="WEAPON")
REACT = Argument("react", "They may react", YesNo(), default="yes", named=True, section=EXTRA)
ZONE = Argument("zone", "Zone", Text(limits.LINE_LENGTH), default="1", named=True, shape="N")
SPREAD = Argument(
    "spread", "Spread", YesNo(), "Share the burst's hits among several targets.", default="no"
)


class HitChance(NamedTuple):
    """The chance that an attack hits one target, and the roll that decides it."""

    chance: float
    roll: Roll | None = None
    remark: Fact | None = None


class Advice(NamedTuple):
    """What a player should know before they choose whether to react."""

    fact: Fact
    is_warning: bool = False


class AttackRules(Struct, Generic[Sheet], frozen=True, kw_only=True):
    arguments: tuple[Argument, ...]
    remembered: tuple[str, ...] = ()
    """The names of the arguments that a form keeps. Each choice of the first shows its odds."""
    mode: Argument | None = None
    """The argument that a player chooses along with their weapon. The GM sets the others."""
    has_zones: bool = False
    weapon: Callable[[Sheet, WeaponText], Weapon]
    as_wielded: Callable[[ReadContext, Sheet, Weapon], Weapon] = lambda context, sheet, it: it
    """Returns a weapon with the modes that this character's abilities add to it (G8)."""
    times: Callable[[ReadContext, Attack], int] = lambda context, attack: 1
    """Returns how many times in a row the attack is made, at the targets in turn (G8)."""
    unarmed: Callable[[Sheet], WeaponText | None] = lambda character: None
    why_not_allowed: Callable[[ReadContext, Attack], str | None] = lambda context, attack: None
    """Returns why the attack cannot be made like this, as the end of `Kael ...`."""
    shots: Callable[[ReadContext, Attack], tuple[int, int]] = lambda context, attack: (1, 1)
    """Returns the least ammunition that the attack needs, and how much it takes if it can (K3)."""
    begin: Callable[[RuleContext, Attack], None]
    """Queues the attack's first steps."""
    hit_chance: Callable[[ReadContext, Attack, Sheet], HitChance]
    outcomes: Callable[[ReadContext, Attack, Sheet], Iterable[tuple[Sheet, float]]]
    """Yields each way in which the attack can leave a target, with its exact chance."""
    harm: Callable[[Sheet, Sheet], tuple[int, str]]
    """Takes a sheet before and after, and returns how grave the harm is and its name, if any."""
    advice: Callable[[ReadContext, Attack, Sheet, Roll], Advice] | None = None
    """Takes the target, and the reaction that is awaited."""
    stands: Callable[[Sheet], bool] = lambda character: True
    """Returns whether someone who is awake is still fit to fight (P1)."""
    is_futile: Callable[[ReadContext, Attack], bool] | None = None
    """Returns whether it can do nothing to its target, so that Winded prefers another (P2)."""
    stops_a_turn: tuple[str, ...] = ()
    """The conditions that cost a turn when Winded plays a fighter (P2)."""
    ended_by_a_turn: tuple[str, ...] = ()
    """The conditions that such a fighter spends a turn ending."""

    @property
    def accepted(self) -> tuple[Argument, ...]:
        return (WITH, *self.arguments, *([ZONE] if self.has_zones else []), REACT, USING)


def read_arguments(arguments: Sequence[Argument], texts: Texts) -> list[Any]:
    given = dict(texts)
    return [each.read(given.get(each.name) or each.default or "") for each in arguments]


@lru_cache(maxsize=256)
def attack_occasion(arguments: Texts, *moments: str) -> Occasion:
    """Return the occasion of an attack's roll or its damage, with the clauses chosen for it."""
    return Occasion(moments, "", USING.read(dict(arguments).get(USING.name, "")) or ())


def is_spread(attack: Attack) -> bool:
    """Return whether the hits of one attack roll are shared among all its targets (H5)."""
    return any(name == SPREAD.name and SPREAD.read(text) for name, text in attack.arguments)


def can_react(context: ReadContext, attack: Attack, target: Character) -> bool:
    """Return whether B4 lets the target react. Each game has conditions of its own too."""
    is_able = attack.allows_reactions and target.reacts and target.is_alert
    if not is_able or context.this_round(target).has_declined:
        return False
    return not context.cannot(target, "react")


def offer_reaction(
    context: RuleContext, target: Sheet, roll: Roll
) -> tuple[Sheet, RollResult | None]:
    """Offer an optional roll. Return the target's sheet, and the result if the roll was made."""
    result = context.result_of(roll)
    if not result.skipped:
        return target, result
    context.record(target, "does-not-react", reaction=roll.reason)
    return context.with_this_round(target, has_declined=result.skipped == "declined"), None


def with_defence(context: ReadContext, character: Sheet, defence: Defence) -> Sheet:
    defences = (*context.this_round(character).defences, defence)
    return context.with_this_round(character, defences=defences)


def target_names(context: ReadContext, attack: Attack) -> tuple[str, ...]:
    return tuple([context.sheet(each).name for each in attack.target_ids])


def attack_reason(context: ReadContext, attack: Attack) -> Fact:
    return Fact("attack-roll", {"targets": target_names(context, attack)})


def damage_reason(target: Character) -> Fact:
    return Fact("weapon-damage", {"target": target.name})


def damage_total(context: RuleContext, target: Character, damage: int | Dice) -> int:
    """Return the damage that the GM typed, and roll it if it is dice."""
    if isinstance(damage, int):
        return damage
    return max(0, context.roll(Roll(target.id, Purpose.DAMAGE, fact("damage-roll"), damage)))


def record_attack(
    context: RuleContext, attacker: Character, attack: Attack, hits: int, kind: str = ""
) -> None:
    """Record how the attack roll went. `kind` replaces the usual words for a hit or a miss."""
    if context.recording:
        context.record(
            attacker,
            kind or ("attack-hits" if hits else "attack-misses"),
            targets=target_names(context, attack),
            weapon=attack.weapon[0],
            hits=hits,
            times=hits if hits > 1 else 0,
        )
