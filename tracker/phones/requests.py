"""Turns what a player asks for into an order that waits for the GM."""

from collections.abc import Iterable
from typing import NamedTuple, cast

from msgspec.structs import replace

from tracker.phones.messages import AskToAttack, AskToRest, AskToRoll
from tracker.results import short_names
from tracker.rules.engine import MakeAttacks, SetActivity, rehearse
from tracker.rules.model import Act, Activity, AgendaStep, Character, Order, World
from tracker.rules.queries import attack_choices
from tracker.rules.spec import WITH
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import Refused
from tracker.views.seat_attacks import mode_argument, target_ids
from tracker.views.seat_content import SeatChoice, SeatView

Ask = AskToAttack | AskToRoll | AskToRest


class PhoneRefused(Refused):
    """A refusal that tells no secret. No other refusal is passed on to a phone."""


class PlayerRequest(NamedTuple):
    """What a player has asked for, in words for the GM."""

    character_id: int
    title: str
    detail: str
    order: Order
    own_words: str = ""
    """The same request as its player sees it, such as `Attack Ork Boy`."""


def request_for(world: World, view: SeatView, ask: Ask) -> PlayerRequest:
    """Return the request, or refuse one that the seat was not offered or that the rules forbid."""
    if isinstance(ask, AskToAttack):
        request = _attack(world, view, ask)
    elif isinstance(ask, AskToRoll):
        request = _roll(world, view, ask)
    else:
        request = _rest(world, view, ask)
    try:
        rehearse(replace(world, agenda=(), pending=None), request.order)
    except Refused:
        raise PhoneRefused("The rules do not allow that just now. Ask the GM.") from None
    return request


def is_overtaken(request: PlayerRequest, orders: Iterable[AgendaStep]) -> bool:
    """Return whether one of these orders has the character attack, or do what was asked."""
    asked = request.order
    return any(
        request.character_id in each.character_ids
        and (isinstance(each, MakeAttacks) or _kind(each) == _kind(asked))
        for each in orders
        if isinstance(each, MakeAttacks | Act | SetActivity)
    )


def _kind(order: Order) -> object:
    return order.verb if isinstance(order, Act) else type(order)


def _attack(world: World, view: SeatView, ask: AskToAttack) -> PlayerRequest:
    character = world.character(ask.character)
    if view.attack is None or (choices := attack_choices(world, [character])) is None:
        raise PhoneRefused("You cannot attack just now.")
    offered = next((each for each in view.attack.weapons if each.name == ask.weapon), None)
    weapon = next((each for each in choices.weapons if each.name == ask.weapon), None)
    if offered is None or weapon is None:
        raise PhoneRefused("That is not one of your weapons.")
    target = _chosen(view.attack.targets, ask.target, "That is not one of your targets.")
    # The range and the like start as the Attack form would show them.
    named = {name: text for name, text in weapon.usual.items() if text}
    named |= choices.arguments if choices.weapon == weapon.name else {}
    details = [weapon.name]
    if offered.modes or ask.mode:
        mode = _chosen(offered.modes, ask.mode, "That weapon cannot be used like that.")
        argument = mode_argument(character)
        assert argument is not None
        named[argument.name] = mode.key
        details.append(mode.label)
    named = weapon.applicable(named) | {WITH.name: weapon.name}
    ids = target_ids(world, character.id, target.key)
    order = MakeAttacks((character.id,), ids if weapon.takes_several(named) else ids[:1], named)
    title = f"{_name(world, character)} asks to attack {target.label}"
    own_words = " · ".join((f"Attack {target.label}", *details))
    return PlayerRequest(character.id, title, " · ".join(details), order, own_words)


def _roll(world: World, view: SeatView, ask: AskToRoll) -> PlayerRequest:
    character = world.character(ask.character)
    if ask.trait not in view.traits or (rules := SYSTEMS[character.system].traits) is None:
        raise PhoneRefused("You cannot roll that just now.")
    order = Act(rules.action.verb, (character.id,), (ask.trait,))
    title = f"{_name(world, character)} asks to roll {ask.trait}"
    return PlayerRequest(character.id, title, "", order, f"Roll {ask.trait}")


def _rest(world: World, view: SeatView, ask: AskToRest) -> PlayerRequest:
    character = world.character(ask.character)
    choice = _chosen(view.activities, ask.activity, "You cannot do that just now.")
    order = SetActivity((character.id,), cast(Activity, choice.key))
    title = f"{_name(world, character)} asks to {choice.label.lower()}"
    return PlayerRequest(character.id, title, "", order, choice.label)


def _name(world: World, character: Character) -> str:
    return short_names(world).get(character.name, character.name)


def _chosen(choices: Iterable[SeatChoice], key: str, refusal: str) -> SeatChoice:
    if (choice := next((each for each in choices if each.key == key), None)) is None:
        raise PhoneRefused(refusal)
    return choice
