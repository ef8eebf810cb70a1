"""Chooses the few words that a roster row has room for."""

from typing import NamedTuple

from tracker.rules.model import Character, countdown
from tracker.rules.queries import CharacterSummary, GroupSummary, badges, doing_now
from tracker.rules.spec import Gauge
from tracker.rules.text import capitalized, count_with_noun
from ui.models.rows import Row

_DOING = {
    "working": ("warn", "pickaxe"),
    "resting": ("accent", "bed"),
    "sleeping": ("accent", "moon"),
}


class StateWords(NamedTuple):
    """One item of the line under a name."""

    text: str
    colour: str = "muted"
    icon: str = ""
    time: str = ""
    goal: str = ""
    """What the time leads to. It is the first thing to go when room is short."""
    is_filler: bool = False
    """Whether it only says what kind of character this is, and so need not be shown."""


def phrases_of(shown: CharacterSummary) -> list[StateWords]:
    """Return what a character is suffering and doing, the gravest first."""
    character, gauge = shown.character, shown.gauge(of_fatigue=False)
    found = badges(shown, with_doing=False)
    if gauge and gauge.below_zero and gauge.value < 0:  # The gauge says this already.
        found = [it for it in found if not it.text.startswith(gauge_labels(gauge)[0])]
    phrases = [StateWords(it.text, it.tone) for it in found]
    if doing := doing_now(shown):
        graver = ("bad", "warn") if shown.in_a_fight else ("bad",)
        place = sum(each.colour in graver for each in phrases)
        due = doing.countdown
        time, goal = (
            (countdown(due.left, shown.in_a_fight), due.goal) if due and due.left else ("", "")
        )
        phrases.insert(place, StateWords(doing.label, *_DOING[doing.kind], time, goal))
    if phrases or character.dead:
        return phrases
    return [StateWords(capitalized(each), is_filler=True) for each in shown.status.tags]


def phrases_of_group(row: Row, group: GroupSummary, members: list[Character]) -> list[StateWords]:
    if row.kind == "encounter":
        noun = "foe" if all(each.role == "foe" for each in members) else "character"
        return [StateWords(f"{count_with_noun(len(members), noun)}, waiting")]
    if row.kind == "aside":
        return [StateWords("Out of play")]
    return [StateWords(each.text, each.tone) for each in group.badges]


def gauge_labels(gauge: Gauge, expected: int | None = None) -> list[str]:
    """Return the ways to say where a gauge stands, from the usual one to the shortest."""
    value, top = gauge.value, gauge.top
    if gauge.is_pool and expected is not None and expected != value:
        if gauge.below_zero and expected < 0:
            then = f"{-expected:,} {gauge.below_zero}"
            return [f"would be {then}", f"→ {then}?", f"→ {_number(expected)}?"]
        now, then = gauge.amount(value), gauge.amount(expected)
        return [f"{now} left, would be {then}", f"would be {then}", f"→ {then}?"]
    if gauge.is_pool and value < 0:
        words = gauge.below_zero
        return [f"{-value:,} {words}" if words else f"{_number(value)} of {top:,}", _number(value)]
    if gauge.is_pool:
        return [f"{value:,} left", f"{value:,}"]
    if gauge.steps or value > top:
        return [gauge.text, *gauge.steps[value - 1 : value]]
    return ["Fresh" if gauge.of_fatigue and not value else f"{value} of {top}"]


def _number(value: int) -> str:
    return f"{value:,}".replace("-", "−")
