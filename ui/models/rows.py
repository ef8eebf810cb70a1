"""Gathers squads, encounters, and fallen or set-aside foes into single rows of the roster."""

from collections.abc import Container, Hashable, Sequence
from typing import Literal, NamedTuple

from tracker.rules.model import Character, Ids, World
from tracker.rules.queries import squads_share_turns
from tracker.rules.spec import squad_key

RowKind = Literal["character", "member", "squad", "encounter", "fallen", "aside"]
_LAST = {"aside": 1, "encounter": 2}
"""The kinds of row that go below those who are in play, in this order."""


class Row(NamedTuple):
    ids: Ids
    kind: RowKind = "character"
    """A member is a character whose row stands under that of an open group."""
    name: str = ""
    """The name of a group."""
    key: Hashable = None
    is_open: bool = False

    @property
    def is_a_group(self) -> bool:
        return self.kind not in ("character", "member")

    @property
    def title(self) -> str:
        count = len(self.ids)
        return f"{self.name} × {count}" if self.kind == "squad" else f"{self.name} ({count})"

    def member(self, place: int) -> "Row":
        return Row((self.ids[place],), "member")


def gather(
    world: World,
    characters: Sequence[Character],
    opened: Container[Hashable],
    fallen: Container[int],
) -> list[Row]:
    """Return the top rows for these characters. A group stands where its first member would."""
    folds_squads = squads_share_turns(world)
    fighter_ids = set(world.fight.ids if world.fight else ())
    groups: dict[tuple[RowKind, Hashable], list[Character]] = {}
    for each in characters:
        key: tuple[RowKind, Hashable] = "character", each.id
        if each.encounter:
            key = "encounter", each.encounter
        elif each.is_set_aside and each.role == "foe":
            key = "aside", None
        elif folds_squads and each.squad:
            key = "squad", (squad_key(each), each.is_set_aside, each.id in fighter_ids)
        groups.setdefault(key, []).append(each)
    for key in [key for key, members in groups.items() if all(it.id in fallen for it in members)]:
        groups.setdefault(("fallen", None), []).extend(groups.pop(key))
    rows = []
    for key, members in sorted(groups.items(), key=lambda each: _LAST.get(each[0][0], 0)):
        kind, ids = key[0], tuple(each.id for each in members)
        if kind == "character" or (kind == "squad" and len(ids) == 1):
            rows.append(Row(ids))
            continue
        names = {
            "squad": members[0].squad,
            "encounter": members[0].encounter,
            "fallen": "Fallen foes",
            "aside": "Foes set aside",
        }
        rows.append(Row(ids, kind, names[kind], key, key in opened))
    return rows
