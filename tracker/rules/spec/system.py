"""Defines how a rule system describes itself to forms, menus, help and sheets."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct

from tracker.rules.model import Dice, Fact, NamedCounter, Options, Purpose, Roll, RollRecord, fact
from tracker.rules.spec.actions import Action, Offer, needs_nothing
from tracker.rules.spec.attacks import AttackRules
from tracker.rules.spec.clauses import ClauseRules
from tracker.rules.spec.context import ReadContext, RuleContext, Sheet
from tracker.rules.spec.events import Due
from tracker.rules.spec.fields import Argument, Field, Option
from tracker.rules.spec.influences import CLAUSE_RULES
from tracker.rules.spec.status import ReferenceTable, Shape, Status, TraitValue
from tracker.rules.text import capitalized, keyword, unhyphenated


class SystemCondition(Struct, Generic[Sheet], frozen=True):
    """A condition that the system's own rules respond to (E6).

    It is given, timed, saved and cured as an effect, and the rules look for that effect.
    """

    name: str
    description: str
    aliases: tuple[str, ...] = ()
    test_interval: int | None = None
    """If the system tests it at an interval, the seconds between tests unless the GM says."""
    why_not_given: Callable[[Sheet], str | None] = needs_nothing
    """Returns why it cannot be given now, as the end of `Kael ...`."""
    other_cause: Callable[[Sheet], str | None] = needs_nothing
    """If they have it from a cause that `cure` does not end, returns which cause."""


class ExertionRules(Struct, Generic[Sheet], frozen=True):
    """How a system keeps up an effort, which a trip can call for (X3)."""

    action: Action[Sheet]
    """Starts the effort. It also takes the arguments `every` and `lasts`."""
    difficulty: Argument
    """The action's argument that says how hard the effort is."""
    choices: Mapping[str, str]
    """The difficulties that a form offers, each with its label."""
    roll: Callable[[ReadContext, Sheet, Any], Roll]
    """Returns the roll of one check at a difficulty."""


class FatigueRules(Struct, Generic[Sheet], frozen=True):
    """What a system has if its characters tire."""

    tire: Action[Sheet]
    """With no arguments, it gives one level of fatigue."""
    level: Callable[[Sheet], str]
    """Returns the system's word for their fatigue, which is `none` if they are fresh."""
    exertion: ExertionRules[Sheet] | None = None


class TraitRules(Struct, Generic[Sheet], frozen=True):
    """How a system tests a characteristic or skill, and so how an effect does (E3, E8)."""

    action: Action[Sheet]
    """The action that tests a trait."""
    trait: Argument
    """The action's argument that names the trait."""
    difficulties: tuple[str, ...]
    """What a form offers for how hard the test is."""
    roll: Callable[..., Roll]
    """Takes a context, the sheet and the action's arguments."""
    default_arguments: Mapping[str, str] = {}
    """The default arguments for a test that an effect calls for."""
    modifiers: tuple[str, ...] = ()
    """The amounts that a form offers for a modifier."""
    names_another_roll: Callable[[Sheet, str], bool] = lambda character, name: False
    """Returns whether a clause can be on this, although it is neither a trait nor a moment."""
    has_degrees: bool = False
    """Whether a test is passed or failed by degrees, which a draw can add to its dice (J3)."""
    unit: str = ""
    label: Callable[[str], str] = lambda trait: capitalized(unhyphenated(trait))
    could_have: Callable[[Sheet, str], bool] = lambda character, trait: True
    """Returns whether the character could have this trait, in order to catch typing mistakes."""
    on_sheet: Callable[[Sheet], Iterable[str]] = lambda character: ()
    """Returns the names of the traits that the character's sheet lists."""


class PointRules(Struct, Generic[Sheet], frozen=True):
    """Describes the points that a character may spend to improve a roll (A5)."""

    name: str
    left: Callable[[Sheet], int]
    deduct_point: Callable[[Sheet], Sheet]
    """Returns the sheet with one point deducted."""
    why_not_spent: Callable[[RollRecord], str | None]
    extra_die: Dice | None = None
    """The die that a point adds. Without one, the roll is made again."""
    restore_points: Callable[[Sheet], Sheet] = lambda character: character
    """Restores spent points when a chapter begins."""
    goes_on_damage: bool = False
    """Whether a point can go on the damage of one's own attack (H7)."""


class PointPool(Struct, Generic[Sheet], frozen=True):
    """Points that the system keeps on the sheet, and that the GM changes like any counter."""

    name: str
    left: Callable[[Sheet], int]
    with_left: Callable[[Sheet, int], Sheet]
    most: Callable[[Sheet], int | None] = lambda character: None
    spent_in: tuple[str, ...] = ()
    """The kinds of fact in which they are spent."""
    verb: str = ""
    """The action that spends one for its effect, which is offered beside the counter."""

    def counter(self, character: Sheet) -> NamedCounter:
        return NamedCounter(self.name, self.left(character), self.most(character))


class SupplyRules(Struct, Generic[Sheet], frozen=True):
    """How a system's characters live off the party's stores."""

    names: tuple[str, ...]
    restocked: Callable[..., Sheet]
    """Takes a context, the sheet, the `store` that was set, and whether it `was_counted`."""
    draws: Callable[[Sheet, str], tuple[int, float] | None]
    """Returns when the character next draws on the store, and how much they take a day."""
    forgoes: Callable[[Sheet, str], bool] = lambda character, store: False
    """Returns whether the character needs this supply but gets none, whatever the store holds."""
    access: Mapping[str, str] = {}
    """For each store, the field that is `no` for someone who gets none of it."""
    rations: Mapping[str, str] = {}
    """For each store, the field that is `full` or `half`."""
    half_ration_cost: Callable[[Options], str] = lambda options: ""
    """Returns a description of what half rations do to a character."""
    gather: Callable[[RuleContext, Sheet, int], Sheet] | None = None
    """Has the character forage for the stores, with a modifier, as a trip's camp begins (X9)."""


