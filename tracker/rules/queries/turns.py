"""This module describes the state of a fight for display."""

from collections.abc import Mapping

from tracker.rules.engine.eligibility import out_of_play
from tracker.rules.model.character import Character
from tracker.rules.model.commands import Ids
from tracker.rules.model.fight import Fight
from tracker.rules.model.world import World
from tracker.rules.queries.summary import CharacterSummary
from tracker.rules.spec.names import short_name
from tracker.rules.text.words import unhyphenated


def hindrances(summary: CharacterSummary) -> list[str]:
    """Return what a character may not do on their turn, and other reminders for that turn."""
    if summary.down:
        return [f"{summary.character.state}, and cannot act"]
    notes = (
        f"{unhyphenated(each.first.name)}: {note[0].lower()}{note[1:].rstrip('.')}"
        for each in summary.effects
        if (note := each.first.parts.get("note"))
    )
    penalty = [f"{summary.penalty} to all tests"] if summary.penalty else []
    return [*notes, *summary.status.forbidden, *penalty]


def latecomers(world: World) -> list[Character]:
    """Return the characters who could join the fight but are not in it."""
    fighter_ids = set(world.fight.ids if world.fight else ())
    return [
        character
        for character in world.characters
        if not (character.id in fighter_ids or out_of_play(character) or character.is_vehicle)
    ]


def sleeping_fighters(world: World) -> Ids:
    fighter_ids = set(world.fight.ids if world.fight else ())
    return tuple(
        each.id
        for each in world.characters
        if each.id in fighter_ids and each.activity == "sleeping" and not out_of_play(each)
    )


def fallen_foes(world: World) -> Ids:
    """Return the ids of the foes in play who are dead, unconscious or disabled."""
    foes = (each for each in world.characters if each.role == "foe" and not each.is_set_aside)
    return tuple(each.id for each in foes if each.state != "awake")


def turn_words(fight: Fight, elapsed: int, names: Mapping[int, str]) -> str:
    """Return a heading like `Round 4 · Kael's turn`. Only those in `names` are named."""
    if not fight.round:
        return "Rolling initiative"
    round_words = f"Round {fight.round_at(elapsed)}"
    if fight.turn is None:
        return f"{round_words} · nobody can act"
    if fight.turn not in names:
        return round_words
    return f"{round_words} · {short_name(names[fight.turn], 18)}'s turn"
