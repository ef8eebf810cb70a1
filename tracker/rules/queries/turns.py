"""The fight, as it is shown."""

from collections.abc import Iterable

from tracker.rules.engine.transaction import out_of_play
from tracker.rules.model.rolls import NOBODY, Purpose, Rolled
from tracker.rules.model.world import Character, World
from tracker.rules.queries.summary import CharacterSummary
from tracker.rules.spec.names import short_name
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.words import counted, figure, spoken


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
        return [f"{shown.who.state}, and cannot act"]
    notes = (
        f"{spoken(each.first.name)}: {note[0].lower()}{note[1:].rstrip('.')}"
        for each in shown.effects
        if (note := each.first.parts.get("note"))
    )
    penalty = [f"{shown.penalty} to all tests"] if shown.penalty else []
    return [*notes, *shown.status.forbidden, *penalty]


def latecomers(world: World) -> list[Character]:
    fighting = set(world.fight.ids if world.fight else ())
    return [
        who
        for who in world.characters
        if not (who.id in fighting or out_of_play(who) or who.is_vehicle)
    ]


def result_words(rolled: Rolled) -> str:
    """`rolled 81, needed 25 or less: failed`."""
    wild = f" (Wild Die {rolled.wild})" if rolled.wild else ""
    points = f" with {counted(rolled.points, 'point')}" if rolled.points else ""
    told = f"rolled {rolled.total}{wild}{points}"
    if rolled.target is None:
        return told
    needed = f"{figure(rolled.target)} or {'less' if rolled.under else 'more'}"
    return f"{told}, needed {needed}: {'passed' if rolled.passed else 'failed'}"


def still_to_act(world: World) -> list[str]:
    """The names of the living in the fight, from the next one round to the last."""
    ids, turn = (world.fight.ids, world.fight.turn) if world.fight else ([], None)
    at, roster = ids.index(turn) if turn else -1, {who.id: who for who in world.characters}
    following = (roster[key] for key in (*ids[at + 1 :], *ids[: max(0, at)]))
    return [who.name for who in following if not out_of_play(who)]


def wild_words(rolls: Iterable[Rolled]) -> str:
    return "".join(f" Wild Die on {it.why.lower()}: {it.wild}." for it in rolls if it.wild)


def call_to_roll(world: World) -> str:
    """For the players: `Magos: roll Toughness, 45 or less`. It gives no secret effect away."""
    if world.pending is None or (roll := world.pending.roll).who == NOBODY:
        return ""
    who = world.character(roll.who)
    if who.role != "pc" or roll.purpose == Purpose.DAMAGE:
        return ""
    secrets = {spoken(each.name) for each in who.effects if each.secret}
    hidden, rules = any(cause in secrets for _, cause in roll.terms), SYSTEMS[who.system].traits
    what = rules.label(roll.trait) if rules and roll.trait else ""
    if roll.purpose in (Purpose.INITIATIVE, Purpose.RESISTANCE):
        what = "initiative" if roll.purpose == Purpose.INITIATIVE else "to resist"
    dice = "" if what and (hidden or (roll.under and roll.degree)) else str(roll.dice)
    return (
        f"{who.name}: roll {', '.join(filter(None, (what, dice, '' if hidden else roll.needed)))}"
    )