class GrowthRules(Struct, Generic[Sheet], frozen=True):
    """A value that has a start and grows by awards, which the editor shows as one table."""

    starts: tuple[Field, ...]
    """The fields that can give the start, each in its own unit. The first holds the value."""
    awards: Field
    units: Callable[[Sheet], tuple[str, ...]]
    """Returns the name of each start's unit."""
    totals: Callable[[Sheet], list[tuple[int, ...]]]
    """Returns the total in each unit, at the start and after each award."""
    heading: str
    usual_unit: Callable[[Sheet], int]
    """Returns the place of the unit in which a new character's start is usually given."""


class RuleSystem(Struct, Generic[Sheet], frozen=True, kw_only=True):
    key: str
    label: str
    aliases: tuple[str, ...] = ()
    sheet: type[Sheet]
    fields: tuple[Field, ...]
    chief_fields: tuple[str, ...] = ()
    """The names of the fields that a form shows first. If this is empty, it shows them all."""
    fields_for_people: tuple[str, ...] = ()
    """The chief fields that a vehicle's form shows only on request, or if they are set."""
    growth: GrowthRules[Sheet] | None = None
    options: tuple[Option[Any], ...] = ()
    actions: tuple[Action[Sheet], ...] = ()
    follow_ups: tuple[Action[Sheet], ...] = ()
    """Actions that only a rule can queue, and that the GM cannot type."""
    conditions: tuple[SystemCondition[Sheet], ...] = ()
    wake: Action[Sheet] | None = None
    """Ends the unconsciousness that the system's own rules cause."""
    status: Callable[[ReadContext, Sheet], Status]
    shape: Callable[[Sheet], Shape]
    fatigue: FatigueRules[Sheet] | None = None
    vitals: Callable[[Sheet], tuple[float, float]]
    """Returns fatigue and health, each from 0 to 1, which the journal records."""
    health_until_down: Callable[[Sheet], float] | None = None
    """Returns how far they are from falling, from 0 to 1, if their health goes lower than that."""
    hits_could_kill: Callable[[Sheet, Sequence[Mapping[str, str]]], bool] | None = None
    """Takes the typed arguments of some hits. Only a game that can tell in advance has it."""
    about_rest: str = ""
    """What a GM should know before a rest, if it does less than one would think."""
    schedule: Callable[[ReadContext, Sheet], list[Due[Sheet]]] = lambda context, character: []
    """Returns the next occurrence of each event that can change something, in order of rank."""
    after_edit: Callable[[RuleContext, Sheet, Sheet, Mapping[str, Any]], Sheet] | None = None
    """Restarts countdowns after `set` (C7), given the sheet before, after, and the values."""
    settle: Callable[[RuleContext, Sheet], Sheet] | None = None
    """Runs after each change to a sheet, and ends anything that can no longer continue."""
    options_changed: Callable[[Sheet, Container[str]], Sheet] = lambda character, changed: character
    """Takes a sheet and the names of the options that changed, and returns the updated sheet."""
    healing_obstacle: Callable[[Sheet], str | None] = needs_nothing
    """Returns why time will not heal them, as the end of `Kael ...`."""
    without_sleep: str = ""
    """Describes the penalty for a night without a full sleep. It is empty if there is none."""
    reference: Callable[[Options], tuple[ReferenceTable, ...]] = lambda options: ()
    own_tables: Callable[[Sheet], tuple[ReferenceTable, ...]] = lambda character: ()
    """Returns tables for their printed page. Each replaces the consequence that has its title."""
    groups_skills: bool = False
    """Whether a printed page lists skills under their attributes."""
    crew_skills: Callable[[Sheet, Sheet], tuple[TraitValue, ...]] = lambda vehicle, member: ()
    """Returns the skills with which one of a vehicle's crew flies it and fires its guns."""
    stores: SupplyRules[Sheet] | None = None
    traits: TraitRules[Sheet] | None = None
    clauses: ClauseRules = ClauseRules()
    points: PointRules[Sheet] | None = None
    point_pools: tuple[PointPool[Sheet], ...] = ()
    climates: tuple[str, ...] = ()
    """The climates that a trip can have (Y4)."""
    attacks: AttackRules[Sheet] | None = None
    offers: Callable[[ReadContext, Sheet, Sequence[Fact]], Iterable[Offer]] | None = None
    """Takes a context, a sheet, and the facts that have just been recorded about them."""
    initiative: Callable[[ReadContext, Sheet], Roll] = lambda context, character: Roll(
        character.id, Purpose.INITIATIVE, fact("initiative-roll"), Dice(2)
    )
    derived_values: Callable[[Sheet], str] = lambda character: ""
    """Returns the values derived from the fields, which a form shows while the GM types."""

    def __post_init__(self) -> None:
        CLAUSE_RULES[self.key] = self.clauses

    def blank(self) -> Sheet:
        return self.sheet(id=0, name="", system=self.key)

    def fatigue_level(self, character: Sheet) -> str:
        return self.fatigue.level(character) if self.fatigue else "none"

    @property
    def exertion(self) -> ExertionRules[Sheet] | None:
        return self.fatigue.exertion if self.fatigue else None

    def condition(self, name: str) -> SystemCondition[Sheet] | None:
        wanted = keyword(name)
        return next((it for it in self.conditions if wanted in (it.name, *it.aliases)), None)
