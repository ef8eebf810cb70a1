"""Puts characters aboard vehicles, and takes them off (B12)."""

from functools import partial

from msgspec.structs import replace

from tracker.rules.engine.core.choosing import eligible_or_refuse
from tracker.rules.engine.core.eligibility import out_of_play
from tracker.rules.engine.core.handlers import handles
from tracker.rules.engine.core.transaction import Transaction
from tracker.rules.model import Character, Ids, Order, fact
from tracker.rules.spec import WHO, Part, Verb
from tracker.rules.text import Inapplicable, PermanentObstacle, Refused


class GoAboard(Order, frozen=True, tag="Board"):
    character_ids: Ids
    vehicle_id: int | None
    """If this is None, they leave the vehicle that they are in."""


@handles(
    GoAboard,
    Verb("leave", "Take them off their vehicle.", WHO, vehicle_id=None),
    Verb(
        "board",
        "Put them aboard a vehicle.",
        WHO,
        Part("vehicle_id", "VEHICLE", "object", is_single=True),
    ),
)
def board(transaction: Transaction, order: GoAboard) -> None:
    vehicle = transaction.members((order.vehicle_id,))[0] if order.vehicle_id else None
    if vehicle and not vehicle.is_vehicle:
        raise Refused(f"{vehicle.name} is not a vehicle.")
    if vehicle and (obstacle := out_of_play(vehicle)):
        raise Inapplicable(f"{vehicle.name} {obstacle}.", [vehicle.id])
    roster = transaction.characters
    for each in eligible_or_refuse(
        transaction, order.character_ids, partial(cannot_board, vehicle)
    ):
        if each.aboard:
            transaction.record(fact("leaves-vehicle", vehicle=roster[each.aboard].name), [each])
            take_off(transaction, each.id)
        if vehicle:
            roster[each.id] = replace(each, aboard=vehicle.id)
            crew = (*roster[vehicle.id].crew, each.id)
            roster[vehicle.id] = replace(roster[vehicle.id], crew=crew)
            transaction.record(fact("boards", vehicle=vehicle.name), [each])


def cannot_board(vehicle: Character | None, character: Character) -> str | None:
    """Return why the character cannot board the vehicle or, if there is none, leave theirs."""
    if vehicle is None:
        return None if character.aboard else PermanentObstacle("is not aboard a vehicle")
    if character.is_vehicle:
        return PermanentObstacle("is a vehicle")
    if character.system != vehicle.system:
        return PermanentObstacle(f"belongs to another game than {vehicle.name}")
    if character.aboard == vehicle.id:
        return PermanentObstacle("is aboard already")
    return out_of_play(character)


def take_off(transaction: Transaction, character_id: int) -> None:
    """Take the character off their vehicle. If they are a vehicle, take everyone off it."""
    roster = transaction.characters
    for each in roster[character_id].crew:
        take_off(transaction, each)
    if vehicle_id := roster[character_id].aboard:
        crew = tuple(each for each in roster[vehicle_id].crew if each != character_id)
        roster[vehicle_id] = replace(roster[vehicle_id], crew=crew)
        roster[character_id] = replace(roster[character_id], aboard=None)
