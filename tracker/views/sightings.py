"""Builds the entries of the players' result card, which tell of the attacks that they could see.

As in the rest of their view, each entry is built anew from what is public. Of a foe, the players
learn who attacked whom, and whether a blow landed, hurt or felled them.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from tracker.rules.model import (
    NOBODY,
    Dice,
    Entry,
    Fact,
    Purpose,
    Roll,
    RollRecord,
    RollResult,
    Subject,
    Value,
    World,
    fact,
)
from tracker.rules.spec import without_number
from tracker.rules.wording import LANDS
from tracker.views.happenings import FAINTS
from tracker.views.players import UNKNOWN_ACTOR, public_entries
from tracker.views.secret_rolls import is_hidden

_ATTACK_ROLLS = (*LANDS, "attack-misses", "attack-jams")
_UNTOLD_DICE = Dice(1, 100)
"""Stands in for dice that are secret. A roll of these is described by its total alone."""
_UNSEEN_REACTION = RollRecord(
    Roll(NOBODY, Purpose.TEST, fact("some-roll"), _UNTOLD_DICE, optional=True),
    RollResult(0, skipped="declined"),
)
"""Marks an entry as a foe's reaction, and tells nothing of their roll."""


def entries_for_a_card(world: World, entries: Sequence[Entry]) -> list[Entry]:
    """Return what the players may know of the entries of one recent result."""
    sight = _Sight(world, entries)
    return [seen for each in entries if not each.secret for seen in sight.of(each)]


