"""Plays an A.I.F. attack, and works out its exact odds (B21, V2, V3)."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from operator import ne

from msgspec.structs import replace

from tracker.rules.model import Attack, Defence, Dice, distribution, fact
from tracker.rules.spec import (
    AttackRules,
    HitChance,
    ReadContext,
    RuleContext,
    attack_step,
    can_react,
    get_up,
    record_attack,
    with_defence,
)
from tracker.rules.systems.aif.attack_rolls import (
    ARGUMENTS,
    DUCK,
    PARRY,
    attack_roll,
    damage_roll,
    damage_sum,
    defence_roll,
)
from tracker.rules.systems.aif.sheet import AifSheet
from tracker.rules.systems.aif.stamina import harm_between, hit, predict_hit
from tracker.rules.systems.aif.stuns import predict_stun, stun, would_stun
from tracker.rules.systems.aif.weapons import read_weapon


def _can_defend(context: ReadContext, attack: Attack, target: AifSheet) -> bool:
    return not target.is_vehicle and can_react(context, attack, target)


def _begin(context: RuleContext, attack: Attack) -> None:
    target = context.sheet(attack.target_ids[0])
    if not _can_defend(context, attack, target):
        attack = replace(attack, is_helpless=True)
    elif read_weapon(attack.weapon).is_melee:
        context.pass_on(attack, PARRY, target.id)
        return
    elif not context.this_round(target).defence(DUCK):
        context.pass_on(attack, DUCK, target.id)
    context.pass_on(attack, "strike", attack.attacker_id)


def _duck(context: RuleContext, target: AifSheet, attack: Attack) -> AifSheet:
    roll = context.adjusted(defence_roll(context, target, is_melee=False))
    total = context.roll(roll)
    context.record(target, "aif.ducks", total=total)
    duck = Defence(DUCK, total, is_secret=roll.has_a_secret_total)
    return with_defence(context, get_up(context, target), duck)


def _parry(context: RuleContext, target: AifSheet, attack: Attack) -> AifSheet:
    roll = context.adjusted(defence_roll(context, target, is_melee=True))
    total = context.roll(roll)
    context.record(target, "aif.parries", total=total)
    step = "strike-past-secret-parry" if roll.has_a_secret_total else "strike-past-parry"
    context.pass_on(replace(attack, attack_target=total), step, attack.attacker_id)
    return get_up(context, target)


def _strike_past_parry(
    context: RuleContext, attacker: AifSheet, attack: Attack, *, is_secret: bool = False
) -> AifSheet:
    parry = Defence(PARRY, attack.attack_target or 0, is_secret=is_secret)
    return _strike_past(context, attacker, attack, parry)


def _strike(context: RuleContext, attacker: AifSheet, attack: Attack) -> AifSheet:
    target = context.sheet(attack.target_ids[0])
    duck = None if attack.is_helpless else context.this_round(target).defence(DUCK)
    return _strike_past(context, attacker, attack, duck)


def _strike_past(
    context: RuleContext, attacker: AifSheet, attack: Attack, defence: Defence | None
) -> AifSheet:
    target, margin = context.sheet(attack.target_ids[0]), 1
    if defence is not None:
        margin = context.roll(attack_roll(context, attack, target, defence)) - defence.total
    kind = "attack-grazes" if margin == 0 else ""
    record_attack(context, attacker, attack, int(margin >= 0), kind)
    if margin >= 0:
        context.pass_on(attack, "land" if margin else "graze", target.id)
    return attacker


def _land(divisor: int, context: RuleContext, target: AifSheet, attack: Attack) -> AifSheet:
    weapon, (damage, basis, secret) = read_weapon(attack.weapon), damage_sum(context, attack)
    if isinstance(damage, Dice):
        damage = context.roll(damage_roll(attack, target, damage, basis, secret))
    elif basis.values.get("terms"):
        with context.scope(secret=secret):
            context.record(target, "aif.fixed-damage", damage=damage, working=basis)
    damage = max(0, damage) // divisor
    if weapon.stuns:
        return stun(context, target, damage, weapon.scale)
    return hit(context, target, damage, weapon.scale, False)


def _standing_duck(context: ReadContext, attack: Attack, target: AifSheet) -> Defence | None:
    return None if read_weapon(attack.weapon).is_melee else context.this_round(target).defence(DUCK)


def _exchanges(
    context: ReadContext, attack: Attack, target: AifSheet
) -> Iterator[tuple[AifSheet, int, float]]:
    """Yield the target after defending, the divisor of the damage (0 in a miss), and the chance."""
    if not _can_defend(context, attack, target):
        yield target, 1, 1.0
        return
    is_melee = read_weapon(attack.weapon).is_melee
    standing = _standing_duck(context, attack, target)
    totals = distribution(attack_roll(context, attack, target, None).dice)
    defences = standing.total if standing else defence_roll(context, target, is_melee=is_melee).dice
    unchanged = defaultdict[int, float](float)
    for defence, share in distribution(defences).items():
        tie = totals.get(defence, 0)
        higher = sum(it for total, it in totals.items() if total > defence)
        for divisor, chance in enumerate((max(0, 1 - higher - tie), higher, tie)):
            if standing or is_melee:
                unchanged[divisor] += share * chance
            else:
                yield with_defence(context, target, Defence(DUCK, defence)), divisor, share * chance
    yield from ((target, divisor, share) for divisor, share in unchanged.items())


def _hit_chance(context: ReadContext, attack: Attack, target: AifSheet) -> HitChance:
    found = _against_defence(context, attack, target)
    if _is_futile(context, attack):
        return found._replace(remark=fact("aif.cannot-stun", remark=found.remark))
    return found


def _against_defence(context: ReadContext, attack: Attack, target: AifSheet) -> HitChance:
    chance = sum(share for _, divisor, share in _exchanges(context, attack, target) if divisor)
    is_melee = read_weapon(attack.weapon).is_melee
    if not _can_defend(context, attack, target):
        return HitChance(chance, remark=fact("aif.cannot-parry" if is_melee else "aif.cannot-duck"))
    if standing := _standing_duck(context, attack, target):
        return HitChance(chance, attack_roll(context, attack, target, standing))
    dice = defence_roll(context, target, is_melee=is_melee).dice
    remark = fact("against-a-reaction", reaction=PARRY if is_melee else DUCK, dice=str(dice))
    return HitChance(chance, attack_roll(context, attack, target, None), remark)


def _outcomes(
    context: ReadContext, attack: Attack, target: AifSheet
) -> Iterator[tuple[AifSheet, float]]:
    weapon, damage = read_weapon(attack.weapon), damage_sum(context, attack)[0]
    predict = predict_stun if weapon.stuns else predict_hit
    for defended, divisor, share in _exchanges(context, attack, target):
        for total, chance in distribution(damage if divisor else 0).items():
            for after, last in predict(context, defended, total // max(1, divisor), weapon.scale):
                yield after, share * chance * last


def _is_futile(context: ReadContext, attack: Attack) -> bool:
    """Return whether it is with a stun weapon that is too weak for its target."""
    if not (weapon := read_weapon(attack.weapon)).stuns:
        return False
    most = max(distribution(damage_sum(context, attack)[0]))
    return not would_stun(context.sheet(attack.target_ids[0]), most, weapon.scale)


STEPS = (
    attack_step(DUCK, _duck),
    attack_step(PARRY, _parry),
    attack_step("strike", _strike),
    attack_step("strike-past-parry", _strike_past_parry),
    attack_step("strike-past-secret-parry", partial(_strike_past_parry, is_secret=True)),
    attack_step("land", partial(_land, 1), ne),
    attack_step("graze", partial(_land, 2), ne),
)
ATTACKS = AttackRules[AifSheet](
    arguments=ARGUMENTS,
    weapon=lambda owner, text: read_weapon(text),
    begin=_begin,
    hit_chance=_hit_chance,
    outcomes=_outcomes,
    harm=harm_between,
    is_futile=_is_futile,
    stops_a_turn=("stunned",),
)
