"""How a rule system describes itself. Forms, menus, help and sheets are made from this."""

from collections.abc import Callable, Container, Mapping, Sequence
from operator import ne
from typing import Any, Generic, TypeVar

from msgspec import Struct

from tracker.rules.model.dice import Dice
from tracker.rules.model.odds import Odds
from tracker.rules.model.options import Options
from tracker.rules.model.rolls import Purpose, Roll, RollRecord
from tracker.rules.model.world import Character, World
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.spec.fields import Argument, Field, Option
from tracker.rules.spec.kinds import Kind, Whole
from tracker.rules.spec.status import Detail, ReferenceTable, Shape, Status
from tracker.rules.text.words import capitalized, unhyphenated

Sheet = TypeVar("Sheet", bound=Character)


class Event(Struct, Generic[Sheet], frozen=True):
    rank: int
    """Its place in the system's order within a second."""
    resolve: Callable[[RuleContext, Sheet], Sheet]
    foretell: Callable[[ReadContext, Sheet], str]
    """What comes, as the beginning of `... in 6 min`."""
    restful: bool = False
    """Resting until recovered waits for it."""
    endless: Callable[[ReadContext, Sheet], bool] | None = None
    """Whether it is sure to go on repeating, so that too long a move is refused at once."""
    peril: str = ""
    """Of one that repeats and may do harm, as the end of `Kael ...`."""
    routine: Callable[[ReadContext, Sheet], bool] | None = None
    """Whether it is nothing to keep an eye on just now."""


Due = tuple[int, int, Event[Sheet]]
"""When an event falls due, the length of the period that it ends, and the event."""


def needs_nothing(character: Character) -> str | None:
    return None


def needs_consciousness(character: Character) -> str | None:
    return None if character.state == "awake" else f"is {character.state}"


class Action(Struct, Generic[Sheet], frozen=True):
    """Each callable takes the arguments' values after the sheet, in their order."""

    verb: str
    label: str
    help: str
    perform: Callable[..., Sheet]
    arguments: tuple[Argument, ...] = ()
    obstacle: Callable[[Sheet], str | None] = needs_nothing
    """Why it does not apply, as the end of `Kael ...`."""
    objection: Callable[..., str | None] | None = None
    """The same, where it depends on the arguments."""
    preview: Callable[..., str] | None = None
    odds: Callable[..., Odds] | None = None
    regroup: Callable[[Sequence[str]], Sequence[str]] = tuple
    """Joins plain words that make one argument."""
    vet: Callable[[World, Sheet, Mapping[str, str]], None] | None = None
    """Refuses what this character cannot be given. With it, the others take the text as it is."""
    harmed: Callable[[Sheet, Sheet], bool] = ne
    """Of a hit, given the sheet before and after."""
    untreatable: Callable[[Sheet], str | None] | None = None
    """With it, the action is done to each `PATIENT`, and takes the medic's sheet as its value."""


class TraitRules(Struct, Generic[Sheet], frozen=True):
    """How a system tests a characteristic or skill, and so how an effect does (E3, E8)."""

    action: Action[Sheet]
    """Its first argument is the trait."""
    roll: Callable[..., Roll]
    """Takes a context, the sheet and the action's arguments."""
    unless_said: Mapping[str, str] = {}
    """Arguments of an effect's test."""
    modifier: Kind = Whole(-999, 999)
    unit: str = ""
    label: Callable[[str], str] = lambda trait: capitalized(unhyphenated(trait))
    could_have: Callable[[Sheet, str], bool] = lambda character, trait: True
    """Whether a trait that the action can read is more than a slip of the finger."""


class PointRules(Struct, Generic[Sheet], frozen=True):
    """The points that a character may pay to better a roll (A5)."""

    name: str
    offer: str
    """For a button."""
    left: Callable[[Sheet], int]
    paid: Callable[[Sheet], Sheet]
    objection: Callable[[RollRecord], str | None]
    added: Dice | None = None
    """The die that a point adds. Without one, the roll is made again."""
    renewed: Callable[[Sheet], Sheet] = lambda character: character
    """As a chapter begins."""


class SupplyRules(Struct, Generic[Sheet], frozen=True):
    """How a system's characters live off the party's stores."""

    names: tuple[str, ...]
    restocked: Callable[..., Sheet]
    """Takes a context, the sheet, the `store` that was set, and whether it `was_counted`."""
    draws: Callable[[Sheet, str], tuple[int, float] | None]
    """When the character next draws on the store, and how much a day."""
    forgoes: Callable[[Sheet, str], bool] = lambda character, store: False
    """Whether they need it, and get none whatever the store holds."""
    rations: Mapping[str, str] = {}
    """For each store, the field that is `full` or `half`."""
    on_half: Callable[[Options], str] = lambda options: ""
    """What half rations cost."""


class RuleSystem(Struct, Generic[Sheet], frozen=True, kw_only=True):
    key: str
    label: str
    aliases: tuple[str, ...] = ()
    sheet: type[Sheet]
    fields: tuple[Field, ...]
    chief_fields: tuple[str, ...] = ()
    """The names of the few that a form shows first. With none, it shows all."""
    harm_fields: tuple[str, ...] = ()
    """Those that say how someone is just now. The library and an update pass them over."""
    options: tuple[Option[Any], ...] = ()
    verb_groups: Mapping[str, tuple[str, ...]] = {}
    """The menus of its less common actions, each with its verbs."""
    actions: tuple[Action[Sheet], ...] = ()
    status: Callable[[ReadContext, Sheet], Status]
    shape: Callable[[Sheet], Shape]
    fatigue: Callable[[Sheet], str] = lambda character: "none"
    """The system's own word for it, as forecasts report it."""
    reading: Callable[[Sheet], tuple[float, float]]
    """Fatigue and health from 0 to 1, for the journal's chart."""
    schedule: Callable[[ReadContext, Sheet], list[Due[Sheet]]] = lambda context, character: []
    """The next of each event that can change something, in order of rank."""
    edited: Callable[[RuleContext, Sheet, Sheet, Mapping[str, Any]], Sheet] | None = None
    """Restarts countdowns after `set` (C7), given the sheet before, after, and the values."""
    settle: Callable[[RuleContext, Sheet], Sheet] | None = None
    """Ends whatever cannot outlast the change just made."""
    reruled: Callable[[Sheet, Container[str]], Sheet] = lambda character, changed: character
    """After the options of these names have changed."""
    without_sleep: str = ""
    """What a night with no full sleep costs."""
    outlook: Callable[[ReadContext, Sheet], tuple[Detail, ...]] = lambda context, character: ()
    """Facts that take odds to work out, and that players are not shown."""
    reference: Callable[[Options], tuple[ReferenceTable, ...]] = lambda options: ()
    stores: SupplyRules[Sheet] | None = None
    traits: TraitRules[Sheet] | None = None
    points: PointRules[Sheet] | None = None
    initiative: Callable[[ReadContext, Sheet], Roll] = lambda context, character: Roll(
        character.id, Purpose.INITIATIVE, "Initiative", Dice(2)
    )
    working: Callable[[Sheet], str] = lambda character: ""
    """What follows from the fields, which a form shows as they are typed."""

    def blank(self) -> Sheet:
        return self.sheet(id=0, name="", system=self.key)

    @property
    def tires(self) -> bool:
        return self.own_action("tire") is not None

    def own_action(self, verb: str) -> Action[Sheet] | None:
        return next((action for action in self.actions if action.verb == verb), None)
