"""Defines the basic data types: the world, commands, dice and game time."""

from tracker.rules.model.attacks import Attack, Defence, LastAttack, Texts, ThisRound, WeaponText
from tracker.rules.model.calendar import (
    NAMED_CALENDARS,
    Calendar,
    Months,
    example_date,
    is_an_hour,
    read_hour,
    read_months,
    write_hour,
)
from tracker.rules.model.character import LAST_RANK, Character, RestPeriod, Role, State
from tracker.rules.model.commands import (
    ACTIVITY_VERBS,
    Act,
    Activity,
    Adjust,
    AgendaStep,
    Answer,
    ClockOrder,
    ContinueAfterHalt,
    Edit,
    Ids,
    Order,
    Pay,
    Plan,
    Request,
    Stop,
)
from tracker.rules.model.counters import Counters, NamedCounter, find_counter, with_counter
from tracker.rules.model.counts import Count, Positive
from tracker.rules.model.dice import Dice, RollResult, WildDie, scramble, throw
from tracker.rules.model.effects import Effect, Parts, Timer
from tracker.rules.model.facts import STORED_TEXT, Fact, Value, fact
from tracker.rules.model.fight import LONG_WAIT, Fight, Fighter, FightResult
from tracker.rules.model.gametime import (
    DAY,
    HOUR,
    MINUTE,
    NIGHT,
    ROUND,
    UNITS,
    WAKING_DAY,
    WEEK,
    countdown,
    due_in,
    duration_in_brief,
    full_duration,
    interval_words,
    read_time,
    rough_duration,
    write_time,
)
from tracker.rules.model.journal import Entry, EntryKind, PartyState, Subject, Topic
from tracker.rules.model.journey import Climate, Journey
from tracker.rules.model.odds import Odds, distribution, margins, median, pass_chance, tally
from tracker.rules.model.options import Options
from tracker.rules.model.progress import Progress, ignore_progress
from tracker.rules.model.rolls import (
    ALL_TESTS,
    EFFORTS,
    GM_MODIFIER,
    MODIFIED_BY_EFFECTS,
    NAMED_EFFECT,
    NO_OCCASION,
    NOBODY,
    PIPS_PER_DIE,
    Modifier,
    Occasion,
    Purpose,
    Roll,
    RollRecord,
    Term,
    sum_of_terms,
)
from tracker.rules.model.saved import Saved
from tracker.rules.model.steps import (
    ActionStep,
    AttacksLeft,
    DrawChain,
    InitiativeStep,
    Manner,
    Move,
    NewInitiative,
    RandomAttacksLeft,
    SurprisesLeft,
)
from tracker.rules.model.stock import Stock
from tracker.rules.model.tables import LINES_MARK, DrawnRow, Table, find_table, table_named
from tracker.rules.model.world import Pending, RecordedOrder, World
