"""What the Attack form remembers while the GM looks at someone else during a turn."""

from collections.abc import Hashable
from typing import NamedTuple

from tracker.rules.model import Ids, World
from tracker.rules.queries import sharer_ids
from ui.session import Session


class Draft(NamedTuple):
    """The form as the GM left it, on a fighter's turn."""

    turn: Hashable
    weapon: str
    texts: dict[str, str]
    target_ids: Ids
    zones: dict[int, str]


def selections_turn(session: Session) -> Hashable:
    """Return what identifies the selection's turn, or None if the turn is someone else's."""
    return turn_of(session.world, session.selection)


def turn_of(world: World, ids: Ids) -> Hashable:
    if not world.fight or set(ids).isdisjoint(sharer_ids(world)):
        return None
    return world.seed, world.fight.began, world.fight.round, ids
