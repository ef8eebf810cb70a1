"""Defines what the player of one character may be asked, and may ask for."""

from msgspec import Struct


class OwnRoll(Struct, frozen=True):
    """A roll that the player owes. Whatever is secret about it is left empty."""

    why: str
    """What led to it, such as `An Ork Boy hits you twice.`"""
    title: str
    """What to roll, such as `Dodge?` or `Toughness test`."""
    needed: str
    """What passes, such as `29 or less`."""
    dice: str
    working: str
    """The sum, such as `Dodge 39 · fatigued −10`."""
    decline: str = ""
    """If the roll may be passed up, the label for that, such as `No dodge`."""
    given: str = ""
    """What they have already answered, while the rolls before theirs are still awaited."""


class LastRoll(Struct, frozen=True):
    """The roll that the player has just made."""

    title: str
    total: str
    outcome: str
    """Such as `Failed`. It is empty if the players may not know."""
    spend: str = ""
    """If a point can go on it, the label for that, such as `Spend a Fate Point`."""
    spend_dice: str = ""
    """What the point has them roll."""
    spend_needed: str = ""
    """What passes, if the point has them roll again."""


class SeatChoice(Struct, frozen=True):
    key: str
    label: str
    note: str = ""


class WeaponChoice(Struct, frozen=True):
    name: str
    note: str
    """Such as `8 shots`."""
    modes: tuple[SeatChoice, ...]
    """It is empty if there is only one way to use the weapon."""
    is_a_blast: bool = False


class AttackOffer(Struct, frozen=True):
    weapons: tuple[WeaponChoice, ...]
    """The one that they used last comes first."""
    targets: tuple[SeatChoice, ...]


class SeatView(Struct, frozen=True):
    heading: str = ""
    """The line under their name, such as `Round 2 · your turn`."""
    roll: OwnRoll | None = None
    last_roll: LastRoll | None = None
    attack: AttackOffer | None = None
    has_the_turn: bool = False
    traits: tuple[str, ...] = ()
    """The names of the characteristics and skills that they may ask to roll."""
    activities: tuple[SeatChoice, ...] = ()
    """What they may ask to do instead of what they are doing, such as to rest."""
