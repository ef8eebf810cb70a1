"""Builds the rolls of a Star Wars D6 attack, for playing it and for its odds (B7 to B12)."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from tracker.rules.model import (
    Attack,
    Defence,
    Fact,
    Occasion,
    Purpose,
    Roll,
    Term,
    Texts,
    fact,
    margins,
    pass_chance,
)
from tracker.rules.spec import (
    BEING_HIT,
    EXTRA,
    Argument,
    Bonus,
    Choice,
    ReadContext,
    YesNo,
    attack_occasion,
    attack_reason,
    can_react,
    damage_reason,
    read_arguments,
)
from tracker.rules.systems.d6.codes import MODIFIER, DieCode, Difficulty, base_skill, modifier_terms
from tracker.rules.systems.d6.hits import Shot, cannot_be_stunned, scale_difference, scale_term
from tracker.rules.systems.d6.options import DIFFICULTIES
from tracker.rules.systems.d6.reactions import (
    DODGE,
    PARRY,
    defence_roll,
    defender_of,
    parries_shots,
    skill_roll,
    vehicle_terms,
)
from tracker.rules.systems.d6.sheet import SMALLER_TARGET, D6Sheet, pool_roll, with_dice_not_lost
from tracker.rules.systems.d6.tables import RANGES, Band
from tracker.rules.systems.d6.weapons import weapon_of

NEGLIGIBLE = 1e-7
_BEING_HIT = Occasion((BEING_HIT,))
ARGUMENTS = (
    Argument("range", "Range", Choice(tuple(RANGES)), default="short", named=True),
    MODIFIER,
    Argument("difficulty", "Difficulty", Difficulty(), unset="by range", named=True, section=EXTRA),
    Argument(
        "cover", "Cover", DieCode(least=0), default="0D", named=True, shape="1D", section=EXTRA
    ),
    Argument("stun", "Set on stun", YesNo(), default="no", section=EXTRA),
)


class _Settings(NamedTuple):
    """The arguments of an attack, in the same order as `ARGUMENTS`."""

    range: str
    modifier: Bonus
    difficulty: Band | int | None
    cover: int
    stun: bool


@lru_cache(maxsize=256)
def _settings(texts: Texts) -> _Settings:
    return _Settings(*read_arguments(ARGUMENTS, texts))


@lru_cache(maxsize=256)
def _damage_occasion(texts: Texts, reach: str, *skills: str) -> Occasion:
    kinds = dict.fromkeys((reach, *skills, *map(base_skill, skills)))
    return attack_occasion(texts, "damage", *(f"{each}-damage" for each in kinds))


class Exchange:
    """One attack on one target."""

    def __init__(self, context: ReadContext, attack: Attack, target: D6Sheet) -> None:
        self._context, self._attack, self._target = context, attack, target
        self._weapon = weapon = weapon_of(context.sheet(attack.owner_id), attack.weapon)
        self._settings = _settings(attack.arguments)
        self._reach = "melee" if weapon.is_melee else "ranged"
        parries = weapon.is_melee or parries_shots(context, target)
        self.defence_kind = "" if weapon.zones else PARRY if parries else DODGE
        self._plain_roll: Roll | None = None

    @property
    def zone(self) -> int:
        zones, target_ids = self._attack.zones, self._attack.target_ids
        return zones[target_ids.index(self._target.id)] if zones else 1

    def attack_roll(self) -> Roll:
        """Return the attack roll, against the dodge or parry that stands if there is one."""
        return self.roll_against(self._standing_defence())

    def _standing_defence(self) -> Defence | None:
        """Whoever parries shots may have a dodge too. The one that asks for more counts (G8)."""
        this_round = self._context.this_round(self._target)
        if self.defence_kind != PARRY or self._weapon.is_melee:
            return this_round.defence(self.defence_kind)
        needed, _ = self._difficulty()
        return max(this_round.defences, key=lambda it: it.total + needed * it.is_full, default=None)

    def roll_against(self, defence: Defence | None) -> Roll:
        context, weapon, target = self._context, self._weapon, self._target
        roll = self._plain_roll = self._plain_roll or self._skill_roll()
        needed, difficulty = self._difficulty()
        if defence is None:
            return replace(roll, target=needed, difficulty=difficulty)
        if defence.is_full:
            difficulty = fact("d6.plus-full-defence", needed=needed, defence=defence.kind)
            needed += defence.total
        else:
            needed, difficulty = defence.total, defence.kind
        lost = 0 if weapon.is_melee else scale_difference(context, weapon.scale, target.scale)
        if lost > 0:
            kept, roll = lost - (roll.dice.count - 1), self._skill_roll(Term(-lost, SMALLER_TARGET))
        is_secret = target.role == "foe" or defence.is_secret
        roll = replace(roll, target=needed, difficulty=difficulty, secret=is_secret)
        return with_dice_not_lost(roll, kept) if lost > 0 else roll

    def _difficulty(self) -> tuple[int, str | Fact]:
        """Return the number to reach if the target does not react, and its band if any."""
        weapon, settings = self._weapon, self._settings
        band = settings.difficulty or (weapon.band if weapon.is_melee else RANGES[settings.range])
        if isinstance(band, Band):
            return self._context.options[DIFFICULTIES][band], str(band)
        return band, ""

    def _skill_roll(self, *extra: Term) -> Roll:
        context, attack, weapon = self._context, self._attack, self._weapon
        attacker, scale = context.sheet(attack.attacker_id), self._target.scale
        terms = modifier_terms(self._settings.modifier)
        if not weapon.zones:
            terms += scale_term(scale_difference(context, scale, weapon.scale), scale)
            if self._target.abilities or self._target.effects:
                terms += tuple(context.bonuses_against(self._target, _BEING_HIT))
        return skill_roll(
            context,
            attacker,
            context.sheet(attack.owner_id),
            attack_reason(context, attack),
            attacker.best_skill(weapon.skill, weapon.name),
            "dexterity",
            ("fire-control", weapon.fire_control),
            *terms,
            *extra,
            occasion=attack_occasion(attack.arguments, "attack", self._reach),
        )

    def reaction(self) -> Roll | None:
        """Return the dodge or parry that the attack offers to the target, if it offers one."""
        context, target, kind = self._context, self._target, self.defence_kind
        is_impossible = not kind or (kind == PARRY and target.is_vehicle)
        if is_impossible or self._standing_defence():
            return None
        defender = defender_of(context, target)
        if not (defender and defender.reacts and can_react(context, self._attack, target)):
            return None
        if context.this_round(defender).is_down or context.cannot(defender, "react"):
            return None
        roll = defence_roll(context, target, kind, is_full=False)
        gain = self.chance(None) - self.chance(roll)
        return replace(roll, optional=True, is_unwise=gain < NEGLIGIBLE)

    def wise_reaction(self) -> Roll | None:
        reaction = self.reaction()
        return None if reaction and reaction.is_unwise else reaction

    def chance(self, reaction: Roll | None) -> float:
        """Return the exact chance of a hit, if the target makes this reaction or none."""
        if reaction is None:
            return pass_chance(self.attack_roll())
        roll = self.roll_against(Defence(self.defence_kind, 0))
        return margins(roll.dice, reaction.dice, (roll.target or 0,))[1]

    @property
    def does_nothing(self) -> bool:
        """Whether it would only stun someone who cannot be stunned."""
        stuns = self._settings.stun or self._weapon.stuns
        return stuns and bool(cannot_be_stunned(self._context, self._target, *self.shot(0)))

    def shot(self, damage: int) -> Shot:
        weapon, settings = self._weapon, self._settings
        stuns = settings.stun or weapon.stuns
        return Shot(damage, weapon.scale, weapon.type, settings.cover, stuns, False)

    def damage_roll(self) -> Roll:
        context, weapon, target, zone = self._context, self._weapon, self._target, self.zone
        attacker = context.sheet(self._attack.attacker_id)
        terms = scale_term(scale_difference(context, weapon.scale, target.scale), weapon.scale)
        reason = fact("d6.zone-damage", zone=zone) if weapon.zones else damage_reason(target)
        pips = weapon.pips[zone - 1]
        skills = weapon.skill, attacker.best_skill(weapon.skill, weapon.name)
        occasion = _damage_occasion(self._attack.arguments, self._reach, *skills)
        if (owner_id := self._attack.owner_id) != attacker.id:
            terms += tuple(vehicle_terms(context.bonuses(context.sheet(owner_id), occasion)))
        roll = pool_roll(
            context, attacker, Purpose.WEAPON, reason, (), pips, *terms, occasion=occasion
        )
        is_doubled = attacker.force_multiplier > 1
        return replace(roll, dice=replace(roll.dice, is_open=True), doubled=is_doubled)
