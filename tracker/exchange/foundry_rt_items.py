"""A Rogue Trader actor's talents, traits, skills and armour."""

import json
import re
from typing import Any

from tracker.exchange import notation_rt
from tracker.exchange.foundry_actor import Actor, Branch, Item, branch, inner, number
from tracker.exchange.notation_rt import SCORE, Unnatural, score_of
from tracker.rules.systems.rogue_trader.tables import PLACES, SKILLS
from tracker.rules.text.refusal import Refused, quoted
from tracker.rules.text.words import capitalized, keyword

_RANK_KEYS = ("rating", "level", "rank", "ranks")
_ADVANCE_WORDS = {
    "known": 0,
    "trained": 0,
    "experienced": 10,
    "expert": 10,
    "mastered": 20,
    "veteran": 20,
}


def read_items(actor: Actor, toughness: Any, *, steps: bool) -> None:
    """With `steps`, a skill's advance of 0 is untrained, and else it is known."""
    listed_as_text = (actor.root.get(key) for key in ("talents", "traits"))
    items = [*actor.items, *(Item(it, "", {}, []) for it in listed_as_text if isinstance(it, str))]
    ranks = (
        int(found["rank"] or _rank(item) or 1)
        for item in items
        if (found := notation_rt.SOUND_CONSTITUTION.search(item.name))
    )
    actor.reading.give(sound_constitution=sum(ranks))
    words = " ".join(
        (*(item.name for item in actor.items), json.dumps(actor.root, ensure_ascii=False))
    )
    _give_bonus(actor, items, toughness, words)
    _give_skills(actor, steps)
    _give_armour(actor)
    notation_rt.name_what_is_not_applied(actor.reading, words)


def _rank(item: Item) -> int:
    rank = inner(inner(item.root, *_RANK_KEYS), "value")
    return int(str(rank)) if str(rank).isdecimal() and len(str(rank)) < 3 else 0


def _give_bonus(actor: Actor, items: list[Item], toughness: Any, words: str) -> None:
    claims: list[Unnatural | None] = []
    if isinstance(toughness, dict):
        plus = number(inner(toughness.get("unnatural"), "base", "value"), "toughness.unnatural")
        times = number(toughness.get("bonusMultiplier"), "toughness.bonusMultiplier")
        claims += [Unnatural(max(1, times), max(0, plus))] if plus > 0 or times > 1 else []
    elif found := SCORE.fullmatch(str(toughness).strip()):
        claims.append(score_of(found)[1])
    traits = [(item, found) for item in items if (found := notation_rt.UNNATURAL.search(item.name))]
    for item, found in traits[:1]:
        rated = Unnatural(plus=_rank(item)) if _rank(item) else None
        claims.insert(0, notation_rt.unnatural_trait(found) or rated)
    notation_rt.give_bonus(actor.reading, *claims, named=bool(traits))
    if not (traits or any(claims)) and notation_rt.UNNATURAL.search(words):
        actor.reading.pass_over("Unnatural Toughness is only in the notes, and is not counted in.")


def _give_skills(actor: Actor, steps: bool) -> None:
    if isinstance(text := actor.root.get("skills"), str):
        notation_rt.give_skills(actor.reading, text)
    for skill in SKILLS:
        stored = branch(actor.root, "skills", skill)
        item = next((it for it in actor.items if keyword(it.name).split("-")[0] == skill), None)
        if item and "+" in item.name:
            notation_rt.give_skills(actor.reading, item.name)
        elif item or stored:
            found = item.root if item else stored
            on = inner(found, "linkedCharacteristic", "characteristic", "characteristics")
            try:
                plus = _training(found, steps=steps or bool(item))
            except Refused:
                actor.reading.pass_over(f"The training in {capitalized(skill)} cannot be read.")
                continue
            if plus is not None:
                notation_rt.give_skill(actor.reading, skill, str(on).strip("['"), plus)


def _training(skill: Branch, *, steps: bool) -> int | None:
    """What it adds to its characteristic; None if it is untrained."""
    advance = inner(skill, "advancement", "advances", "advance", "rank", "training")
    if advance is None:
        if not {"trained", "plus10", "plus20"} & skill.keys():
            raise Refused("It has no advance.")
        ticked = (
            plus for key, plus in (("plus20", 20), ("plus10", 10), ("trained", 0)) if skill.get(key)
        )
        return next(ticked, None)
    if str(advance).casefold() in (*_ADVANCE_WORDS, "untrained", "basic", "none"):
        return _ADVANCE_WORDS.get(str(advance).casefold())
    if (count := number(advance, "advance")) < 0 or (steps and not count):
        return None
    return count if count % 10 == 0 else (count - 1) * 10


def _give_armour(actor: Actor) -> None:
    stored = inner(actor.root, "armour", "armor") or inner(
        branch(actor.root, "resources"), "armour", "armor"
    )
    own = _points(actor, stored) if stored else None
    if stored and own is None:
        actor.reading.pass_over("Its armour is in a shape that Winded does not know.")
    pieces, added = [own] if own else [], list[dict[str, int]]()
    for item in actor.armour():
        inside = inner(item.root, "part", "armourPoints", "locations", "protection", "ap", "armour")
        points = _points(actor, inside) if isinstance(inside, dict) else None
        if points := points or _points(actor, item.root) or _covering(item):
            (added if item.root.get("isAdditive") else pieces).append(points)
        else:
            actor.reading.pass_over(f"The armour {quoted(item.name)} cannot be read.")
    if pieces or added:
        total = {
            place: max((it[place] for it in pieces), default=0) + sum(it[place] for it in added)
            for place in PLACES
        }
        actor.reading.give(**notation_rt.armour_fields(total))


def _covering(item: Item) -> dict[str, int] | None:
    """One number, and the places as a list or as text."""
    points = inner(item.root, "armourPoints", "ap", "armour", "armor", "points")
    places = inner(item.root, "locations", "coverage", "covers") or "all"
    return notation_rt.armour_points(f"{places} {points}") if str(points).isdecimal() else None


def _points(actor: Actor, stored: object) -> dict[str, int] | None:
    if not isinstance(stored, dict):
        return notation_rt.armour_points(str(stored)[:500])
    sides = {
        place: {
            number(inner(value, "value", "ap", "base"), f"armour.{key}")
            for key, value in stored.items()
            if re.fullmatch(rf"(?i)(left|right|[lr])?[-_ ]?{place.removesuffix('s')}s?", key)
        }
        for place in PLACES
    }
    if not any(sides.values()):
        bare = inner(stored, "all", "value")
        return None if bare is None else notation_rt.armour_points(str(bare)[:500])
    for place, points in sides.items():
        if len(points) > 1:
            actor.reading.assume(
                f"The {place} differ in armour, and have the lesser.", f"armour-{place}"
            )
    return {place: max(0, min(points, default=0)) for place, points in sides.items()}
