"""Defines the values that a view holds. None of them exposes the campaign itself."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from tracker.rules.model import Calendar, Counters, Entry, Ids, NamedCounter, Role, Subject
from tracker.rules.spec import Badge, Detail, ReferenceTable, Status, TraitGroup, TraitValue


class CountdownView(NamedTuple):
    """A rest, a sleep or hard work, with the time until its next effect."""

    activity: str
    """A key of `ACTIVITY_LABELS`."""
    label: str
    seconds_left: int
    goal: str
    progress: float


class CharacterView(NamedTuple):
    name: str
    role: Role
    portrait: str
    is_machine: bool
    is_vehicle: bool
    about: str
    """Their role, what is unusual about them, and their groups, in a line."""
    notes: str
    dead: bool
    down: bool
    is_set_aside: bool
    is_hidden: bool
    vehicle: str
    """The name of the vehicle that they are aboard."""
    status: Status
    troubles: list[str]
    state_parts: list[str]
    """The character's troubles, or the game's word for having none."""
    state_words: str
    worst_trouble: str
    penalty: str
    penalty_sum: str
    activity: str
    next_event: str
    """The next event to keep an eye on, with its date and hour."""
    effects: list[Detail]
    """Each effect, with what it does."""
    badges: list[Badge]
    rest_line: str
    """If they are resting, how long it is until the next step."""
    countdown: CountdownView | None
    weapons: list[Detail]
    points: list[str]
    """Each kind of point that they have left, such as `Fate Points 2 / 3`."""
    counters: list[str]
    abilities: tuple[str, ...]


class WeaponView(NamedTuple):
    name: str
    columns: tuple[Detail, ...]
    """Each heading of the game's table of weapons, with this weapon's entry."""
    clip: int | None
    counter: NamedCounter | None
    """The owner's counter of its shots, if they have one."""


class CrewView(NamedTuple):
    name: str
    skills: tuple[TraitValue, ...]
    """Those with which they fly the vehicle and fire its guns."""
    troubles: str
    penalty: str


class Particulars(NamedTuple):
    """What a character's own page has, beyond their `CharacterView`."""

    picture: bytes
    skill_groups: tuple[TraitGroup, ...]
    """It is empty unless the game lists skills under their attributes."""
    weapons: tuple[WeaponView, ...]
    counters: Counters
    """Their points and counters, apart from those that count a weapon's shots."""
    abilities: tuple[Detail, ...]
    """Each ability, with what it does."""
    tables: tuple[ReferenceTable, ...]
    vehicle: str
    crew: tuple[CrewView, ...]


class Member(NamedTuple):
    """One character of a view."""

    id: int
    name: str
    system: str
    role: Role
    is_set_aside: bool
    details: Callable[[], CharacterView]
    """A function that builds the full view on demand, since that is slow for a large roster."""
    particulars: Callable[[], Particulars]
    fingerprint: Callable[[], object]
    """Returns a value to compare. While it is equal, so are the details and the particulars."""
    picture: Callable[[], bytes]


class SquadView(NamedTuple):
    standing: int
    """How many of them can still fight."""
    standing_words: str
    """The same in words, such as `4 of 6`."""
    fatigued: int
    badges: list[Badge]


class Squad(NamedTuple):
    """Several copies of one character, which share a line."""

    name: str
    ids: Ids
    details: Callable[[], SquadView]


class StoreView(NamedTuple):
    name: str
    amount: float
    title: str
    """The store's name and amount, such as `Water 12 person-days`."""
    outlook: str
    """How fast the store is used, such as `4 a day, enough for 3 days`."""
    shortage: str
    """How long the store will last, such as `enough for 3 days`."""
    daily: float
    """How much of it is used in a day."""
    lasts: str
    """How long it will last in a word or two, such as `3 days`."""


class TimerView(NamedTuple):
    text: str
    secret: bool
    name: str
    seconds_left: int


class TurnView(NamedTuple):
    """One place in the turn order."""

    character_id: int
    name: str
    role: Role
    state: Literal["done", "acting", "waiting", "out"]


class CallToRoll(NamedTuple):
    """A roll that a player must make. Whatever is secret about it is left empty."""

    character_id: int
    name: str
    what: str
    """The characteristic or skill, or what else is rolled, such as `Damage`."""
    dice: str
    needed: str
    """What passes, such as `45 or less`."""
    is_optional: bool


FighterState = Literal["standing", "beaten", "down", "dead", "unknown"]
"""Someone who is beaten is awake, but too hurt to fight or aboard a wreck, when the fight ends.

The state is unknown if they left or were out of sight while standing, or the journal does not say.
"""


class FighterNews(NamedTuple):
    """Someone has joined the present fight, or has changed since the last news of them."""

    elapsed: int
    subject: Subject
    state: FighterState


class FightEnd(NamedTuple):
    rounds: int


Happening = Entry | FighterNews | FightEnd


class CampaignView(NamedTuple):
    elapsed: int
    calendar: Calendar
    options: Mapping[str, str]
    members: list[Member]
    stores: list[StoreView]
    counters: list[str]
    """The party's counters, each with its value."""
    timers: list[TimerView]
    happenings: Iterable[Happening]
    """The entries that were asked for, with what they mean for a fight. Read them only once."""
    fight_so_far: Sequence[Happening] = ()
    """What had happened in a fight that was going on when those entries began."""
    for_players: bool = False
    turn_heading: str = ""
    """In a fight, the round and whose turn it is."""
    turn_order: tuple[TurnView, ...] = ()
    calls_to_roll: tuple[CallToRoll, ...] = ()
    """The rolls that the players must make now."""
    party_counters: Counters = ()
    trip: str = ""
    """How far a trip that is under way has come."""
    squads: Callable[[], list[Squad]] = list

    @property
    def entries(self) -> Iterator[Entry]:
        return (each for each in self.happenings if isinstance(each, Entry))

    @property
    def moment(self) -> str:
        return self.calendar.moment(self.elapsed, seconds=False)