class _Sight:
    def __init__(self, world: World, entries: Sequence[Entry]) -> None:
        everyone = {it.id: it for each in entries for it in each.subjects}
        everyone |= {each.id: Subject.of(each) for each in world.characters}
        in_view = [each for each in everyone.values() if not is_hidden(each)]
        self._ally_ids = {each.id for each in in_view if each.role != "foe"}
        names = {it.name for each in entries if each.topic == "attack" for it in each.subjects}
        names.update(it for each in entries for it in _targets(each.fact))
        met_ids = set(world.fight.ids if world.fight else ())
        if any(each.name in names and each.id in self._ally_ids for each in in_view):
            met_ids.update(each.id for each in in_view if each.name in names)
        seen = [each for each in in_view if each.id in self._ally_ids or each.id in met_ids]
        self._seen = {each.id: self._as_known(each) for each in seen}
        self._names = {each.name: self._seen[each.id].name for each in seen}
        falls = (each for each in entries if _is_a_fall(each) and not each.secret)
        self._fallen_ids = {it.id for each in falls for it in each.subjects}

    def of(self, entry: Entry) -> Iterator[Entry]:
        if entry.topic == "attack" or entry.fact.kind in (*_ATTACK_ROLLS, "blast-damage"):
            yield from self._attack(entry)
            return
        shown = [it.id for it in entry.subjects if it.id in self._seen and not is_hidden(it)]
        allies = tuple(self._seen[each] for each in shown if each in self._ally_ids)
        if allies or not entry.subjects:
            yield from self._about_the_party(replace(entry, subjects=allies))
        for foe in (self._seen[each] for each in shown if each not in self._ally_ids):
            yield from self._about_a_foe(entry, foe)

    def _as_known(self, who: Subject) -> Subject:
        return who if who.id in self._ally_ids else replace(who, name=without_number(who.name))

    def _attack(self, entry: Entry) -> Iterator[Entry]:
        """Yield an attack, unless it concerns nobody whom the players can see."""
        # An attack reveals a hidden attacker, so what counts is whether they are hidden now (Q4).
        attackers = tuple(self._seen[each.id] for each in entry.subjects if each.id in self._seen)
        told = entry.fact
        if not (attackers or self._names.keys() & _targets(told)):
            return
        values: dict[str, Value] = {
            name: told.values[name] for name in ("hits", "times", "zone") if name in told.values
        }
        if "targets" in told.values:
            values["targets"] = self._target_names(told)
        if told.kind == "blast-damage" and any(it.roll.has_a_secret_total for it in entry.rolls):
            values["damage"] = ""
        elif all(each.id in self._ally_ids for each in entry.subjects):
            own = ("weapon", "weapons", "damage")
            values |= {name: told.values[name] for name in own if name in told.values}
        elif told.kind == "blast-damage" and len(entry.subjects) == 1:
            values["damage"] = ""
        yield Entry(
            entry.elapsed,
            entry.kind,
            Fact(told.kind, values),
            attackers or (UNKNOWN_ACTOR,),
            rolls=self._own_rolls(entry),
            topic=entry.topic,
            in_attack=entry.in_attack,
        )

    def _target_names(self, told: Fact) -> tuple[str, ...]:
        known = dict.fromkeys(self._names[each] for each in _targets(told) if each in self._names)
        return tuple(known) or (UNKNOWN_ACTOR.name,)

    def _about_the_party(self, entry: Entry) -> Iterator[Entry]:
        public = list(public_entries([entry]))
        if entry.subjects and entry.fact.kind == "reaction-fails":  # A recap has no use for it.
            told = fact(entry.fact.kind, reaction=entry.fact.values["reaction"])
            public = [Entry(entry.elapsed, entry.kind, told, entry.subjects)]
        for seen in public:
            if "harm" in (values := seen.fact.values):
                hit = fact("is-hit", harm=values["harm"], critical=values.get("critical"))
                seen = replace(seen, fact=hit)
            rolls = self._own_rolls(entry) if entry.subjects else ()
            yield replace(seen, rolls=rolls, in_attack=entry.in_attack)

    def _about_a_foe(self, entry: Entry, foe: Subject) -> Iterator[Entry]:
        values, rolls = entry.fact.values, tuple[RollRecord, ...]()
        if _is_a_fall(entry):
            told = fact("dies" if entry.topic == "death" else "goes-down")
        elif "harm" in values:
            is_only_hurt = values["harm"] and foe.id not in self._fallen_ids
            told = fact("is-hit", harm="hurt" if is_only_hurt else None)
            rolls = self._own_rolls(entry)
        elif entry.in_attack and values.get("cancelled"):
            told = fact(entry.fact.kind, cancelled=values["cancelled"], of=values.get("of"))
            rolls = (_UNSEEN_REACTION,)
        else:
            return
        topic, in_attack = entry.topic, entry.in_attack
        yield Entry(
            entry.elapsed, entry.kind, told, (foe,), rolls=rolls, topic=topic, in_attack=in_attack
        )

    def _own_rolls(self, entry: Entry) -> tuple[RollRecord, ...]:
        """Return the rolls that the party made. Of a secret one, only the total is left."""
        rolls = (each for each in entry.rolls if each.character_id in self._ally_ids)
        return tuple(self._public_rolls(rolls))

    def _public_rolls(self, records: Iterable[RollRecord]) -> Iterator[RollRecord]:
        for record in records:
            roll, reason = record.roll, record.roll.reason
            if roll.purpose == Purpose.DAMAGE:  # The GM rolls it, with the dice of a foe or a trap.
                continue
            if roll.has_a_secret_total:
                continue
            if reason.kind == "attack-roll":
                reason = fact(reason.kind, targets=self._target_names(reason))
            elif roll.purpose == Purpose.WEAPON:
                reason = fact("damage-roll")
            elif roll.gives_a_secret_away:
                reason = fact("some-roll")
            if roll.gives_a_secret_away:
                bare = Roll(roll.character_id, roll.purpose, reason, _UNTOLD_DICE)
                result = RollResult(record.total, skipped=record.result.skipped)
                yield RollRecord(replace(bare, optional=roll.optional), result)
            else:
                plain = replace(roll, reason=reason, basis=None, terms=(), difficulty="", source="")
                yield RollRecord(plain, record.result)


def _is_a_fall(entry: Entry) -> bool:
    return entry.topic == "death" or entry.fact.kind in FAINTS


def _targets(told: Fact) -> list[str]:
    names = told.values.get("targets")
    return [each for each in names if isinstance(each, str)] if isinstance(names, tuple) else []
