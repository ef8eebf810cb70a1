"""Plays a Rogue Trader attack, step by step (B13 to B19)."""

from operator import ne

from msgspec.structs import replace

from tracker.rules.model import ROUND, Attack, Purpose, Roll, fact
from tracker.rules.spec import (
    AttackRules,
    RuleContext,
    attack_step,
    get_up,
    offer_reaction,
    record_attack,
)
from tracker.rules.systems.rogue_trader import attack_odds, attack_rolls
from tracker.rules.systems.rogue_trader.abilities import after_reacting, without_reactions
from tracker.rules.systems.rogue_trader.attack_rolls import (
    accurate_dice,
    agility_test,
    attack_roll,
    damage_rolls,
    hits_cancelled,
    places_hit,
    poison_blow,
    reaction_kind,
    reaction_roll,
    setup_of,
    share_of,
    shocking_test,
    toxic_test,
)
from tracker.rules.systems.rogue_trader.criticals import look_up_critical
from tracker.rules.systems.rogue_trader.hits import take_blow
from tracker.rules.systems.rogue_trader.sheet import RtSheet
from tracker.rules.systems.rogue_trader.tables import D10, JAMMED, STUNNED
from tracker.rules.systems.rogue_trader.weapons import UNARMED_TEXT, as_wielded, weapon_of


def _begin(context: RuleContext, attack: Attack) -> None:
    if "flame" in setup_of(context, attack).weapon.qualities:
        for target_id in attack.target_ids:
            context.pass_on(replace(attack, places=("body",)), "flame", target_id)
    else:
        context.pass_on(attack, "strike", attack.attacker_id)


def _strike(context: RuleContext, attacker: RtSheet, attack: Attack) -> RtSheet:
    setup = setup_of(context, attack)
    roll = attack_roll(context, attack, setup, context.sheet(attack.target_ids[0]))
    roll = context.adjusted(roll)
    total = context.roll(roll)
    places, fails = places_hit(attack, setup, roll, total), total >= (roll.fails_from or 101)
    jams = fails and "overheats" not in setup.weapon.qualities
    told = attack
    if places and setup.settings.is_spread:
        told = replace(attack, target_ids=attack.target_ids[: len(places)])
    record_attack(context, attacker, told, len(places), "attack-jams" if jams else "")
    if fails and not jams:
        context.record(
            attacker,
            "rt.overheats",
            weapon=attack.weapon[0],
            damage=setup.weapon.damage,
            type=setup.weapon.type,
        )
    for target_id in told.target_ids if places else ():
        landing = replace(
            attack,
            places=share_of(attack, setup, places, target_id),
            attack_target=roll.target or 0,
            extra_dice=accurate_dice(setup, roll, total),
        )
        context.pass_on(landing, "react", target_id)
    if setup.mode == "all-out":
        attacker = without_reactions(context, attacker)
    return context.afflict(attacker, JAMMED) if jams else attacker


def _react(context: RuleContext, target: RtSheet, attack: Attack) -> RtSheet:
    hits = len(attack.places)
    if roll := reaction_roll(context, attack, setup_of(context, attack), target):
        roll = context.adjusted(roll)
        target, result = offer_reaction(context, target, roll)
        if result:
            cancelled = min(hits, hits_cancelled(roll, result.total))
            kind = "rt.dodges" if roll.trait == "dodge" else "rt.parries"
            kind = kind if cancelled else "reaction-fails"
            out_of = hits if hits > cancelled else 0
            context.record(target, kind, cancelled=cancelled, of=out_of, reaction=roll.reason)
            target = after_reacting(context, get_up(context, target), reaction_kind(roll))
            hits -= cancelled
    for number in range(hits):
        landing = replace(attack, places=attack.places[:hits], number=number)
        context.pass_on(landing, "land", target.id)
    return target


def _land(context: RuleContext, target: RtSheet, attack: Attack) -> RtSheet:
    setup = setup_of(context, attack)
    damage = max(0, sum(map(context.roll, damage_rolls(context, attack, setup, target))))
    blow = setup.blows[attack.places[attack.number]]
    after = take_blow(context, target, blow, damage)
    if context.tables:
        look_up_critical(context, target, after, blow.type, blow.place)
    if after.dead and (left := len(attack.places) - attack.number - 1):
        context.record(after, "rt.hits-left-over", left=left)
    for quality in ("toxic", "shocking"):
        if quality in setup.weapon.qualities and (done := after.damage - target.damage):
            context.pass_on(replace(attack, damage=done), quality, target.id)
    return after


def _poison(context: RuleContext, target: RtSheet, attack: Attack) -> RtSheet:
    if _resists(context, target, toxic_test(context, target, attack.damage or 0)):
        return target
    roll = Roll(attack.attacker_id, Purpose.WEAPON, fact("rt.poison"), D10, source=str(target.id))
    return take_blow(context, target, poison_blow(attack.places[attack.number]), context.roll(roll))


def _shock(context: RuleContext, target: RtSheet, attack: Attack) -> RtSheet:
    if _resists(context, target, shocking_test(context, target, attack.places[attack.number])):
        return target
    rounds, stun = max(1, (attack.damage or 0) // 2), target.effect_named(STUNNED)
    if stun and (stun.ends is None or stun.ends > context.now + rounds * ROUND):
        return target  # A new stun never cuts a longer one short.
    return context.afflict(target, STUNNED, lasts=f"{rounds}r")


def _resists(context: RuleContext, target: RtSheet, roll: Roll) -> bool:
    passed = context.check(roll)
    context.record(target, "rt.resists" if passed else "rt.does-not-resist", quality=roll.reason)
    return passed


def _flame(context: RuleContext, target: RtSheet, attack: Attack) -> RtSheet:
    is_helpless = not target.is_alert
    escapes = not is_helpless and context.check(agility_test(context, target, "rt.flame"))
    context.record(target, "rt.escapes-flame" if escapes else "rt.caught-in-flame")
    for verb in () if escapes else ("land", "ignite"):
        context.pass_on(replace(attack, is_helpless=is_helpless), verb, target.id)
    return target


def _ignite(context: RuleContext, target: RtSheet, attack: Attack) -> RtSheet:
    if not attack.is_helpless and context.check(agility_test(context, target, "rt.catching-fire")):
        context.record(target, "rt.does-not-catch-fire")
        return target
    return context.afflict(target, "on-fire")


STEPS = (
    attack_step("strike", _strike),
    attack_step("react", _react),
    attack_step("land", _land, ne),
    attack_step("toxic", _poison),
    attack_step("shocking", _shock),
    attack_step("flame", _flame),
    attack_step("ignite", _ignite),
)
ATTACKS = AttackRules[RtSheet](
    arguments=attack_rolls.ARGUMENTS,
    remembered=("mode", "range"),
    mode=attack_rolls.MODE,
    weapon=weapon_of,
    as_wielded=as_wielded,
    times=attack_rolls.times,
    unarmed=lambda character: UNARMED_TEXT,
    why_not_allowed=attack_rolls.why_not_allowed,
    shots=attack_rolls.shots,
    begin=_begin,
    hit_chance=attack_odds.hit_chance,
    outcomes=attack_odds.outcomes,
    harm=attack_odds.harm_between,
    advice=attack_odds.advice,
    stands=lambda character: character.damage <= character.wounds,
    stops_a_turn=(STUNNED,),
    ended_by_a_turn=(JAMMED,),
)
