"""Describes a roll as data: who makes it, what it is for, and what modifies it."""

from collections.abc import Hashable, Sequence
from enum import StrEnum

from msgspec import Struct

from tracker.rules.model.dice import Dice, RollResult
from tracker.rules.model.facts import Fact, fact
from tracker.rules.model.saved import Saved
from tracker.rules.text import signed


class Term(Saved, frozen=True, array_like=True):
    """A modifier in the sum of one roll."""

    amount: int
    key: str
    """Names its phrase in `[words.term]`. Format 3 and older saved the words themselves here."""
    secret: bool = False
    detail: str | int | Fact = ""
    """What the phrase needs, such as the name of an effect or a number of actions."""
    pips: int = 0
    """In a game of die codes, the pips that go with the amount's whole dice (H2)."""

    @property
    def cause(self) -> Fact | str:
        """What a phrase words as `{cause:@term}`."""
        return Fact(f"term.{self.key}", {"detail": self.detail}) if self.detail else self.key

    def in_a_sum(self, is_a_number: bool) -> Fact:
        if self.pips:
            return fact("pips-term", code=signed(self.amount, "D", self.pips), cause=self.cause)
        kind = "number-term" if is_a_number else "dice-term"
        return fact(kind, amount=self.amount, cause=self.cause)


PIPS_PER_DIE = 3


def sum_of_terms(terms: Sequence[Term]) -> tuple[int, int]:
    """Return the amount, rounded towards 0, and the pips that are left over (H2)."""
    total = sum([each.amount * PIPS_PER_DIE + each.pips for each in terms])
    whole = int(total / PIPS_PER_DIE)
    return whole, total - whole * PIPS_PER_DIE


GM_MODIFIER = "gm-modifier"
"""The key of the modifier that the GM gives for one roll."""
NAMED_EFFECT = "named-effect"
"""The key of the modifier of a condition or an ability. Its detail is the name."""


class Purpose(StrEnum):
    TEST = "test"
    """A test of a characteristic or skill that the GM calls for."""
    ENDURANCE = "endurance"
    """A test that a rule calls for, to resist fatigue, hunger, thirst or sickness."""
    RECOVERY = "recovery"
    COLLAPSE = "collapse"
    """A test to survive the worst level of fatigue."""
    DAMAGE = "damage"
    """Damage that the character takes, which the GM rolls."""
    WEAPON = "weapon"
    """Damage that the character deals with an attack of their own (B3)."""
    RESISTANCE = "resistance"
    DURATION = "duration"
    CHANCE = "chance"
    """A plain roll of dice, in which the character's abilities play no part."""
    COUNTER = "counter"
    """A change to a counter, which Winded always rolls itself."""
    DRAW = "draw"
    """A draw from one of the GM's tables."""
    LUCK = "luck"
    """A roll against an effect's flat percentage chance."""
    INITIATIVE = "initiative"
    HEALING = "healing"
    """A roll for natural healing, to which no penalty applies."""


EFFORTS = frozenset((Purpose.TEST, Purpose.ENDURANCE, Purpose.INITIATIVE))
ALL_TESTS = EFFORTS | {Purpose.RECOVERY, Purpose.COLLAPSE}
MODIFIED_BY_EFFECTS = EFFORTS | {Purpose.RECOVERY}
"""The purposes of the rolls that an effect's modifier applies to (E3)."""

NOBODY = 0
"""The character id of a roll that belongs to the GM, such as the length of a timer."""


class Modifier(Struct, frozen=True, gc=False):
    """A bonus or penalty that a character carries, with what it applies to."""

    amount: int
    key: str
    purposes: frozenset[Purpose] = ALL_TESTS
    traits: tuple[str, ...] = ()
    """The characteristics or skills that it is limited to. If empty, it applies to all."""
    secret: bool = False
    detail: str | int = ""


