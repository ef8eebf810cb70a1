"""A recap that could be read aloud (L3)."""

import re
from collections import Counter
from collections.abc import Iterator

from tracker.progress import ignore_progress
from tracker.recap.chapters import Passage, chapter, heading, literal
from tracker.recap.story import cast_names, story
from tracker.rules.model.progress import Progress
from tracker.rules.model.world import World
from tracker.rules.queries.summary import CharacterSummary, summarize, summarize_for_players
from tracker.rules.queries.supplies import supplies
from tracker.rules.queries.upcoming import timers_ahead
from tracker.rules.text.words import format_number, listed
from tracker.store.history import Snapshot

_MOST_PCS_IN_FULL = 8
_MOST_TROUBLES = 5
_LATEST_ENTRIES, _LATEST_LINES = 5_000, 3


def digest(
    name: str,
    snapshot: Snapshot,
    passage: Passage,
    players: bool = False,
    progress: Progress = ignore_progress,
) -> str:
    world = passage.world
    happened = story(passage.entries(snapshot, players, progress), world.calendar, players)
    first, last = (world.calendar.date(at) for at in (passage.began, world.elapsed))
    days = literal(first if first == last else f"{first} to {last}")
    return _markdown(
        heading(name, passage),
        (days, happened or ["Nothing of note has happened."]),
        ("How things stand", [*_party(world, players), *_ahead(world, players)]),
    )


def where_we_were(snapshot: Snapshot, progress: Progress = ignore_progress) -> str:
    """The end of the last chapter's digest."""
    passage, world = chapter(snapshot), snapshot.world
    latest = passage._replace(places=passage.places[-_LATEST_ENTRIES:]).entries(
        snapshot, False, progress
    )
    lines = (
        *story(latest, world.calendar, False)[-_LATEST_LINES:],
        *_party(world, False),
        *_ahead(world, False),
    )
    return "\n\n".join(lines)


def _markdown(title: str, *sections: tuple[str, list[str]]) -> str:
    parts = (
        "\n".join((f"## {head}", *(f"- {it}" for it in lines))) for head, lines in sections if lines
    )
    return "\n\n".join((title, *parts)) + "\n"


def _party(world: World, players: bool) -> Iterator[str]:
    describe = summarize_for_players if players else summarize
    allies = [
        describe(world, character) for character in world.characters if character.role != "foe"
    ]
    pcs = [each for each in allies if each.character.role == "pc"]
    alike: dict[str, list[str]] = {}
    for shown in pcs:
        alike.setdefault(_came_out(shown, len(pcs) <= _MOST_PCS_IN_FULL), []).append(
            shown.character.name
        )
    for words, names in alike.items():
        yield f"**{literal(listed(names))}:** {literal(words)}."
    if npcs := [each for each in allies if each.character.role == "npc"]:
        character = listed(cast_names({each.character.name: "npc" for each in npcs}), most=6)
        worst = Counter(map(_in_a_word, npcs))
        counts = [f"{count} {words}" for words, count in worst.most_common()]
        summed_up = (
            listed(counts, most=_MOST_TROUBLES) if len(npcs) > 1 else _came_out(npcs[0], True)
        )
        yield f"**With them, {literal(character)}:** {literal(summed_up)}."


def _in_a_word(shown: CharacterSummary) -> str:
    """The gravest thing, without its count or its time."""
    return re.sub(r"^[0-9]+ | [×0-9].*", "", shown.state_parts[0])


def _came_out(shown: CharacterSummary, in_full: bool) -> str:
    words = shown.state_parts
    if shown.character.dead or not in_full:
        return ", ".join(words[:2])
    gauges = (it for it in shown.status.gauges if it.value and not (it.steps or it.of_fatigue))
    harm = (f"{format_number(it.left)} of {it.limit} {it.label.lower()} left" for it in gauges)
    aside = ["set aside"] if shown.character.aside else []
    return ", ".join((*words, *harm, *shown.status.glance, *aside))


def _ahead(world: World, players: bool) -> Iterator[str]:
    if stores := [f"{each}, {each.outlook(world)}." for each in supplies(world)]:
        yield f"**Stores:** {literal(' '.join(stores))}"
    timers = timers_ahead(world, secrets=not players)
    if told := [f"{each}{' (secret)' * bool(each.timer and each.timer.secret)}" for each in timers]:
        yield f"**On the clock:** {literal('; '.join(told))}."
