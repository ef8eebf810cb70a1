"""Warns of the risk of moving the clock while someone is in danger."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.rules.engine import (
    Wait,
    apply,
    dice_seed,
    is_harmed_every_round,
    names_of,
    out_of_play,
    parse_effect,
    schedule_of,
)
from tracker.rules.model import MINUTE, ROUND, Character, World, full_duration, pass_chance
from tracker.rules.queries.party.summary import countdowns
from tracker.rules.spec import ReadContext
from tracker.rules.text import join_words, percent

_EVENTS_FOR_AN_ESTIMATE = 4_000
_LONGEST_ESTIMATE = 5 * MINUTE
_MAX_WARNINGS = 3
_STREAM = 1 << 33


def in_peril(world: World) -> Iterator[tuple[Character, list[str]]]:
    """Yield each PC who may be harmed every round, with a description of each danger."""
    for character in world.characters:
        if character.role == "pc" and not out_of_play(character):
            dues = schedule_of(ReadContext(world, character), character)
            if perils := [
                event.peril for _, every, event in dues if event.peril and every <= ROUND
            ]:
                yield character, list(dict.fromkeys(perils))


def risks(world: World, seconds: int) -> list[str]:
    """Return warnings like `Kael has the condition blood loss: 72% chance to die in 1 minute.`"""
    endangered = list(in_peril(world)) if seconds > ROUND else []
    warnings = [
        f"{character.name} {join_words(perils)}: {_risk(world, character, seconds, len(perils))}."
        for character, perils in endangered[:_MAX_WARNINGS]
    ]
    if others := [character for character, _ in endangered[_MAX_WARNINGS:]]:
        warnings.append(f"It is the same or worse each round for {names_of(others)}.")
    return warnings


def death_warning(world: World, seconds: int) -> str:
    """Name whoever has something due in the next `seconds` that could kill them, if anyone has."""
    doomed = [
        character
        for character in world.characters
        if any(it.danger and it.left <= seconds for it in countdowns(world, character))
        or (seconds > ROUND and not out_of_play(character) and is_harmed_every_round(character))
    ]
    return f"{names_of(doomed)} could die in that time." if doomed else ""


def _risk(world: World, character: Character, seconds: int, peril_count: int) -> str:
    if peril_count == 1 and (death_chance := _chance_to_die(world, character, seconds)) is not None:
        return f"{percent(death_chance)} chance to die in {full_duration(seconds)}"
    seconds = min(seconds, _LONGEST_ESTIMATE)
    solo_world = replace(world, characters=(character,), timers=(), agenda=(), alarms=(), counter=0)
    runs = min(
        400, _EVENTS_FOR_AN_ESTIMATE * ROUND // seconds // max(1, len(character.effects)) + 1
    )
    # Use separate seeds, so that the estimate does not reveal the campaign's next rolls.
    copies = (replace(solo_world, seed=dice_seed(run, _STREAM)) for run in range(runs))
    final_sheets = [
        apply(each, Wait(seconds), unattended=True).world.characters[0] for each in copies
    ]
    for outcome, share in (
        ("die", sum(each.dead for each in final_sheets) / runs),
        ("pass out", sum(each.state != character.state == "awake" for each in final_sheets) / runs),
    ):
        if share:
            rounded = max(5, 5 * round(share * 20))
            return f"about {rounded}% chance to {outcome} in {full_duration(seconds)}"
    return f"it strikes every round for {full_duration(seconds)}"


def _chance_to_die(world: World, character: Character, seconds: int) -> float | None:
    """Return the exact chance of death if the only danger is a test that kills on a failure.

    In any other case, return None.
    """
    context, survival_chance = ReadContext(world, character), 1.0
    round_effects = [each for each in character.effects if each.every and each.every <= ROUND]
    for effect in round_effects:
        parsed = parse_effect(character.system, effect.parts)
        lines = [(part, line.verb) for part, each in parsed.lines.items() for line in each]
        if (
            lines != [("fail", "kill")]
            or not parsed.every
            or parsed.test_obstacle(context, character)
        ):
            return None
        until = min(context.now + seconds, effect.ends or context.now + seconds)
        tests = (until - effect.since) // parsed.every - effect.intervals
        chance = pass_chance(parsed.test_roll(context, character, effect.name))
        # However small the chance of survival is, death must not be shown as certain.
        survival_chance *= max(chance**tests, 1e-4 if chance else 0)
    return 1 - survival_chance if round_effects else None
