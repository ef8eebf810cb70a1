"""The fight, as it is shown."""

from collections.abc import Iterable

from tracker.rules.engine.transaction import out_of_play
from tracker.rules.model.rolls import NOBODY, Purpose, RollRecord
from tracker.rules.model.world import Character, World
from tracker.rules.queries.summary import CharacterSummary
from tracker.rules.spec.names import short_name
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.words import counted, format_number, unhyphenated


def turn_words(world: World) -> str:
    """`Round 4 · Kael's turn`."""
    if (fight := world.fight) is None:
        return ""
    if not fight.round:
        return "Rolling initiative"
    whose = (
        f"{short_name(world.character(fight.turn).name, 18)}'s turn"
        if fight.turn
        else "nobody can act"
    )
    return f"Round {fight.round_at(world.elapsed)} · {whose}"


def hindrances(shown: CharacterSummary) -> list[str]:
    """What someone may not do on their turn, and what else there is to remember then."""
    if shown.down:
        return [f"{shown.character.state}, and cannot act"]
    notes = (
        f"{unhyphenated(each.first.name)}: {note[0].lower()}{note[1:].rstrip('.')}"
        for each in shown.effects
        if (note := each.first.parts.get("note"))
    )
    penalty = [f"{shown.penalty} to all tests"] if shown.penalty else []
    return [*notes, *shown.status.forbidden, *penalty]


def latecomers(world: World) -> list[Character]:
    fighting = set(world.fight.ids if world.fight else ())
    return [
        character
        for character in world.characters
        if not (character.id in fighting or out_of_play(character) or character.is_vehicle)
    ]


def result_words(rolled: RollRecord) -> str:
    """`rolled 81, needed 25 or less: failed`."""
    wild = f" (Wild Die {rolled.wild})" if rolled.wild else ""
    points = f" with {counted(rolled.points, 'point')}" if rolled.points else ""
    told = f"rolled {rolled.total}{wild}{points}"
    if rolled.target is None:
        return told
    needed = f"{format_number(rolled.target)} or {'less' if rolled.under else 'more'}"
    return f"{told}, needed {needed}: {'passed' if rolled.passed else 'failed'}"


def still_to_act(world: World) -> list[str]:
    """The names of the living in the fight, from the next one round to the last."""
    ids, turn = (world.fight.ids, world.fight.turn) if world.fight else ([], None)
    at, roster = (
        ids.index(turn) if turn else -1,
        {character.id: character for character in world.characters},
    )
    following = (roster[key] for key in (*ids[at + 1 :], *ids[: max(0, at)]))
    return [character.name for character in following if not out_of_play(character)]


def wild_words(rolls: Iterable[RollRecord]) -> str:
    return "".join(f" Wild Die on {it.why.lower()}: {it.wild}." for it in rolls if it.wild)


def call_to_roll(world: World) -> str:
    """For the players: `Magos: roll Toughness, 45 or less`. It gives no secret effect away."""
    if world.pending is None or (roll := world.pending.roll).character_id == NOBODY:
        return ""
    character = world.character(roll.character_id)
    if character.role != "pc" or roll.purpose == Purpose.DAMAGE:
        return ""
    secrets = {unhyphenated(each.name) for each in character.effects if each.secret}
    hidden, rules = (
        any(cause in secrets for _, cause in roll.terms),
        SYSTEMS[character.system].traits,
    )
    what = rules.label(roll.trait) if rules and roll.trait else ""
    if roll.purpose in (Purpose.INITIATIVE, Purpose.RESISTANCE):
        what = "initiative" if roll.purpose == Purpose.INITIATIVE else "to resist"
    dice = "" if what and (hidden or (roll.under and roll.degree)) else str(roll.dice)
    return f"{character.name}: roll {', '.join(filter(None, (what, dice, '' if hidden else roll.needed)))}"
