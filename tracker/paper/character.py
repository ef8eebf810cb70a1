"""Gathers what a character's page shows: all that a player, or a GM who runs a foe, needs."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.paper.boxes import Track, gauge_track, tally_track
from tracker.rules.model import NamedCounter
from tracker.rules.spec import Detail, TraitValue, without_number
from tracker.rules.text import capitalized, initials
from tracker.views.content import CampaignView, CharacterView, Particulars, WeaponView

_MOST_BOXES_FOR_A_COUNTER, _MOST_BOXES_FOR_SHOTS = 10, 30
_MOST_TILES = 6
_BEFORE_A_CAPITAL = re.compile(r"; (?=[A-Z][a-z])")
_SECRET = " (secret)"
_HIDDEN = f"Hidden{_SECRET}"


class FullView(NamedTuple):
    shown: CharacterView
    more: Particulars


def character_pages(title: str, view: CampaignView, sheets: Iterable[FullView]) -> object:
    """Return a page for each character. Copies that are alike share one."""
    groups: dict[object, list[FullView]] = {}
    for place, each in enumerate(sheets):
        groups.setdefault(place if each.shown.role == "pc" else _likeness(each), []).append(each)
    moment = view.calendar.moment(view.elapsed, seconds=False)
    return [_page(f"{title} · {moment}", each) for each in groups.values()]


def _likeness(sheet: FullView) -> object:
    """Return whatever a shared page says only once."""
    shown, more, status = sheet.shown, sheet.more, sheet.shown.status
    return (
        (without_number(shown.name), shown.role, shown.about, shown.notes, shown.portrait),
        (status.traits, status.numbers, tuple(each.top for each in status.gauges)),
        (more.abilities, more.vehicle, more.crew, repr(more.tables)),
        tuple(each._replace(counter=None) for each in more.weapons),
    )


def _page(place_and_time: str, group: Sequence[FullView]) -> object:
    (shown, more), is_alone = group[0], len(group) == 1
    stem = shown.name if is_alone else without_number(shown.name)
    hidden = _HIDDEN * all(each.shown.is_hidden for each in group)
    about = (shown.about, hidden, more.vehicle and f"Aboard {more.vehicle}", place_and_time)
    return {
        "name": stem if is_alone else f"{stem} × {len(group)}",
        "about": " · ".join(filter(None, about)),
        "initials": initials(stem),
        "picture": _as_drawing(more.picture),
        "is_foe": shown.role == "foe",
        "penalty": shown.penalty if is_alone else "",
        **_traits(group[0]),
        "state": shown.state_words if is_alone else "",
        "tracks": list(_tracks(shown)) if is_alone else [],
        "copies": [] if is_alone else [_copy(stem, each) for each in group],
        "facts": list(_facts(group[0])) if is_alone else _shared_facts(group),
        "weapons": _weapons(more.weapons, with_shots=is_alone),
        "crew": [
            (it.name, _pairs(it.skills), ", ".join(filter(None, (it.troubles, it.penalty))))
            for it in more.crew
        ],
        "abilities": [(name, _sentence(what)) for name, what in more.abilities if what],
        "other_abilities": ", ".join(name for name, what in more.abilities if not what),
        "counters": [_counter_track(each) for each in more.counters] if is_alone else [],
        "tables": more.tables,
        "notes": shown.notes,
    }


def _sentence(words: str) -> str:
    """Return the words as sentences: a part that begins with a capital stands by itself."""
    words = _BEFORE_A_CAPITAL.sub(". ", words)
    return capitalized(words) + ("" if words.endswith((".", "!", "?")) else ".")


def _pairs(traits: Iterable[TraitValue]) -> list[Detail]:
    return [(each.label, each.value) for each in traits]


def _as_drawing(picture: bytes) -> str:
    """Return a picture inside an SVG, which can travel as text. A damaged one is left blank."""
    if not picture:
        return ""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><image width="1" height="1" '
        f'preserveAspectRatio="xMidYMid slice" href="data:;base64,{b64encode(picture).decode()}"/>'
        "</svg>"
    )


def _tracks(shown: CharacterView) -> Iterator[Track]:
    """Yield their health, their fatigue, and the other counts apart from their points."""
    for gauge in sorted(shown.status.gauges, key=lambda each: each.of_fatigue):
        track = gauge_track(gauge)
        yield replace(track, value=f"{track.value} of {gauge.top}") if gauge.is_pool else track
    yield from (tally_track(each) for each in shown.status.tallies if not each.of_points)


def _copy(stem: str, sheet: FullView) -> object:
    """Return one copy's line on a shared page."""
    shown, more = sheet
    health, *others = _tracks(shown)
    counters = (*(it.counter for it in more.weapons if it.counter), *more.counters)
    state = (*shown.troubles, shown.penalty, *shown.status.short_reminders)
    state += (_HIDDEN.lower(),) * shown.is_hidden
    return {
        "name": shown.name.removeprefix(stem).strip() or stem,
        "health": health,
        "tracks": [] if shown.dead else [replace(it, steps=(), note="") for it in others],
        "state": ", ".join(filter(None, state)),
        "counters": " · ".join(
            f"{it}{_SECRET * it.secret}" for it in counters if it.value or it.most
        ),
    }


