"""What a move of the clock risks for PCs on whom something strikes each round."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.rules.engine.agenda import apply, dice_seed
from tracker.rules.engine.effects.parsing import parse_effect
from tracker.rules.engine.effects.running import schedule_of
from tracker.rules.engine.eligibility import names_of, out_of_play
from tracker.rules.model.character import Character
from tracker.rules.model.commands import Wait
from tracker.rules.model.gametime import MINUTE, ROUND, full_duration
from tracker.rules.model.odds import pass_chance
from tracker.rules.model.world import World
from tracker.rules.spec.context import ReadContext
from tracker.rules.text.words import listed, percent

_EVENTS_FOR_AN_ESTIMATE = 4_000
_LONGEST_ESTIMATE = 5 * MINUTE
_MOST_TOLD = 3
_STREAM = 1 << 33


def in_peril(world: World) -> Iterator[tuple[Character, list[str]]]:
    """Each such PC, with what ails them."""
    for character in world.characters:
        if character.role == "pc" and not out_of_play(character):
            dues = schedule_of(ReadContext(world, character), character)
            if perils := [
                event.peril for _, every, event in dues if event.peril and every <= ROUND
            ]:
                yield character, list(dict.fromkeys(perils))


def risks(world: World, seconds: int) -> list[str]:
    """`Kael has the condition blood loss: 72% to die in 1 minute.`"""
    endangered = list(in_peril(world)) if seconds > ROUND else []
    told = [
        f"{character.name} {listed(perils)}: {_risk(world, character, seconds, len(perils))}."
        for character, perils in endangered[:_MOST_TOLD]
    ]
    if others := [character for character, _ in endangered[_MOST_TOLD:]]:
        told.append(f"It is the same or worse each round for {names_of(others)}.")
    return told


def _risk(world: World, character: Character, seconds: int, perils: int) -> str:
    if perils == 1 and (dying := _chance_to_die(world, character, seconds)) is not None:
        return f"{percent(dying)} to die in {full_duration(seconds)}"
    seconds = min(seconds, _LONGEST_ESTIMATE)
    alone = replace(world, characters=(character,), timers=(), agenda=(), alarms=(), counter=0)
    runs = min(
        400, _EVENTS_FOR_AN_ESTIMATE * ROUND // seconds // max(1, len(character.effects)) + 1
    )
    # Never the campaign's own dice, which it would give away.
    copies = (replace(alone, seed=dice_seed(run, _STREAM)) for run in range(runs))
    ends = [apply(each, Wait(seconds), unattended=True).world.characters[0] for each in copies]
    for outcome, share in (
        ("die", sum(each.dead for each in ends) / runs),
        ("pass out", sum(each.state != character.state == "awake" for each in ends) / runs),
    ):
        if share:
            return (
                f"about {max(5, 5 * round(share * 20))}% to {outcome} in {full_duration(seconds)}"
            )
    return f"it strikes every round for {full_duration(seconds)}"


def _chance_to_die(world: World, character: Character, seconds: int) -> float | None:
    """Exactly, where all that happens is a test whose failure kills."""
    context, surviving = ReadContext(world, character), 1.0
    ticking = [each for each in character.effects if each.every and each.every <= ROUND]
    for effect in ticking:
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
        passing = pass_chance(parsed.test_roll(context, character, effect.name))
        # However long the odds, they must not round to a certainty.
        surviving *= max(passing**tests, 1e-4 if passing else 0)
    return 1 - surviving if ticking else None
