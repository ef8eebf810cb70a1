"""A trip's odds as the window shows them: a sentence, and how each traveller stands day by day."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from tracker.forecast.tally import ENDINGS, Forecast
from tracker.rules.model import DAY, HOUR, MINUTE, ROUND, Character, World
from tracker.rules.spec import squad_key
from tracker.rules.text import capitalized, join_words, ordinal, percent, plural

_MOST_ROWS, _MOST_COLUMNS = 10, 14
_WORTH_NAMING = 0.05
_UNITS = (("Day", DAY), ("Hour", HOUR), ("Minute", MINUTE), ("Round", ROUND))


class Course(NamedTuple):
    """How the travellers stand as the time passes."""

    unit: str
    times: list[str]
    rows: list[tuple[str, list[list[float]]]]
    """A character or a squad, with the share of each ending at each of the times."""
    states: tuple[str, ...]
    """What the first three endings are called in the travellers' game."""


def _a_chance(share: float) -> str:
    amount = percent(share)
    article = "an" if amount.startswith(("8", "11%", "18%", "under", "over")) else "a"
    return f"{article} {amount} chance"


def trip_verdict(odds: Forecast, world: World) -> tuple[str, str]:
    """Return the gravest thing that may happen, and then what runs out and what else to know."""
    notes = [
        *(_shortage(world, f"The {it}", *odds.shortage(it)) for it in odds.short_stores),
        *(_shortage(world, capitalized(name), *it) for name, it in odds.empty_counters().items()),
    ][:4]
    drops = odds.first_drops.total() / odds.runs
    if odds.fights.played:
        headline = odds.fights.verdict(odds.runs)
        notes.insert(0, odds.fight_headline().removeprefix(headline).strip())
    elif deaths := _deaths_that_matter(odds, world):
        ((key, count),) = deaths.most_common(1)
        name, share = odds.names.get(key, "Someone"), count / odds.runs
        headline = f"{name} has {_a_chance(share)} of dying." if share < 1 else f"{name} dies."
        if odds.deaths > count and deaths == odds.deaths_by_character:
            notes.insert(0, f"There is {_a_chance(odds.deaths / odds.runs)} that someone dies.")
    else:
        headline = _likeliest_end(odds, world.characters)
        if drops:
            risk = f"there is {_a_chance(drops)} that a PC" if drops < 1 else "a PC"
            headline = f"Everyone lives, but {risk} collapses."
        if (drops or notes) and not odds.deaths:
            notes.append(f"Nobody died in {odds.runs:,} run{'s' if odds.runs > 1 else ''}.")
    return headline, " ".join(notes)


def _deaths_that_matter(odds: Forecast, world: World) -> Counter[int]:
    """Leave out the foes, such as one who is left burning, unless there are only foes."""
    foe_ids = {each.id for each in world.characters if each.role == "foe"}
    if len(foe_ids) == len(world.characters):
        return odds.deaths_by_character
    return Counter({key: it for key, it in odds.deaths_by_character.items() if key not in foe_ids})


def day_of_plan(at: int, start: int) -> int:
    """Return which day of a plan a moment is in, counted from 1 as the chart's days are."""
    return max(0, at - start - 1) // DAY + 1


def _shortage(world: World, name: str, share: float, at: int | None) -> str:
    when = f"the {ordinal(day_of_plan(at or 0, world.elapsed))} day"
    if share > 0.99:
        return f"{name} runs out on {when}."
    return f"{name} has {_a_chance(share)} of running out, around {when}."


def _likeliest_end(odds: Forecast, characters: Sequence[Character]) -> str:
    charted = [key for _, ids in _rows(odds, characters) for key in ids] or list(odds.shown_names)
    usual = {key: middle_ending(odds.shares(key)) for key in charted}
    if not (worst := max(usual.values(), default=0)):
        return _likeliest_to_tire(odds, charted)
    ids = [key for key, ending in usual.items() if ending == worst]
    who = join_words([odds.names[key] for key in ids])
    subject = f"{who} {'is' if len(ids) == 1 else 'are'}"
    if len(ids) > 2:
        subject = "Everyone is" if len(ids) == len(usual) else f"{len(ids)} of {len(usual)} are"
    return f"{subject} likely to end {odds.ending_name(ENDINGS[worst], ids)}."


def _likeliest_to_tire(odds: Forecast, ids: Sequence[int]) -> str:
    """Give the highest chance of not ending fresh, when everyone usually does end fresh."""
    tired = odds.ending_name(ENDINGS[1], ids)
    share, name = max(
        ((sum(odds.shares(key)[1:]), odds.names[key]) for key in ids),
        key=lambda each: each[0],
        default=(0.0, ""),
    )
    if share < _WORTH_NAMING:
        return f"Nobody is likely to end {tired}."
    return f"{name} has {_a_chance(share)} of ending {tired}."


def middle_ending(shares: Sequence[float]) -> int:
    """Return the place in ENDINGS of the median ending."""
    return next((place for place, total in enumerate(accumulate(shares)) if total >= 0.5), 0)


def trip_course(odds: Forecast, world: World, short_names: Mapping[str, str]) -> Course:
    rows = [
        (short_names.get(name, name), odds.shares_over_time(ids))
        for name, ids in _rows(odds, world.characters)
    ]
    # The first sample is the start. The last is the end, which the one before may show already.
    last = max((len(samples) for _, samples in rows), default=1) - 1
    ends_between = last < 2 or any(it[-1] != it[-2] for _, it in rows)
    last -= not ends_between
    stride = -(-last // _MOST_COLUMNS) or 1
    places = [*range(stride, last, stride), last]
    unit, seconds = next((it for it in _UNITS if odds.step >= it[1]), _UNITS[-1])
    times = [str(place * odds.step // seconds) for place in places]
    if ends_between:
        times[-1] = "End"
    hurt, spent = (odds.ending_name(each, odds.shown_names) for each in ENDINGS[1:3])
    return Course(
        unit,
        times,
        [(name, [samples[place] for place in places]) for name, samples in rows],
        (ENDINGS[0], hurt, f"{spent} or worse"),
    )


def _is_a_sound_machine(odds: Forecast, character: Character) -> bool:
    """Return whether this is a droid or a vehicle, which cannot tire, and it comes to no harm."""
    return character.is_machine and odds.endings[character.id, ENDINGS[0]] == odds.runs


def _rows(odds: Forecast, characters: Sequence[Character]) -> list[tuple[str, list[int]]]:
    """Return a row for each ally or squad of allies, with one for all who do not fit."""
    shown, groups = odds.shown_names, dict[Hashable, list[Character]]()
    allies = [each for each in characters if each.id in shown and each.role != "foe"]
    for each in [it for it in allies if not _is_a_sound_machine(odds, it)] or allies:
        groups.setdefault(squad_key(each) or each.id, []).append(each)
    rows = [
        (f"{len(it)} {plural(it[0].squad)}" if it[1:] else it[0].name, [one.id for one in it])
        for it in groups.values()
    ]
    if len(rows) > _MOST_ROWS:
        others = [key for _, ids in rows[_MOST_ROWS - 1 :] for key in ids]
        rows[_MOST_ROWS - 1 :] = [(f"{len(others)} others", others)]
    return rows
