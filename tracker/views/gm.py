"""Builds the GM's view of a campaign, which hides nothing."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from tracker.rules.engine import all_counters, describe_effect
from tracker.rules.model import Character, Entry, NamedCounter, World
from tracker.rules.queries import (
    CharacterSummary,
    badges,
    counted_stores,
    doing_now,
    summarize,
    summarize_group,
    timers_ahead,
    unfinished_trip,
)
from tracker.rules.spec import squad_key
from tracker.store import picture_of
from tracker.views.content import (
    CampaignView,
    CharacterView,
    CountdownView,
    Member,
    Squad,
    SquadView,
    StoreView,
    TimerView,
)
from tracker.views.happenings import read_happenings
from tracker.views.particulars import particulars_of


def gm_view(
    world: World, entries: Iterable[Entry] = (), fight_so_far: Iterable[Entry] = ()
) -> CampaignView:
    earlier, happenings = read_happenings(fight_so_far, entries, world.elapsed)
    surroundings = replace(world, characters=())
    return CampaignView(
        world.elapsed,
        world.calendar,
        world.options,
        [
            Member(
                it.id,
                it.name,
                it.system,
                it.role,
                it.is_set_aside,
                partial(_character_view, world, it),
                partial(particulars_of, world, it),
                partial(_fingerprint, world, surroundings, it),
                partial(picture_of, it.portrait),
            )
            for it in world.characters
        ],
        [
            StoreView(
                it.name,
                it.amount,
                str(it),
                it.outlook(world),
                it.shortage(world),
                it.daily,
                it.lasts,
            )
            for it in counted_stores(world)
        ],
        _counter_texts(world.party_counters),
        [
            TimerView(str(it), it.timer.secret, it.timer.name, it.left)
            for it in timers_ahead(world)
            if it.timer
        ],
        happenings,
        earlier,
        party_counters=world.party_counters,
        trip=str(unfinished_trip(world) or ""),
        squads=partial(_squads, world),
    )


def _fingerprint(world: World, surroundings: World, character: Character) -> object:
    """Return all that a character's view is made from. Only a vehicle and its crew share rules."""
    if not (character.aboard or character.crew):
        return character, surroundings
    vehicle = world.character(character.aboard) if character.aboard else character
    return character, surroundings, vehicle, *map(world.character, vehicle.crew)


def _squads(world: World) -> list[Squad]:
    groups: dict[object, list[Character]] = {}
    for each in world.characters:
        if each.squad and each.role != "pc":
            groups.setdefault((squad_key(each), each.is_set_aside), []).append(each)
    return [
        Squad(group[0].squad, tuple(it.id for it in group), partial(_squad_view, world, group))
        for group in groups.values()
        if len(group) > 1
    ]


def _squad_view(world: World, members: Sequence[Character]) -> SquadView:
    group = summarize_group(world, members)
    return SquadView(len(group.standing_ids), group.standing, group.fatigued, group.badges)


def _countdown_view(summary: CharacterSummary) -> CountdownView | None:
    if not ((doing := doing_now(summary)) and (due := doing.countdown)):
        return None
    return CountdownView(doing.kind, doing.label, due.left, due.goal, round(due.progress, 2))


def _character_view(world: World, character: Character) -> CharacterView:
    summary = summarize(world, character)
    timer, stacks = summary.timer, summary.effects
    effects = ((str(it), describe_effect(character, it.first.parts, length=False)) for it in stacks)
    return CharacterView(
        name=character.name,
        role=character.role,
        portrait=character.portrait,
        is_machine=character.is_machine,
        is_vehicle=character.is_vehicle,
        about=summary.about,
        notes=character.notes,
        dead=character.dead,
        down=summary.down,
        is_set_aside=character.is_set_aside,
        is_hidden=character.hidden,
        vehicle=summary.vehicle,
        status=summary.status,
        troubles=summary.troubles,
        state_parts=summary.state_parts,
        state_words=summary.state_words,
        worst_trouble=summary.worst_trouble,
        penalty=summary.penalty,
        penalty_sum=summary.penalty_sum,
        activity=summary.activity,
        next_event=f"{timer} ({world.calendar.moment(world.elapsed + timer.left)})"
        if timer
        else "",
        effects=list(effects),
        badges=badges(summary),
        rest_line=summary.rest_line,
        countdown=_countdown_view(summary),
        weapons=[(each.name, each.summary) for each in summary.weapons],
        points=_counter_texts(
            it for it in all_counters(character) if it.value and it not in character.counters
        ),
        counters=_counter_texts(character.counters),
        abilities=character.abilities,
    )


def _counter_texts(counters: Iterable[NamedCounter]) -> list[str]:
    return [str(each) + (" (secret)" if each.secret else "") for each in counters]