def _facts(sheet: FullView) -> Iterator[Detail]:
    """Yield what their state does to them, and what comes next."""
    shown, status = sheet.shown, sheet.shown.status
    if penalties := (*status.penalties, *status.narrow_penalties):
        yield "Modifiers", ", ".join(map(" ".join, penalties))
    yield from _effects(shown)
    limits = capitalized("; ".join(status.forbidden))
    if limits and not shown.down and all(text != limits for _, text in status.consequences):
        yield "Limits", limits
    yield from ((each.label, each.text) for each in status.counts)
    titles = {each.title for each in sheet.more.tables}
    yield from (each for each in status.consequences if each[0] not in titles)
    if shown.activity:
        yield "Now", capitalized(shown.activity)
    if shown.next_event:
        yield "Next", shown.next_event


def _effects(shown: CharacterView) -> list[Detail]:
    return [(capitalized(name), _sentence(what)) for name, what in shown.effects if what]


def _shared_facts(group: Sequence[FullView]) -> list[Detail]:
    """Return what holds for all the living copies, and what any one's conditions do."""
    first, *others = [list(_facts(each)) for each in group if not each.shown.dead] or [[]]
    shared = (fact for fact in first if all(fact in each for each in others))
    return list(dict.fromkeys((*shared, *(it for each in group for it in _effects(each.shown)))))


def _weapons(weapons: Sequence[WeaponView], *, with_shots: bool) -> object:
    """Return the table of weapons, without the columns that none of them fills."""
    filled = {heading for each in weapons for heading, entry in each.columns if entry}
    headings = [it for it, _ in weapons[0].columns if it in filled] if weapons else []
    rows = [
        {
            "name": capitalized(each.name),
            "entries": [entry for heading, entry in each.columns if heading in filled],
            "shots": _shots(each) if with_shots else None,
        }
        for each in weapons
    ]
    return {"headings": headings, "rows": rows}


def _shots(weapon: WeaponView) -> Track | None:
    """Return a box for each shot. If they are too many there are none, and a line to write on."""
    counter = weapon.counter
    most = (counter.most or counter.value) if counter else weapon.clip
    if most is None:
        return None
    left = f"{counter.value:,} left{_SECRET * counter.secret}" if counter else ""
    fired = most - counter.value if counter else 0
    return Track("", left, most if most <= _MOST_BOXES_FOR_SHOTS else 0, fired)


def _counter_track(counter: NamedCounter) -> Track:
    """A counter with a small enough maximum has boxes, which are ticked for what is used."""
    label, most = counter.name + _SECRET * counter.secret, counter.most or 0
    value = f"{counter.value:,}" + (f" of {most:,}" if most else "")
    boxes = most if most <= _MOST_BOXES_FOR_A_COUNTER else 0
    value = f"{counter.value} left" if boxes else value
    return Track(label, value, boxes, max(0, boxes - counter.value))


def _traits(sheet: FullView) -> dict[str, object]:
    """Share out their numbers among the tiles at the top, the skills, and a line for the rest."""
    status, groups = sheet.shown.status, sheet.more.skill_groups
    tiles, skills, numbers = status.attributes, status.skills, status.numbers
    if not tiles:
        groups = ()
        if len(numbers) + len(skills) <= _MOST_TILES:
            tiles, skills, numbers = (*skills, *numbers), (), ()
    return {
        "tiles": [] if groups else _pairs(tiles),
        "numbers": _pairs(numbers),
        "skills": [] if groups else _skill_rows(skills),
        "skill_groups": [
            (*(_pairs([head])[0] if head else ("Other skills", "")), _skill_rows(own))
            for head, own in groups
        ],
    }


def _skill_rows(skills: Sequence[TraitValue]) -> list[tuple[str, str, bool]]:
    """Return each label and value, and whether it is a specialization of the skill above it."""
    labels = {each.label for each in skills}
    return [
        (it.label, it.value, ":" in it.label and it.label.partition(":")[0] in labels)
        for it in sorted(skills, key=lambda each: each.label.casefold().split(":"))
    ]