class Occasion(Saved, frozen=True, omit_defaults=True):
    """What a clause or a reminder can ask about a roll, besides its trait (G2 to G4)."""

    moments: tuple[str, ...] = ()
    """The kinds of roll that it is, such as `attack` and `melee`."""
    against: str = ""
    """What it is against. If that has several names, commas part them."""
    using: tuple[str, ...] = ()
    """The names whose optional clauses have been chosen."""


NO_OCCASION = Occasion()


class Roll(Saved, frozen=True, omit_defaults=True):
    """A roll that a rule calls for, with enough to explain it."""

    character_id: int
    purpose: Purpose
    reason: Fact
    """Why it is rolled. Each rule that rolls has its own kind of reason."""
    dice: Dice
    target: int | None = None
    under: bool = False
    """Whether it passes at or under the target, and not at or over it."""
    basis: Fact | None = None
    """What the sum starts from, such as Toughness 35."""
    terms: tuple[Term, ...] = ()
    difficulty: str | Fact = ""
    """What the target stands for: a key of `[words.difficulty]`, or a sum of such things."""
    trait: str = ""
    """The characteristic or skill, where one is rolled."""
    degree: int = 0
    """How much of a margin makes one degree of success or failure, where there are degrees."""
    source: str = ""
    """Identifies the effect, timer or other character that the roll is about, if there is one."""
    secret: bool = False
    """Whether a secret effect calls for it, or its target is a foe's roll or a secret total."""
    has_secret_dice: bool = False
    """Whether its dice include a secret modifier that is named in its basis, not in its terms."""
    doubled: bool = False
    """Whether a point has already doubled the dice, so that no other can be spent on them."""
    fails_from: int | None = None
    """For a roll that must stay under its target, the least total that fails in any case."""
    optional: bool = False
    """Whether it is a reaction that may be declined (B4)."""
    is_unwise: bool = False
    """Whether Winded declines this reaction when it rolls for the character."""
    occasion: Occasion = NO_OCCASION
    adjustments: tuple[str, ...] = ()
    """What the GM added while it was awaited, as typed. The sum includes these already (H1)."""

    @property
    def key(self) -> tuple[int, str, str, str]:
        """What makes two rolls the same roll when the game is played again (A2)."""
        return self.character_id, self.reason.kind, self.trait, self.source

    @property
    def key_with_dice(self) -> Hashable:
        """What must stay the same for a total to be used again."""
        return self.key, self.dice.count, self.dice.sides, self.dice.plus, self.dice.wild

    @property
    def gives_a_secret_away(self) -> bool:
        return self.secret or self.has_secret_dice or any(term.secret for term in self.terms)

    @property
    def has_a_secret_total(self) -> bool:
        """Whether a secret modifier is in its total. In a roll under a target, none can be."""
        return not self.under and (self.has_secret_dice or any(it.secret for it in self.terms))

    @property
    def working(self) -> Fact | str:
        """The sum behind the roll: `Toughness 35, -10 fatigued: 25`."""
        if not self.terms:
            return self.basis or str(self.dice)
        terms = tuple(each.in_a_sum(not self.dice.die_code) for each in self.terms)
        result = self.target if self.under else str(self.dice)
        return fact("sum", basis=self.basis, terms=terms, result=result)

    def passes(self, total: int) -> bool:
        assert self.target is not None
        if self.fails_from and total >= self.fails_from:
            return False
        return total <= self.target if self.under else total >= self.target


class RollRecord(Saved, frozen=True, array_like=True):
    """A roll that was made, or an optional one that was passed up."""

    roll: Roll
    result: RollResult

    @property
    def character_id(self) -> int:
        return self.roll.character_id

    @property
    def total(self) -> int:
        return self.result.total

    @property
    def passed(self) -> bool | None:
        """Whether it passed, or None if it had no target."""
        return None if self.roll.target is None else self.roll.passes(self.total)

    @property
    def degrees(self) -> int:
        """By how many degrees a test passed or failed, or 0 in a game that has none."""
        step = self.roll.degree
        return abs(self.total - (self.roll.target or 0)) // step if step else 0

    @property
    def was_made(self) -> bool:
        return not self.result.skipped
