"""Defines a result card. All of its text is plain, with no markup."""

from typing import Literal, NamedTuple

from tracker.amending import PastRoll, TypedHit
from tracker.rules.model import Ids
from tracker.rules.spec import Offer, Tone

CardKind = Literal["attack", "hit", "test", "time", "trip", "amendment", "plain"]
"""`hit` is harm with no attack announced. `time` is a rest, a sleep or a wait."""
StepKey = Literal["begin", "help", "offers", "spend", "select-failed", "keep-foes"]


class CardCell(NamedTuple):
    text: str
    is_harm: bool = False
    dice: str = ""
    """For a roll, its reason and how the dice fell."""
    roll: PastRoll | None = None
    """The roll that the cell stands for, if the GM can still change it."""
    needed: str = ""
    """For a test, the total that passes it."""
    is_typed: bool = False
    """Whether it is the damage of the card's typed hit."""
    attack: int = 0
    """In a row that was attacked several times, which attack it belongs to, counted from 0."""
    is_miss: bool = False

    @property
    def can_change(self) -> bool:
        return self.roll is not None or self.is_typed


class CardLine(NamedTuple):
    text: str = ""
    tone: Tone | Literal[""] = ""
    rolls: tuple[CardCell, ...] = ()
    entries: tuple[int, ...] = ()
    """The places in the journal of the entries that a headline or a note stands for."""


class CardRow(NamedTuple):
    name: str
    cells: tuple[tuple[CardCell, ...], ...] = ()
    """What stands in each column. Three hits put three cells in the column for damage."""
    outcome: tuple[CardCell, ...] = ()
    is_quiet: bool = False
    """Whether nothing happened to the character, so that the row can be folded away."""
    entries: tuple[int, ...] = ()
    drawn: tuple[CardLine, ...] = ()
    """What was drawn for the character from the GM's tables. It goes under the row's numbers."""


class NextStep(NamedTuple):
    """Something that the GM may do next, with the rolls, characters or encounters it is for."""

    key: StepKey
    rolls: tuple[PastRoll, ...] = ()
    offers: tuple[tuple[int, list[Offer]], ...] = ()
    """The orders that a game offers for each character, by the character's id."""
    ids: Ids = ()
    encounters: tuple[str, ...] = ()


class ResultCard(NamedTuple):
    """Each entry of the order belongs to the headline, to one row or to one note."""

    kind: CardKind = "plain"
    headline: CardLine = CardLine()
    columns: tuple[str, ...] = ()
    """The headings of the columns between a row's name and its outcome."""
    rows: tuple[CardRow, ...] = ()
    notes: tuple[CardLine, ...] = ()
    caption: str = ""
    """A few quiet words that go with the headline, such as the weapon."""
    is_alarm: bool = False
    """Whether one of the party has fallen, or is in danger."""
    rolls: tuple[PastRoll, ...] = ()
    """The rolls to choose from when the GM asks to change the result."""
    typed_hit: tuple[int, TypedHit] | None = None
    """If the result is a hit whose damage was typed, its target's id and that hit."""
    next_steps: tuple[NextStep, ...] = ()
    reminders: tuple[CardLine, ...] = ()
    """The notes of the abilities whose moment came (G6). Only the GM's card has them."""

    @property
    def caption_with_roll(self) -> str:
        """The caption, and then the headline's roll, if it has exactly one."""
        if len(self.headline.rolls) != 1:
            return self.caption
        roll = self.headline.rolls[0]
        rolled = f"Rolled {roll.text}" + (f", needed {roll.needed}" if roll.needed else "")
        return " · ".join(filter(None, (self.caption, rolled)))

    def next_step(self, key: StepKey) -> NextStep:
        """Return the step with this key, which is empty if the card does not offer it."""
        return next((each for each in self.next_steps if each.key == key), NextStep(key))
