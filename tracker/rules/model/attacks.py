"""Defines the saved values of attacks, and what lasts for one round of a fight."""

from tracker.rules.model.counts import Count
from tracker.rules.model.saved import Saved

WeaponText = tuple[str, str]
"""A weapon's name, and the parts that the books print in brackets after it (W1)."""
Texts = tuple[tuple[str, str], ...]
"""The arguments that were typed for an attack, each with its name."""


class Attack(Saved, frozen=True, omit_defaults=True):
    """One character's attack. Its steps hand it on, and fill in what they have found out."""

    attacker_id: int
    owner_id: int
    """Whose weapon it is: the attacker's own, or that of the vehicle that they are aboard."""
    weapon: WeaponText
    arguments: Texts = ()
    allows_reactions: bool = True
    target_ids: tuple[int, ...] = ()
    zones: tuple[int, ...] = ()
    """For a blast, the zone of each target."""
    places: tuple[str, ...] = ()
    """Where each hit lands."""
    number: int = 0
    """Which of the hits, or which zone, the step is about."""
    damage: int | None = None
    """The damage that has been rolled or done, if the step needs it."""
    attack_target: int = 0
    """What the attack roll needed, for a rule that rolls it again."""
    most_hits: int | None = None
    """If its ammunition is counted, how many shots it fires."""
    extra_dice: int = 0
    """How many dice the attack roll has added to the first hit's damage."""
    is_helpless: bool = False
    """Whether the target could do nothing when the attack reached them."""


class LastAttack(Saved, frozen=True):
    """How a character attacked last time, so that they can do it again."""

    weapon: str
    arguments: Texts
    target_ids: tuple[int, ...]


class Defence(Saved, frozen=True, array_like=True):
    """A roll that stands against every attack of its kind for the rest of the round."""

    kind: str
    total: int
    is_full: bool = False
    is_secret: bool = False
    """Whether a secret modifier is in its total."""


class ThisRound(Saved, frozen=True, omit_defaults=True):
    """What holds for a character until the clock next moves (B5)."""

    at: Count = 0
    """The second on the campaign's clock for which it holds."""
    actions: int = 1
    """How many actions they have declared."""
    attacks: int = 0
    reactions: int = 0
    declared_reactions: int = 0
    """How many of their declared actions have gone on a dodge or a parry (H3)."""
    defences: tuple[Defence, ...] = ()
    spent: tuple[str, ...] = ()
    """The grants, such as a second dodge, that they have used up (G8)."""
    is_down: bool = False
    has_declined: bool = False
    """Whether they have passed up their reaction to the attacks that are under way."""

    def defence(self, kind: str) -> Defence | None:
        for each in self.defences:
            if each.kind == kind:
                return each
        return None
