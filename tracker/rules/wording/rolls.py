"""Describes rolls and their results in words."""

from tracker.rules.model import ActionStep, AgendaStep, Fact, Purpose, Roll, RollRecord, Term, fact
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import capitalized
from tracker.rules.wording.phrases import say


def describe_term(term: Term) -> str:
    """Return what a modifier is for, like `heavy fatigue`."""
    return say(fact("term", cause=term.cause))


def describe_target(roll: Roll) -> str:
    """Return what the roll needs, like `25 or less` or `11 or more (Moderate)`."""
    return say(_target(roll))


def describe_sum(roll: Roll) -> str:
    """Return the sum behind a roll, and what the roll needs if it has a target."""
    return say(fact("roll-asked", working=roll.working, needed=_target(roll)))


def describe_parts(roll: Roll) -> list[str]:
    """Return what a roll starts from and each modifier, like `Dodge 39` and `−10 fatigued`."""
    terms = [say(each.in_a_sum(not roll.dice.die_code)) for each in roll.terms]
    return [say(roll.basis), *terms] if roll.basis else terms


def sum_in_brief(roll: Roll, *more: str) -> str:
    """Return how a roll is made up, for a prompt that already shows its dice."""
    dice, parts = roll.dice, describe_parts(roll)
    parts = [] if parts == [str(dice)] else parts
    if dice.drops_lowest:
        parts.append(say(fact("drops-lowest", count=dice.count + 1, sides=dice.sides)))
    return " · ".join(filter(None, (*parts, *more)))


def is_a_plain_test(roll: Roll) -> bool:
    """Return whether the roll's only reason is that the GM called for a test of its trait."""
    return bool(roll.trait) and roll.reason.kind.endswith((".test", ".check"))


def describe_reason(roll: Roll, system: str) -> str:
    """Return what a roll is for. A plain test is named after what it tests."""
    if is_a_plain_test(roll) and (traits := SYSTEMS[system].traits):
        return f"{traits.label(roll.trait)} {say(roll.reason).lower()}"
    return capitalized(say(roll.reason))


def describe_difficulty(roll: Roll) -> str:
    """Return what the roll's target stands for, like `Moderate`, if it stands for anything."""
    return say(fact("difficulty-name", difficulty=roll.difficulty)) if roll.difficulty else ""


def describe_need(roll: Roll) -> str:
    """Return what the roll needs, without the name of its difficulty: `11 or more`."""
    return say(_target(roll, with_difficulty=False)) if roll.target is not None else ""


def describe_roll(roll: Roll, total: int, *, from_phone: bool = False) -> str:
    """Return a sentence with a roll's reason, its sum, its total and how well it went."""
    degrees = roll.degree and abs(total - (roll.target or 0)) // roll.degree
    margin = None
    if degrees and total < (roll.fails_from or total + 1):
        margin = fact("by-success" if roll.passes(total) else "by-failure", degrees=degrees)
    return say(
        fact(
            "roll-made",
            reason=roll.reason,
            working=roll.working,
            total=total,
            phone=from_phone,
            needed=_target(roll),
            margin=margin,
        )
    )


def describe_result(record: RollRecord) -> str:
    """Return how a roll went, like `rolled 81, needed 25 or less: failed`."""
    result, needed = record.result, _target(record.roll, with_difficulty=False)
    dice = fact(
        "dice-result",
        total=result.total,
        wild=result.wild,
        points=result.points,
        phone=result.from_phone,
    )
    if needed is None:
        return say(dice)
    return say(fact("roll-passed" if record.passed else "roll-failed", dice=dice, needed=needed))


def describe_with_dice(record: RollRecord) -> str:
    """Return a roll with its dice as they fell, like `Damage 14 (1d10+5: 9)`."""
    roll, result = record.roll, record.result
    faces, dropped = (tuple(map(str, each)) for each in (result.faces, result.dropped))
    fell = fact(
        "dice-fell", dice=str(roll.dice), faces=faces, dropped=dropped, repeats=result.repeats
    )
    return say(
        fact(
            "roll-with-dice",
            reason=roll_name(roll),
            total=result.total,
            dice=None if roll.dice.sides == 100 else fell,
            points=result.points,
            phone=result.from_phone,
            needed=_target(roll, with_difficulty=False),
        )
    )


def roll_name(roll: Roll) -> str:
    """Return what a roll is for, without whom it is against."""
    if roll.purpose in (Purpose.WEAPON, Purpose.DAMAGE):
        return say(fact("damage-roll"))
    return say(fact("attack") if roll.reason.kind == "attack-roll" else roll.reason)


def roll_title(roll: Roll, name: str) -> str:
    """Return a heading for this character's roll. Their damage is rolled by someone else."""
    kind = "damage-title" if roll.reason.kind == "damage-roll" else "roll-title"
    return say(fact(kind, name=name, reason=roll.reason))


def with_hit_number(title: str, roll: Roll, step: AgendaStep) -> str:
    """Return a damage roll's heading with words like `hit 2 of 4`, if the hits are several."""
    attack = step.attack if isinstance(step, ActionStep) else None
    if not (attack and roll.purpose == Purpose.WEAPON and len(attack.places) > 1):
        return title
    return say(fact("which-hit", title=title, number=attack.number + 1, count=len(attack.places)))


def _target(roll: Roll, *, with_difficulty: bool = True) -> Fact | None:
    if roll.target is None:
        return None
    difficulty = roll.difficulty if with_difficulty else ""
    return fact("at-most" if roll.under else "at-least", target=roll.target, difficulty=difficulty)
