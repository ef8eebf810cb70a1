"""Lists the weapons, modes and targets with which a player may ask to attack."""

from tracker.rules.model import Character, Ids, World
from tracker.rules.queries import ammunition_of, attack_choices, is_turn_spent, possible_targets
from tracker.rules.spec import Argument, Weapon, name_key, squad_key
from tracker.rules.systems import SYSTEMS
from tracker.views.players import public_world
from tracker.views.seat_content import AttackOffer, SeatChoice, WeaponChoice
from tracker.views.secret_rolls import is_hidden


def attack_offer(world: World, character: Character) -> AttackOffer | None:
    """Return what someone who has the turn could attack with, and whom.

    The weapons come from the public sheet, so a secret ability adds no mode.
    """
    if is_turn_spent(world, (character.id,)):
        return None
    public = public_world(world)
    sheet, targets = public.character(character.id), _targets(world, character)
    choices = attack_choices(public, [sheet])
    if not (targets and choices and choices.weapons) or sheet.crew:
        return None
    last = name_key(character.last_attack.weapon if character.last_attack else choices.weapon)
    weapons = sorted(choices.weapons, key=lambda each: name_key(each.name) != last)
    return AttackOffer(
        tuple(_weapon_choice(public, sheet, each) for each in weapons),
        tuple(
            SeatChoice(key, key, f"× {len(ids)}" if len(ids) > 1 else "")
            for key, ids in targets.items()
        ),
    )


def target_ids(world: World, character_id: int, key: str) -> Ids:
    """Return those whom a target's key stands for, which is nobody if it is not on offer."""
    return _targets(world, world.character(character_id)).get(key, ())


def mode_argument(character: Character) -> Argument | None:
    """Return the argument of an attack that a mode's key is given to, if the game has modes."""
    rules = SYSTEMS[character.system].attacks
    return rules.mode if rules else None


def _weapon_choice(public: World, sheet: Character, weapon: Weapon) -> WeaponChoice:
    ammunition, mode = ammunition_of(public, [sheet], weapon.name), mode_argument(sheet)
    counter = ammunition.counter if ammunition else None
    modes = (
        [SeatChoice(it, mode.kind.label(it)) for it in weapon.choices[mode.name]] if mode else []
    )
    return WeaponChoice(
        weapon.name,
        f"{counter.value:,} left" if counter else "",
        tuple(modes) if len(modes) > 1 else (),
        weapon.zones > 0,
    )


def _targets(world: World, character: Character) -> dict[str, Ids]:
    """Return the standing foes whom the players can see in the fight, by name or by squad."""
    fighter_ids = set(world.fight.ids if world.fight else ())
    standing = possible_targets(world, [character])
    groups: dict[object, list[Character]] = {}
    for each in world.characters:
        is_in_the_fight = each.id in fighter_ids or not fighter_ids.isdisjoint(each.crew)
        if each.id in standing and is_in_the_fight and not is_hidden(each):
            groups.setdefault(squad_key(each) or each.id, []).append(each)
    targets: dict[str, Ids] = {}
    for group in groups.values():
        name = group[0].squad if len(group) > 1 else group[0].name
        targets[name] = (*targets.get(name, ()), *(each.id for each in group))
    return targets
