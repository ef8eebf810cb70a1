"""The few words in which a card asks for a roll."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.results import reminder_lines, short_names
from tracker.rules.model import NOBODY, Fact, Roll, World, pass_chance
from tracker.rules.queries import awaited_odds, reaction_advice, reminders_of_rolls
from tracker.rules.text import capitalized, count_with_noun, join_words, percent, shortened
from tracker.rules.wording import (
    describe_difficulty,
    describe_need,
    describe_reason,
    entries_text,
    is_a_plain_test,
    roll_title,
    say,
    sum_in_brief,
    with_hit_number,
)

_MOST_REMINDERS, _LONGEST_REMINDER = 4, 200


class RollWords(NamedTuple):
    title: str = ""
    sum: str = ""
    need: str = ""
    """The dice and the target."""
    advice: str = ""
    warning: str = ""
    so_far: str = ""
    reminders: str = ""


def roller_name(world: World, roll: Roll) -> str:
    if roll.character_id == NOBODY:
        return world.roller
    name = world.character(roll.character_id).name
    return short_names(world).get(name, name)


def dice_and_need(roll: Roll) -> str:
    """Return words like `3D, 11 or more`. The dice of a percentile test go without saying."""
    dice = "" if roll.under and roll.dice.sides == 100 else str(roll.dice)
    return ", ".join(filter(None, (dice, describe_need(roll))))


def _with_short_targets(world: World, roll: Roll) -> Roll:
    names, values = short_names(world), dict(roll.reason.values)
    if isinstance(target := values.get("target"), str):
        values["target"] = names.get(target, target)
    if isinstance(targets := values.get("targets"), tuple):
        values["targets"] = tuple(
            names.get(it, it) if isinstance(it, str) else it for it in targets
        )
    return replace(roll, reason=Fact(roll.reason.kind, values))


def _reason_of(world: World, roll: Roll) -> str:
    is_the_gms = roll.character_id == NOBODY
    return describe_reason(roll, "" if is_the_gms else world.character(roll.character_id).system)


def words_for_one(world: World) -> RollWords:
    assert world.pending is not None
    roll = _with_short_targets(world, world.pending.roll)
    name, need = roller_name(world, roll), describe_need(roll)
    title = f"{name}, {say(roll.reason).lower()}?" if roll.optional else roll_title(roll, name)
    if is_a_plain_test(roll):
        title = f"{name} · {_reason_of(world, roll)}"
    advice = reaction_advice(world)
    chance = f"{percent(pass_chance(roll))} chance of success" if need and not advice else ""
    told = say(advice.fact) if advice else "" if need else capitalized(awaited_odds(world))
    is_warning = bool(advice and advice.is_warning)
    so_far = entries_text(world.pending.so_far)
    return RollWords(
        with_hit_number(title, roll, world.agenda[0]),
        sum_in_brief(roll, describe_difficulty(roll), chance),
        dice_and_need(roll) if need else f"Roll {roll.dice}",
        "" if is_warning else told,
        told if is_warning else "",
        so_far.strip(),
        _reminders(world, [world.pending.roll], roll.character_id),
    )


def words_for_a_group(world: World, rolls: list[Roll]) -> RollWords:
    reasons = list(dict.fromkeys(_reason_of(world, each) for each in rolls))
    title = join_words(reasons, most=3) + ("?" if rolls[0].optional else "")
    return RollWords(title, reminders=_reminders(world, rolls))


def _reminders(world: World, rolls: list[Roll], plain_for: int = NOBODY) -> str:
    lines = reminder_lines(world, reminders_of_rolls(world, rolls), plain_for)
    shown = [shortened(each, _LONGEST_REMINDER) for each in lines[:_MOST_REMINDERS]]
    more = len(lines) - len(shown)
    return "\n".join(
        (*shown, *([f"And {count_with_noun(more, 'more reminder')}."] if more else []))
    )
