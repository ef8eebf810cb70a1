"""Builds the players' view. Whatever it does not let through stays hidden.

It builds a new world and new entries from the few things that are public, and never starts from the
real ones and takes secrets away. So a new field or a new kind of fact is hidden until it is
listed in `resources/public.toml`.
"""

import pkgutil
from collections.abc import Container, Iterable, Iterator, Mapping

import msgspec
from msgspec.structs import replace

from tracker.rules.model import (
    NOBODY,
    STORED_TEXT,
    Character,
    Counters,
    Effect,
    Entry,
    Fact,
    Parts,
    Purpose,
    Subject,
    World,
    fact,
)
from tracker.rules.queries import early_result, once_per_world
from tracker.rules.spec import ability_definition, definitions_needed, is_yes, without_number
from tracker.rules.systems import SYSTEMS
from tracker.rules.wording import describe_target
from tracker.views.content import CallToRoll, CampaignView, FightEnd, FighterNews, Happening
from tracker.views.gm import gm_view
from tracker.views.happenings import FAINTS, read_happenings
from tracker.views.secret_rolls import allies_rolls, is_a_seen_ally, is_hidden, secrets_of
from tracker.views.turn_order import seen_turn_order, turn_heading


class _Public(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The lists of `resources/public.toml`, for every game or for one."""

    fields: frozenset[str] = frozenset()
    events: frozenset[str] = frozenset()
    announcements: frozenset[str] = frozenset()
    games: dict[str, "_Public"] = {}


_PUBLIC = msgspec.toml.decode(pkgutil.get_data("resources", "public.toml") or b"", type=_Public)
_PUBLIC_EVENTS = _PUBLIC.events.union(*(each.events for each in _PUBLIC.games.values()))
_PUBLIC_PARTS = ("mod", "on", "out", "grants", "cannot", "switch")
_PUBLIC_TEST_PARTS = ("every", "test")
_PRIVATE_VALUES = ("begins", "draw", "note", "standing", "winner")
"""The values of public facts that only the GM sees."""
_NAMED_PURPOSES = {
    Purpose.INITIATIVE: "Initiative",
    Purpose.RESISTANCE: "Resistance",
    Purpose.WEAPON: "Damage",
}
UNKNOWN_ACTOR = Subject(NOBODY, "someone", "foe", False)

_remembered_sheets: dict[int, tuple[object, Character]] = {}
"""The public sheet that was last made for each id, after all that it was made from."""


def players_view(
    world: World, entries: Iterable[Entry] = (), fight_so_far: Iterable[Entry] = ()
) -> CampaignView:
    """Return all that the players may know of a campaign, and of these entries of its journal."""
    earlier, happenings = read_happenings(fight_so_far, entries, world.elapsed)
    witness = _Witness()
    return gm_view(public_world(world))._replace(
        fight_so_far=list(witness.watch(earlier)),
        happenings=witness.watch(happenings),
        for_players=True,
        turn_heading=turn_heading(world),
        turn_order=seen_turn_order(world),
        calls_to_roll=tuple(_calls_to_roll(world)),
    )


@once_per_world
def public_world(world: World) -> World:
    """Return a world that has only the party's public sheets, stores and timers."""
    allies = {it.id: it for it in world.characters if is_a_seen_ally(it)}
    sheets = tuple(
        _remembered_sheet(_with_turns_counted(world, each), world.definitions, allies)
        for each in allies.values()
    )
    return World(
        elapsed=world.elapsed,
        characters=sheets,
        definitions={
            name: {part: text for part, text in parts.items() if part in _PUBLIC_PARTS}
            for name, parts in definitions_needed(world.definitions, sheets).items()
        },
        options=world.options,
        stores=world.stores,
        party_counters=_public_counters(world.party_counters),
        seed=0,
        timers=tuple(replace(each, begins="", draw="") for each in world.timers if not each.secret),
        origin=world.origin,
        drift=world.drift,
    )


def public_entries(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Yield what the players may know of these entries about the party and the campaign."""
    return (each for each in _Witness().watch(entries) if isinstance(each, Entry))


def _remembered_sheet(
    character: Character, definitions: Mapping[str, Parts], seen_ids: Container[int]
) -> Character:
    """Return a public sheet, which is made again only if what it comes from has changed."""
    in_sight = [each in seen_ids for each in (character.aboard, *character.crew)]
    source, known = (character, definitions, in_sight), _remembered_sheets.get(character.id)
    if known is None or known[0] != source:
        known = source, _public_sheet(character, definitions, seen_ids)
        _remembered_sheets[character.id] = known
    return known[1]


def _public_sheet(
    character: Character, definitions: Mapping[str, Parts], seen_ids: Container[int]
) -> Character:
    names = _PUBLIC.fields | _PUBLIC.games.get(character.system, _Public()).fields
    fields = {name: getattr(character, name) for name in names}
    if this_round := character.this_round:
        defences = tuple(each for each in this_round.defences if not each.is_secret)
        fields["this_round"] = replace(this_round, defences=defences)
    effects = (_public_effect(each) for each in character.effects if each.out or not each.secret)
    return type(character)(
        **fields,
        abilities=tuple(_public_abilities(character, definitions)),
        effects=tuple(effects),
        counters=_public_counters(character.counters),
        about=character.about if character.role == "pc" else "",
        aboard=character.aboard if character.aboard in seen_ids else None,
        crew=tuple(each for each in character.crew if each in seen_ids),
    )


def _public_abilities(character: Character, definitions: Mapping[str, Parts]) -> Iterator[str]:
    """Yield those that are not secret. Of an NPC's, yield only those that show in their numbers."""
    for name in character.abilities:
        definition = ability_definition(definitions, character, name)
        parts = definition.parts if definition else {}
        counts = not is_yes(parts, "switch") and not parts.keys().isdisjoint(_PUBLIC_PARTS)
        if not is_yes(parts, "secret") and (character.role == "pc" or counts):
            yield name


def _with_turns_counted(world: World, character: Character) -> Character:
    """The players' world has no fight, so a sheet must itself tell how many actions are left."""
    if not (world.fight and (this_round := character.this_round)):
        return character
    used = max(this_round.attacks, world.fight.turns_had(character.id, world.elapsed))
    return replace(character, this_round=replace(this_round, attacks=used))


def _public_counters(counters: Counters) -> Counters:
    return tuple(each for each in counters if not each.secret)


def _public_fact(told: Fact) -> Fact:
    return Fact(
        told.kind, told.values | {name: "" for name in _PRIVATE_VALUES if name in told.values}
    )


def _public_effect(effect: Effect) -> Effect:
    """Return what the players see of an effect. A secret one shows only as a knockout."""
    if effect.secret:
        return Effect("", effect.since, out=True)
    names = _PUBLIC_PARTS + (_PUBLIC_TEST_PARTS if "test" in effect.parts else ())
    return Effect(
        effect.name,
        effect.since,
        {name: text for name, text in effect.parts.items() if name in names},
        effect.ends,
        intervals=effect.intervals,
        test_interval=effect.test_interval,
        every=effect.every,
        out=effect.out,
    )


def _calls_to_roll(world: World) -> Iterator[CallToRoll]:
    """Yield what each player must roll now."""
    for character, roll in allies_rolls(world):
        if character.role != "pc" or early_result(world, roll):
            continue
        rules = SYSTEMS[character.system].traits
        what = rules.label(roll.trait) if rules and roll.trait else ""
        secrets = secrets_of(world, roll)
        yield CallToRoll(
            character.id,
            character.name,
            _NAMED_PURPOSES.get(roll.purpose, what),
            "" if secrets.dice else str(roll.dice),
            "" if secrets.target else describe_target(replace(roll, difficulty="")),
            roll.optional,
        )


class _Witness:
    """Lets through what the players could see when it happened, whatever became of anyone later."""

    def __init__(self) -> None:
        self._met_ids: set[int] = set()
        """The foes whom the players have seen in any fight."""
        self._fighters: dict[int, FighterNews] = {}
        """In a fight, the latest that the players know of each fighter."""

    def watch(self, happenings: Iterable[Happening]) -> Iterator[Happening]:
        for each in happenings:
            if isinstance(each, FightEnd):
                self._fighters = {}
                yield each
            elif isinstance(each, FighterNews):
                yield from self._about_a_fighter(each)
            elif not each.secret:
                yield from self._about_an_entry(each)

    def _about_a_fighter(self, news: FighterNews) -> Iterator[Happening]:
        subject, known = news.subject, self._fighters.get(news.subject.id)
        if is_hidden(subject):
            if known is None or known.state != "standing":
                return
            news = FighterNews(news.elapsed, known.subject, "unknown")
        elif subject.role == "foe":
            news = FighterNews(news.elapsed, _without_number(subject), news.state)
            self._met_ids.add(subject.id)
            if known is None:
                yield Entry(news.elapsed, "routine", fact("joins-fight"), (news.subject,))
        self._fighters[subject.id] = news
        yield news

    def _about_an_entry(self, entry: Entry) -> Iterator[Entry]:
        if not entry.subjects and _is_public_announcement(entry):
            yield Entry(entry.elapsed, entry.kind, _public_fact(entry.fact), topic=entry.topic)
        seen = [each for each in entry.subjects if not is_hidden(each)]
        allies = tuple(each for each in seen if each.role != "foe")
        if allies and _is_public_event(entry):
            yield _about_allies(entry, allies)
        elif allies and entry.topic == "point":
            spent = fact("spent-point", point=entry.fact.values["point"])
            yield Entry(entry.elapsed, entry.kind, spent, allies, topic=entry.topic)
        if entry.topic == "death" or entry.fact.kind in FAINTS:
            fall = fact("dies" if entry.topic == "death" else "goes-down")
            for foe in (it for it in seen if it.role == "foe" and it.id in self._met_ids):
                subjects = (_without_number(foe),)
                yield Entry(entry.elapsed, "alarm", fall, subjects, topic=entry.topic)


def _without_number(foe: Subject) -> Subject:
    return replace(foe, name=without_number(foe.name))


def _is_public_announcement(entry: Entry) -> bool:
    if entry.fact.kind == STORED_TEXT:
        # An older format's other sentences may name anyone, and nothing says whom.
        return entry.kind == "alarm" or entry.topic in ("fight", "peace")
    return entry.fact.kind in _PUBLIC.announcements


def _is_public_event(entry: Entry) -> bool:
    kind = entry.fact.kind
    if kind == STORED_TEXT:
        # An older format's sentence about the GM's action may name a group or a secret effect.
        return entry.kind != "action"
    if "total" in entry.fact.values and any(it.roll.has_a_secret_total for it in entry.rolls):
        return False
    return kind in _PUBLIC_EVENTS


def _about_allies(entry: Entry, allies: tuple[Subject, ...]) -> Entry:
    actor, rollers = entry.actor, {each.id for each in allies}
    if actor and (actor.role == "foe" or is_hidden(actor)):
        actor = UNKNOWN_ACTOR
    elif actor:
        rollers.add(actor.id)
    rolls = tuple(
        replace(each, roll=replace(each.roll, source=""))
        for each in entry.rolls
        if each.character_id in rollers and not each.roll.gives_a_secret_away
    )
    return Entry(
        entry.elapsed,
        entry.kind,
        _public_fact(entry.fact),
        allies,
        actor,
        entry.cause,
        rolls,
        topic=entry.topic,
        vitals=entry.vitals,
        vitals_before=entry.vitals_before,
    )
