"""Gathers what the status page shows: whatever changes in play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.paper.boxes import Track, gauge_track, tally_track
from tracker.rules.spec import Detail, without_number
from tracker.rules.text import capitalized
from tracker.views.content import CampaignView, CharacterView


class PartyHeading(Struct):
    title: str
    moment: str
    facts: list[Detail]
    """What the whole party has, and what is coming."""
    legend: str


class SquadRow(Struct):
    """One member of a squad."""

    number: str
    tracks: list[Track]
    words: str
    is_grave: bool


class StatusBlock(Struct, kw_only=True):
    """A character, or a squad."""

    name: str
    state: str
    is_grave: bool = False
    penalty: str = ""
    gauges: list[Track] = []
    tallies: list[Track] = []
    rows: list[SquadRow] = []
    remarks: list[Detail]


def status_page(
    title: str, view: CampaignView, characters: Sequence[CharacterView]
) -> dict[str, object]:
    blocks = [_squad(it) if len(it) > 1 else _character(it[0]) for it in _squads(characters)]
    effects = {effect for each in characters for effect in _effects(each)}
    counts = Counter(it for each in blocks for it in each.remarks if it in effects)
    shared = [effect for effect, count in counts.items() if count > 1]
    for each in blocks:  # A condition that several have is explained once, at the foot.
        each.remarks = [it for it in each.remarks if it not in shared]
    return {"head": page_head(title, view, characters), "blocks": blocks, "shared": shared}


def page_head(title: str, view: CampaignView, characters: Sequence[CharacterView]) -> PartyHeading:
    legend = "Tick a box for each point lost or spent, and for each level gained."
    if any(gauge.permanent for it in characters for gauge in it.status.gauges):
        legend += " A cross is permanent."
    legend = legend if characters else "Nobody is on this sheet."
    moment = view.calendar.moment(view.elapsed, seconds=False)
    return PartyHeading(title, moment, list(_facts(view)), legend)


def _facts(view: CampaignView) -> Iterator[Detail]:
    if view.trip:
        yield "Trip", view.trip
    for store in view.stores:
        yield store.title, capitalized(store.shortage)
    for counter in view.party_counters:
        value = str(counter).removeprefix(f"{counter.name} ")
        yield counter.name + (" (secret)" if counter.secret else ""), value
    yield from (("Coming up", each.text) for each in view.timers)


def _squads(characters: Iterable[CharacterView]) -> Iterable[list[CharacterView]]:
    """Return who shares each block: the NPCs or foes whose names differ only by a number."""
    squads: dict[object, list[CharacterView]] = {}
    for place, each in enumerate(characters):
        stem = without_number(each.name)
        is_alone = each.role == "pc" or stem == each.name
        kind = stem, each.role, tuple((it.label, it.steps) for it in each.status.gauges)
        squads.setdefault(place if is_alone else kind, []).append(each)
    return squads.values()


def _character(shown: CharacterView) -> StatusBlock:
    status = shown.status
    gauges = sorted(status.gauges, key=lambda each: each.of_fatigue)
    return StatusBlock(
        name=shown.name,
        state=" · ".join(filter(None, (shown.state_words, *status.tags, *_whereabouts(shown)))),
        is_grave=shown.down or any(each.gravity for each in status.headline),
        penalty=shown.penalty,
        gauges=[] if shown.dead else [gauge_track(each) for each in gauges],
        tallies=[tally_track(each) for each in status.tallies],
        remarks=[*_remarks(shown), *_counters(shown)],
    )


def _whereabouts(shown: CharacterView) -> Iterator[str]:
    if shown.activity:
        yield capitalized(shown.activity)
    if shown.vehicle:
        yield f"Aboard {shown.vehicle}"
    if shown.is_hidden:
        yield "Hidden (secret)"


def _remarks(shown: CharacterView) -> Iterator[Detail]:
    """Yield what their troubles do to them, and what happens next."""
    status = shown.status
    if shown.dead:
        return
    yield from _effects(shown)
    limits = capitalized("; ".join(status.forbidden))
    if limits and not shown.down:
        yield "", limits
    yield from ((each.label, each.text) for each in status.counts)
    left_out = (limits, status.signs.rstrip("."))
    told = (each for each in status.consequences if each[0] not in status.background)
    yield from (each for each in told if each[1].rstrip(".") not in left_out)
    if shown.next_event:
        yield "Next", shown.next_event


def _effects(shown: CharacterView) -> Iterator[Detail]:
    return ((capitalized(name), what) for name, what in shown.effects if what)


def _counters(shown: CharacterView) -> Iterator[Detail]:
    if shown.counters:
        yield "", " · ".join(shown.counters)


def _squad(members: Sequence[CharacterView]) -> StatusBlock:
    """Whatever is true of all who live is said once."""
    stem = without_number(members[0].name)
    living = [each for each in members if not each.dead]
    words = [list(_member_words(each)) for each in living]
    shared = [it for it in words[0] if all(it in each for each in words)] if words else []
    up = f"{sum(not each.down for each in living)} of {len(members)} up"
    health = [each for each in members[0].status.gauges if not each.of_fatigue]
    boxes = [("The boxes", ", ".join(it.steps).lower()) for it in health if it.steps]
    remarks = [it for each in living for it in _effects(each)]
    return StatusBlock(
        name=f"{stem} × {len(members)}",
        state=" · ".join((up, *members[0].status.tags, *shared)),
        rows=[_row(each, stem, shared) for each in members],
        remarks=[*dict.fromkeys(remarks), *boxes],
    )


def _row(member: CharacterView, stem: str, shared: Sequence[str]) -> SquadRow:
    health = [] if member.dead else [it for it in member.status.gauges if not it.of_fatigue]
    return SquadRow(
        member.name.removeprefix(stem).strip(),
        [replace(gauge_track(each), steps=()) for each in health],
        " · ".join(each for each in _member_words(member) if member.dead or each not in shared),
        member.down and not member.dead,
    )


def _member_words(member: CharacterView) -> Iterator[str]:
    yield from (each.text for each in member.badges)
    if member.is_hidden:
        yield "Hidden (secret)"
    if member.dead:
        return
    for gauge in member.status.gauges:
        if gauge.of_fatigue and not gauge.is_untouched:
            yield f"{gauge.label} {gauge_track(gauge).value.lower()}"
    if member.penalty:
        yield member.penalty
    tallies = (tally_track(each) for each in member.status.tallies if each.ticked)
    yield from (f"{each.label} {each.value}" for each in tallies)
    yield from member.counters
