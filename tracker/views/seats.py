"""Builds what the player of one character is asked, and may ask for.

It is part of the players' view: it reads the real campaign, and lets through only what is public.
"""

from collections.abc import Iterable, Sequence

from tracker.rules.engine import out_of_play
from tracker.rules.model import Character, World
from tracker.rules.queries import counted_stores, sharer_ids
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import count_with_noun
from tracker.store import Snapshot
from tracker.views.content import TurnView
from tracker.views.players import public_world
from tracker.views.seat_attacks import attack_offer, mode_argument, target_ids
from tracker.views.seat_content import SeatChoice, SeatView
from tracker.views.seat_rolls import (
    describe_own_roll,
    last_rolls,
    own_rolls,
    roll_to_offer_a_point_on,
)
from tracker.views.secret_rolls import is_a_seen_ally
from tracker.views.turn_order import round_words, seen_turn_order, squad_in_plural

__all__ = [
    "is_a_seen_ally",
    "mode_argument",
    "own_rolls",
    "roll_to_offer_a_point_on",
    "seat_views",
    "target_ids",
]

_ACTIVITIES = (
    SeatChoice("resting", "Rest"),
    SeatChoice("sleeping", "Sleep"),
    SeatChoice("active", "Get up"),
)


def seat_views(snapshot: Snapshot, character_ids: Iterable[int]) -> dict[int, SeatView]:
    """Return the view of each of these characters, apart from foes, the hidden and the removed.

    A hidden PC is missing from all that the players see, so the GM rolls for them meanwhile.
    """
    world, wanted = snapshot.world, set(character_ids)
    held = {it.id: it for it in world.characters if it.id in wanted and is_a_seen_ally(it)}
    if not held:
        return {}
    public, rolls, last = public_world(world), own_rolls(world), last_rolls(snapshot, held)
    acting = sharer_ids(world) if world.fight and world.fight.round else []
    start = round_words(world) if world.fight else _time_and_supplies(public)
    views = {}
    for key, character in held.items():
        roll = describe_own_roll(snapshot, rolls[key]) if key in rolls else None
        sheet, has_the_turn = public.character(key), key in acting
        turn = "your turn" if has_the_turn else _whose_turn(world, seen_turn_order(world), key)
        is_awake = sheet.state == "awake" and not out_of_play(sheet)
        views[key] = SeatView(
            heading=" · ".join(filter(None, (start, turn))),
            roll=roll,
            last_roll=None if roll and roll.given else last.get(key),
            attack=attack_offer(world, character) if has_the_turn and is_awake else None,
            has_the_turn=has_the_turn,
            traits=_traits(sheet) if is_awake else (),
            activities=_activities(sheet) if is_awake and not world.fight else (),
        )
    return views


def _time_and_supplies(public: World) -> str:
    """Return the date and time, and how long the scarcest store will last."""
    moment = public.calendar.moment(public.elapsed, seconds=False)
    if not (stores := [each for each in counted_stores(public) if each.daily]):
        return moment
    scarcest = min(stores, key=lambda each: each.amount / each.daily)
    if days := int(scarcest.amount // scarcest.daily):
        return f"{moment} · {scarcest.name} for {count_with_noun(days, 'day')}"
    words = f"{scarcest.name} is running out" if scarcest.amount else f"no {scarcest.name}"
    return f"{moment} · {words}"


def _whose_turn(world: World, order: Sequence[TurnView], character_id: int) -> str:
    """Return words like `Ork Boys act, then you`, for someone who does not have the turn."""
    acting = next((each for each in order if each.state == "acting"), None)
    if not (acting and world.fight and world.fight.round) or acting.character_id == character_id:
        return ""
    first = world.character(acting.character_id)
    words = f"{first.name} acts" if acting.name == first.name else f"{squad_in_plural(first)} act"
    following = next((each for each in order if each.state == "waiting"), None)
    return f"{words}, then you" if following and following.character_id == character_id else words


def _traits(sheet: Character) -> tuple[str, ...]:
    rules = SYSTEMS[sheet.system].traits
    return tuple(dict.fromkeys(rules.on_sheet(sheet))) if rules else ()


def _activities(sheet: Character) -> tuple[SeatChoice, ...]:
    """Return what they could do instead. A game without fatigue gives no reason to rest."""
    left_out = (sheet.activity, "" if SYSTEMS[sheet.system].fatigue else "resting")
    return () if sheet.is_vehicle else tuple(it for it in _ACTIVITIES if it.key not in left_out)
